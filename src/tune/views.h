/* What the page shows of one input. */
#ifndef FXBAKE_TUNE_VIEWS_H
#define FXBAKE_TUNE_VIEWS_H

#include "tune/workshop.h"

#define FXB_VIEW_WORDS "effect|sprite|shape|texture"

enum { FXB_VIEW_EFFECT, FXB_VIEW_SPRITE, FXB_VIEW_SHAPE, FXB_VIEW_TEXTURE };

/* The page's time runs from 0 to this. */
enum { FXB_VIEW_LAST_TICK = 1000 };

#define FXB_VIEW_PARAMS(X, S) \
    X(S, CHOICE, view, "effect", .words = FXB_VIEW_WORDS, .help = "What to show.") \
    X(S, TEXT, texture, NULL, .help = "Its name, for the view of a texture.") \
    X(S, INT, region, "-1", .min = -1, .max = INT32_MAX, .help = "Its place, or -1 for the whole picture.") \
    X(S, INT, tick, "0", .min = 0, .max = FXB_VIEW_LAST_TICK, .help = "The effect's time.") \
    X(S, INT, room, "1024", .min = 8, .max = 4096, .help = "The most pixels along either side.") \
    X(S, COLOR, background, NULL, .help = "What lies behind the effect.")
FXB_DECLARE_PARAMS(fxb_view_params, FXB_VIEW_PARAMS);

/* Gives 8-bit RGBA that lasts until the workshop is next used, and adds what there is to say of it to `info`.
 */
FXB_MUST_USE fxb_status fxb_view_draw(fxb_workshop *shop, const fxb_work *work, const fxb_view_params *params,
                                      fxb_arena *arena, fxb_image *picture, cJSON *info, fxb_error *error);

/* Adds the `origin` that a click on a mesh's effect gives, if it meets the model. `at` has y up. */
FXB_MUST_USE fxb_status fxb_view_aim(fxb_workshop *shop, const fxb_work *work, const fxb_view_params *params,
                                     fxb_vec2 at, cJSON *info, fxb_error *error);

/* Adds the regions of the input in hand, the warnings about it, verify's checks and the pace. */
FXB_MUST_USE fxb_status fxb_view_findings(fxb_workshop *shop, const fxb_work *work, fxb_arena *arena,
                                          cJSON *info, fxb_error *error);

#endif
