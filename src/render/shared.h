/* Settings and plumbing that the effects have in common. */
#ifndef FXBAKE_RENDER_SHARED_H
#define FXBAKE_RENDER_SHARED_H

#include "render/effect.h"

#define FXB_TIMING_PARAMS(X, S, seconds) \
    X(S, FLOAT, duration, seconds, .min = 0.01, .max = 600, \
      .help = "Seconds from the first frame to the last.") \
    X(S, CURVE, curve, "linear", .help = "How progress follows time.") \
    X(S, GROUP(fxb_post_params), post, NULL, .help = "Bloom, shimmer and grade, led by the strength picture.")

#define FXB_SLOT_PARAMS(X, S) \
    X(S, SOURCE, texture, NULL, \
      .help = "A texture of the preset, a pack or a picture; by default the texture that suits.") \
    X(S, CHOICE, channel, "auto", .words = "auto=-1|r=0|g=1|b=2|a=3", \
      .help = "Channel to read; auto finds the one that suits in a pack, and else takes the first.")
FXB_DECLARE_PARAMS(fxb_slot_params, FXB_SLOT_PARAMS);

/* The use of a slot by `group`, a member of `params` that has FXB_SLOT_PARAMS. */
#define FXB_SLOT_USE(params, group, need) \
    ((fxb_slot_use){need, #group, (params)->group.texture, (params)->group.channel})

#define FXB_LAYER_PARAMS(X, S, repeats, travel) \
    X(S, FLOAT, scale, repeats, .min = 0.01, .max = 64, \
      .help = "Repeats of the texture along the sprite's longer side.") \
    X(S, VEC2, scroll, travel, .min = -16, .max = 16, \
      .help = "Its motion, in sprite sizes a second, with y up.")

enum { FXB_FIELD_MAP, FXB_FIELD_LIVE };

#define FXB_DISSOLVING_PARAMS(X, S) \
    X(S, FILE, main, NULL, .help = "A picture that gives the colours, for a mask that has none.") \
    X(S, CHOICE, field, "map", .words = "map|live", \
      .help = "What sets the order of vanishing: the baked dissolve map, or textures combined as it plays.") \
    X(S, GROUP(fxb_slot_params), map, NULL, .help = "The dissolve map.") \
    X(S, BOOL, ground, "true", .help = "Whether a mesh stands on a ground plane that takes its shadow.") \
    X(S, GROUP(fxb_mesh_params), mesh, NULL, .help = "Settings that count only on a mesh.")

/* The setup that those settings and the timing give. */
#define FXB_DISSOLVING_SETUP(params) \
    .duration = (params)->duration, .curve = (params)->curve, .post = (params)->post, \
    .main = (params)->main, .ground = (params)->ground, .mesh = (params)->mesh, \
    .slots[FXB_SLOT_DISSOLVE] = FXB_SLOT_USE(params, map, fxb_needed_if((params)->field == FXB_FIELD_MAP))

#define FXB_FRAME_UNIFORMS(U) \
    U(progress, "0 is the start of the effect and 1 its end.") \
    U(time, "Seconds since the effect began.") \
    U(aspect, "The picture's width over its height.")

/* One uniform for each of FXB_LEAD_KNOTS, as the shared maths has no arrays. Materials list them last. */
/* clang-format off */
#define FXB_LEADS(X, A) \
    X(A, 1) X(A, 2) X(A, 3) X(A, 4) X(A, 5) X(A, 6) X(A, 7) X(A, 8) X(A, 9) X(A, 10) X(A, 11) X(A, 12) \
    X(A, 13) X(A, 14) X(A, 15) X(A, 16) X(A, 17) X(A, 18) X(A, 19) X(A, 20) X(A, 21) X(A, 22) X(A, 23) X(A, 24)
/* clang-format on */
#define FXB_LEAD_UNIFORM(U, n) U(lead_##n, "How far the front runs ahead at moment " #n ", to keep time.")
#define FXB_LEAD_VALUE(facts, n) , .lead_##n = (facts)->lead[(n)-1]

#define FXB_DISSOLVING_UNIFORMS(U) \
    FXB_FRAME_UNIFORMS(U) \
    U(live, "1 combines the field live; 0 reads the dissolve map.") \
    U(field_low, "The live field's least value.") \
    U(field_high, "The live field's greatest value.") \
    U(pace_a, "The stretched live field's value that 8% of the shape lies below.") \
    U(pace_b, "The stretched live field's value that 29% of the shape lies below.") \
    U(pace_c, "The stretched live field's value that 50% of the shape lies below.") \
    U(pace_d, "The stretched live field's value that 71% of the shape lies below.") \
    U(pace_e, "The stretched live field's value that 92% of the shape lies below.") \
    U(width, "Width of the edge.") \
    U(brightness, "Brightness of the edge.") \
    U(noise_scale, "Repeats of the noise.") \
    U(noise_scroll_x, "Speed of the noise to the right.") \
    U(noise_scroll_y, "Speed of the noise upward.") \
    U(detail_scale, "Repeats of the fine noise.") \
    U(detail_scroll_x, "Speed of the fine noise to the right.") \
    U(detail_scroll_y, "Speed of the fine noise upward.")

/* Their values, from the members that both dissolves have. */
#define FXB_DISSOLVING_VALUES(params, facts, moment) \
    .progress = (moment).progress, .time = (moment).time, .aspect = (facts)->aspect, \
    .live = (params)->field == FXB_FIELD_LIVE, .field_low = (facts)->field.low, \
    .field_high = (facts)->field.high, .pace_a = fxb_pace_shares[0] + (facts)->pace[0], \
    .pace_b = fxb_pace_shares[1] + (facts)->pace[1], .pace_c = fxb_pace_shares[2] + (facts)->pace[2], \
    .pace_d = fxb_pace_shares[3] + (facts)->pace[3], .pace_e = fxb_pace_shares[4] + (facts)->pace[4], \
    .width = (params)->edge.width, .brightness = (params)->edge.brightness, \
    .noise_scale = (params)->noise.scale, .noise_scroll_x = (params)->noise.scroll.x, \
    .noise_scroll_y = (params)->noise.scroll.y, .detail_scale = (params)->detail.scale, \
    .detail_scroll_x = (params)->detail.scroll.x, \
    .detail_scroll_y = (params)->detail.scroll.y FXB_LEADS(FXB_LEAD_VALUE, facts)

#define FXB_UNIFORM_AS_FIELD(name, help) float name;
#define FXB_UNIFORM_AS_ROW(name, help) {#name, help},

FXB_INLINE fxb_slot_need fxb_needed_if(bool used) {
    return used ? FXB_SLOT_NEEDED : FXB_SLOT_UNUSED;
}

FXB_INLINE fxb_slot_need fxb_optional_if(bool used) {
    return used ? FXB_SLOT_OPTIONAL : FXB_SLOT_UNUSED;
}

#endif
