/* A texture's mipmap levels, largest first, ready to be stored. */
#ifndef FXBAKE_CODEC_MIPMAPS_H
#define FXBAKE_CODEC_MIPMAPS_H

#include "codec/quantize.h"

enum { FXB_MAX_LEVELS = 15 };

/* Corrects what filtering has spoiled in a channel. It replaces each of the levels below the first. */
typedef struct fxb_mip_hook {
    fxb_status (*correct)(const struct fxb_mip_hook *hook, fxb_field *levels, int count, fxb_depth depth,
                          fxb_arena *arena, fxb_error *error);
} fxb_mip_hook;

typedef struct {
    int count; /* 1 without mipmaps */
    fxb_texture_file levels[FXB_MAX_LEVELS];
} fxb_levels;

/* Each level is half the last, rounded down, as far as 1x1. */
FXB_MUST_USE fxb_status fxb_levels_build(const fxb_texture_file *texture, fxb_arena *arena,
                                         fxb_levels *levels, fxb_error *error);

/* Decodes a level below the first from a file's bytes. It refuses a file that lacks the level. */
FXB_MUST_USE fxb_status fxb_level_decode(fxb_bytes bytes, int level, fxb_arena *arena, fxb_image *image,
                                         fxb_error *error);

/* The same for each format that holds levels. */
FXB_MUST_USE fxb_status fxb_ktx2_decode_level(fxb_bytes bytes, int level, fxb_arena *arena, fxb_image *image,
                                              fxb_error *error);
FXB_MUST_USE fxb_status fxb_dds_decode_level(fxb_bytes bytes, int level, fxb_arena *arena, fxb_image *image,
                                             fxb_error *error);
FXB_MUST_USE fxb_status fxb_exr_decode_level(fxb_bytes bytes, int level, fxb_arena *arena, fxb_image *image,
                                             fxb_error *error);

#define FXB_NO_LEVEL(error) FXB_REFUSE(error, "the file lacks this mip level")

#endif
