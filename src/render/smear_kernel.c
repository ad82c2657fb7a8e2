/* Bilinear samples of a colour picture, summed along a line for each pixel. */
#include "render/prelude.h"
#include "render/smear.h"

typedef struct {
    int at[FXB_BLOCK];
    float across[FXB_BLOCK], down[FXB_BLOCK];
    float place;
} tap;

FXB_INLINE void place_tap(fxb_color_sampler s, fxb_lines l, int index, tap *t) {
    const float place = t->place = fx_tap((float)index, (float)l.taps);
    const int count = l.count;
    FXB_EACH(i, count) {
        const float across = fxb_sampler_place_clamped(s.x, l.x[i] + l.dx[i] * place);
        const float down = fxb_sampler_place_clamped(s.y, l.y[i] + l.dy[i] * place);
        t->at[i] = 4 * ((int)down * s.stride + (int)across);
        t->across[i] = across - (float)(int)across;
        t->down[i] = down - (float)(int)down;
    }
}

/*
 * Gathering each channel of each texel across pixels would take 16 loads a sample. Here the lanes are the
 * eight channels of two neighbouring texels, which takes two. As a plain loop, gcc 12 fills only four lanes.
 */
typedef float lanes __attribute__((vector_size(8 * sizeof(float))));
typedef int32_t whole_lanes __attribute__((vector_size(8 * sizeof(int32_t))));

#define WIDEN(p) \
    __builtin_convertvector((whole_lanes){(p)[0], (p)[1], (p)[2], (p)[3], (p)[4], (p)[5], (p)[6], (p)[7]}, \
                            lanes)

/* The two texels' shares of a sample. Their sum is the sample. */
FXB_INLINE void weigh(fxb_color_sampler s, const tap *t, int pixel, lanes *shares) {
    const lanes base = {1, 1, 1, 1, 0, 0, 0, 0};
    const lanes slope = {-1, -1, -1, -1, 1, 1, 1, 1};
    const uint16_t *texels = s.texels + t->at[pixel];
    const lanes upper = WIDEN(texels);
    const lanes lower = WIDEN(texels + 4 * s.stride);
    *shares = (upper + (lower - upper) * t->down[pixel]) * (base + slope * t->across[pixel]);
}

FXB_INLINE float join(const lanes *shares, int channel, float scale) {
    return ((*shares)[channel] + (*shares)[channel + 4]) * scale;
}

static void smear_linear(fxb_color_sampler s, fxb_lines l, fxb_smear *restrict means) {
    const float scale = 1 / (FXB_TEXEL_TOP * (float)l.taps);
    tap placed[FXB_MAX_TAPS];
    for (int t = 0; t < l.taps; t++) {
        place_tap(s, l, t, &placed[t]);
    }
    for (int i = 0; i < l.count; i++) {
        lanes sums = {0};
        lanes leans = {0};
        for (const tap *t = placed; t < placed + l.taps; t++) {
            lanes shares;
            weigh(s, t, i, &shares);
            sums += shares;
            leans += shares * t->place;
        }
        for (int c = 0; c < 4; c++) {
            means->color[c][i] = join(&sums, c, scale);
        }
        means->red_lean[i] = join(&leans, 0, scale);
        means->blue_lean[i] = join(&leans, 2, scale);
    }
}

/*
 * An encoded sample reads one quad: four words, which hold its four texels. A vector has room for one, two or
 * four quads, and EACH_QUAD lists what a macro gives for each. Only x86-64 has the wider ones.
 */
#if defined(__x86_64__) && defined(__AVX2__)
__extension__ typedef __int128 quad __attribute__((aligned(8), may_alias));
#ifdef __AVX512F__
enum { LANES = 16 };
#define EACH_QUAD(F) F(0), F(4), F(8), F(12)
#else
enum { LANES = 8 };
#define EACH_QUAD(F) F(0), F(4)
#endif
__extension__ typedef __int128 quads __attribute__((vector_size(4 * LANES)));
#define JOIN_QUADS(F) ((quads){EACH_QUAD(F)})
#else
typedef uint32_t quad __attribute__((vector_size(16), aligned(8), may_alias));
enum { LANES = 4 };
#define EACH_QUAD(F) F(0)
#define JOIN_QUADS(F) F(0)
#endif

typedef uint32_t words __attribute__((vector_size(4 * LANES), may_alias));
typedef uint16_t halves __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef float floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

/* The quads of every fourth sample. */
FXB_INLINE words load_quads(const uint16_t *texels, const uint32_t *at) {
#define QUAD_AT(i) *(const quad *)(texels + 4 * (size_t)at[i])
    return (words)JOIN_QUADS(QUAD_AT);
}

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (ints){__VA_ARGS__})
#endif

/* Takes the even or the odd words of two quads, for each quad of the vectors. Floats do it in one step. */
FXB_INLINE words deal(words a, words b, bool odd) {
#define EVEN(i) (i), (i) + 2, (i) + LANES, (i) + LANES + 2
#define ODD(i) EVEN((i) + 1)
    return (words)(odd ? SHUFFLE((floats)a, (floats)b, EACH_QUAD(ODD))
                       : SHUFFLE((floats)a, (floats)b, EACH_QUAD(EVEN)));
}

/* Whole weights that sum to this, as on a GPU, let one word carry two channels through a sample. */
enum { WHOLE_WEIGHT = 256 };

/* One tap of LANES pixels. Each weight stands in both halves of its word. */
typedef struct {
    _Alignas(words) uint32_t at[LANES], right[LANES], lower[LANES];
} whole_tap;

/* Lines along one axis, in 256ths of a texel, with half of one added so that cutting rounds. */
typedef struct {
    _Alignas(words) float middle[FXB_BLOCK], length[FXB_BLOCK];
    float limit;
} whole_axis;

/* Lines of no length fill the last vector. */
FXB_INLINE void scale_axis(fxb_sampler_axis axis, const float *middle, const float *length, int count,
                           whole_axis *restrict scaled) {
    const float size = axis.size * WHOLE_WEIGHT;
    FXB_EACH(i, count) {
        scaled->middle[i] = middle[i] * (axis.scale * size) + axis.offset * size + 0.5f;
        scaled->length[i] = length[i] * (axis.scale * size);
    }
    for (int i = count; i % LANES; i++) {
        scaled->middle[i] = scaled->length[i] = 0;
    }
    scaled->limit = axis.limit * WHOLE_WEIGHT;
}

FXB_INLINE uint32_t whole_place(const whole_axis *axis, int i, float place) {
    return (uint32_t)(int)fxb_zero_to(axis->middle[i] + axis->length[i] * place, axis->limit);
}

FXB_INLINE void find_tap(int stride, const whole_axis axes[2], int first, float place,
                         whole_tap *restrict t) {
    FXB_EACH(i, LANES) {
        const uint32_t across = whole_place(&axes[0], first + i, place);
        const uint32_t down = whole_place(&axes[1], first + i, place);
        t->at[i] = down / WHOLE_WEIGHT * (uint32_t)stride + across / WHOLE_WEIGHT;
        t->right[i] = across;
        t->lower[i] = down;
    }
}

/* The low byte of each word, in both of its halves. */
FXB_INLINE halves fraction_of(const uint32_t *places) {
    const words low = *(const words *)places % WHOLE_WEIGHT;
    return (halves)(low | low << 16);
}

FXB_INLINE halves weigh_column(words column, halves upper, halves lower) {
    return ((halves)column & 0xff) * upper + ((halves)column >> 8) * lower;
}

/* Sets a tap's red and green, and its blue and alpha, each in half a word. */
FXB_INLINE void sample_tap(const uint16_t *texels, const whole_tap *t, words pairs[2]) {
    const halves right = fraction_of(t->right);
    const halves lower = fraction_of(t->lower);
    const halves both = right * lower / WHOLE_WEIGHT;
    const halves neither = WHOLE_WEIGHT - right - (lower - both);
    const words read[4] = {load_quads(texels, t->at), load_quads(texels, t->at + 1),
                           load_quads(texels, t->at + 2), load_quads(texels, t->at + 3)};
#pragma GCC unroll 2
    for (int pair = 0; pair < 2; pair++) {
        const words early = deal(read[0], read[1], pair);
        const words late = deal(read[2], read[3], pair);
        pairs[pair] = (words)(weigh_column(deal(early, late, false), neither, lower - both) +
                              weigh_column(deal(early, late, true), right - both, both));
    }
}

/* In the order of memory. */
FXB_INLINE words half_of(words pair, int half) {
    if (FXB_PIXEL_SHIFT(2 * half) & 16) {
        return pair >> 16;
    }
    return pair & 0xffff;
}

typedef struct {
    words color[4];
    words red, blue; /* sums of the sums so far, in which early taps count most */
} whole_sums;

FXB_INLINE whole_sums sum_taps(const uint16_t *texels, const whole_tap *taps, int count) {
    words red = {0}, green = {0}, blue = {0}, alpha = {0}, reds = {0}, blues = {0};
    for (const whole_tap *t = taps; t < taps + count; t++) {
        words pairs[2];
        sample_tap(texels, t, pairs);
        red += half_of(pairs[0], 0);
        green += half_of(pairs[0], 1);
        blue += half_of(pairs[1], 0);
        alpha += half_of(pairs[1], 1);
        reds += red;
        blues += blue;
    }
    return (whole_sums){{red, green, blue, alpha}, reds, blues};
}

FXB_INLINE floats floats_of(words sums) {
    return __builtin_convertvector((ints)sums, floats);
}

/* Tap t counts taps - t times in the sum of sums, and lies at (t + 0.5) / taps - 0.5. */
FXB_INLINE void take_means(whole_sums sums, float taps, int first, fxb_smear *restrict means) {
    const float scale = 1 / (255 * WHOLE_WEIGHT * taps);
    floats color[4];
#pragma GCC unroll 4
    for (int c = 0; c < 4; c++) {
        *(floats *)(means->color[c] + first) = color[c] = floats_of(sums.color[c]) * scale;
    }
    *(floats *)(means->red_lean + first) =
        color[0] * (0.5f + 0.5f / taps) - floats_of(sums.red) * (scale / taps);
    *(floats *)(means->blue_lean + first) =
        color[2] * (0.5f + 0.5f / taps) - floats_of(sums.blue) * (scale / taps);
}

static void smear_encoded(fxb_color_sampler s, fxb_lines l, fxb_smear *restrict means) {
    whole_axis x_and_y[2];
    whole_tap taps[FXB_BLOCK / LANES][FXB_MAX_TAPS];
    float places[FXB_MAX_TAPS];
    scale_axis(s.x, l.x, l.dx, l.count, &x_and_y[0]);
    scale_axis(s.y, l.y, l.dy, l.count, &x_and_y[1]);
    FXB_EACH(t, FXB_MAX_TAPS) {
        places[t] = fx_tap((float)t, (float)l.taps);
    }
    for (int first = 0; first < l.count; first += LANES) {
        for (int t = 0; t < l.taps; t++) {
            find_tap(s.stride, x_and_y, first, places[t], &taps[first / LANES][t]);
        }
    }
    for (int first = 0; first < l.count; first += LANES) {
        take_means(sum_taps(s.texels, taps[first / LANES], l.taps), (float)l.taps, first, means);
    }
}

static void smear(const fxb_color_sampler *sampler, const fxb_lines *lines, fxb_smear *means) {
    (sampler->blend == FXB_BLEND_LINEAR ? smear_linear : smear_encoded)(*sampler, *lines, means);
}

FXB_DEFINE_KERNELS(fxb_smear_kernels) = {smear};
