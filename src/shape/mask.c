#include "shape/mask.h"

#include "shape/mask_kernel.h"

FXB_DEFINE_PARAMS(fxb_mask_params, FXB_MASK_PARAMS, .finish = NULL);

typedef struct {
    const fxb_image *image;
    fxb_arena *arena;
    fxb_mask *mask;
    void *copy; /* the mask's own samples, once the picture's will not do */
    fxb_sample_range range;
} extraction;

static fxb_status need_copy(extraction *job, fxb_error *error) {
    if (!job->copy) {
        const size_t count = fxb_area(job->mask->width, job->mask->height);
        job->copy = fxb_arena_alloc(job->arena, count, job->mask->wide ? 2 : 1, false);
    }
    return job->copy ? FXB_OK : FXB_NO_MEMORY(error);
}

static size_t row_offset(const fxb_mask *mask, int y) {
    return mask->stride * (size_t)y << mask->wide;
}

static int place_of(fxb_channel channel, int channels) {
    if (channel == FXB_CHANNEL_ALPHA) {
        return channels - 1;
    }
    if (channels < 3) {
        return 0;
    }
    return channel == FXB_CHANNEL_LUMA ? FXB_MASK_LUMA : (int)channel - FXB_CHANNEL_R;
}

static fxb_status take_channel(extraction *job, fxb_channel channel, fxb_error *error) {
    const fxb_mask_kernels *kernels = FXB_KERNELS(fxb_mask_kernels);
    const fxb_image *image = job->image;
    fxb_mask *mask = job->mask;
    if (image->channels > 1 || image->depth > FXB_U16) {
        FXB_TRY(need_copy(job, error));
    }
    mask->channel = channel;
    mask->samples = job->copy ? job->copy : image->pixels;
    int low = UINT16_MAX;
    int high = 0;
#pragma omp parallel num_threads(fxb_threads_for(image->width, image->height))
#pragma omp for reduction(min : low) reduction(max : high)
    for (int y = 0; y < image->height; y++) {
        if (job->copy) {
            kernels->extract(image, y, place_of(channel, image->channels),
                             (char *)job->copy + row_offset(mask, y));
        }
        const fxb_sample_range row = kernels->range(fxb_mask_row(mask, y), mask->wide, mask->width);
        low = fxb_mini(low, row.low);
        high = fxb_maxi(high, row.high);
    }
    job->range = (fxb_sample_range){low, high};
    return FXB_OK;
}

static fxb_status choose_channel(extraction *job, fxb_channel channel, fxb_error *error) {
    const bool has_alpha = job->image->channels % 2 == 0;
    if (channel == FXB_CHANNEL_ALPHA && !has_alpha) {
        return FXB_REFUSE(error, "mask.channel is alpha, but the picture has no alpha");
    }
    if (channel != FXB_CHANNEL_AUTO) {
        return take_channel(job, channel, error);
    }
    if (has_alpha) {
        FXB_TRY(take_channel(job, FXB_CHANNEL_ALPHA, error));
        if (job->range.low != job->range.high || job->range.high == 0) {
            return FXB_OK;
        }
    }
    return take_channel(job, FXB_CHANNEL_LUMA, error);
}

bool fxb_mask_fills_border(const fxb_mask *mask) {
    int64_t sum = 0;
    int64_t count = 0;
    for (int y = 0; y < mask->height; y++) {
        const int step = y == 0 || y == mask->height - 1 ? 1 : fxb_maxi(1, mask->width - 1);
        for (int x = 0; x < mask->width; x += step, count++) {
            sum += fxb_mask_sample(mask, x, y);
        }
    }
    return 10 * sum > 9 * count * fxb_mask_top(mask);
}

static fxb_status invert(extraction *job, fxb_error *error) {
    fxb_mask *mask = job->mask;
    FXB_TRY(need_copy(job, error));
#pragma omp parallel for num_threads(fxb_threads_for(mask->width, mask->height))
    for (int y = 0; y < mask->height; y++) {
        void *row = (char *)job->copy + row_offset(mask, y);
        FXB_KERNELS(fxb_mask_kernels)->invert(fxb_mask_row(mask, y), mask->wide, mask->width, row);
    }
    mask->samples = job->copy;
    job->range =
        (fxb_sample_range){fxb_mask_top(mask) - job->range.high, fxb_mask_top(mask) - job->range.low};
    return FXB_OK;
}

fxb_status fxb_mask_from_image(const fxb_image *image, const fxb_mask_params *params, fxb_arena *arena,
                               fxb_mask *mask, fxb_error *error) {
    *mask = (fxb_mask){image->width, image->height, .stride = (size_t)image->width,
                       .wide = image->depth != FXB_U8, .edges = (fxb_edges)params->edges};
    extraction job = {.image = image, .arena = arena, .mask = mask};
    FXB_TRY(choose_channel(&job, (fxb_channel)params->channel, error));
    mask->flat = job.range.low == job.range.high;
    mask->inverted = params->invert == FXB_INVERT_AUTO
                         ? mask->channel == FXB_CHANNEL_LUMA && !mask->flat && fxb_mask_fills_border(mask)
                         : params->invert == FXB_INVERT_TRUE;
    if (mask->inverted) {
        FXB_TRY(invert(&job, error));
    }
    const float top = (float)fxb_mask_top(mask);
    mask->peak = (float)job.range.high / top;
    mask->threshold = params->threshold < 0 ? mask->peak / 2 : params->threshold;
    mask->level =
        fxb_maxi(1, params->threshold < 0 ? (job.range.high + 1) / 2 : -fxb_floori(-mask->threshold * top));
    mask->empty = job.range.high < mask->level;
    return FXB_OK;
}

void fxb_mask_read(const fxb_mask *mask, int x, int y, int count, float *coverage) {
    const fxb_image row = {mask->width, 1, 1, mask->wide ? FXB_U16 : FXB_U8, (void *)fxb_mask_row(mask, y),
                           NULL};
    fxb_image_read(&row, 0, x, 0, count, coverage);
}

static void read_mask(const void *mask, int x, int y, int count, float *coverage) {
    fxb_mask_read(mask, x, y, count, coverage);
}

fxb_field fxb_mask_field(const fxb_mask *mask) {
    return (fxb_field){mask->width, mask->height, read_mask, mask, NULL};
}

fxb_mask fxb_mask_crop(const fxb_mask *mask, fxb_rect rect) {
    fxb_mask part = *mask;
    part.samples = (const char *)fxb_mask_row(mask, rect.y) + (rect.x << mask->wide);
    part.width = rect.width;
    part.height = rect.height;
    return part;
}

void fxb_mask_describe(const fxb_mask *mask, cJSON *object) {
    cJSON *choices = fxb_json_add_object(object, "mask");
    fxb_json_add_text(choices, "channel", fxb_word_of(FXB_CHANNEL_WORDS, mask->channel).text);
    fxb_json_add_bool(choices, "invert", mask->inverted);
    fxb_json_add_float(choices, "threshold", mask->threshold);
}

void fxb_mask_summarize(const fxb_mask *mask, fxb_text *text) {
    fxb_text_printf(text, "channel %s, invert %s, threshold %.3g",
                    fxb_word_of(FXB_CHANNEL_WORDS, mask->channel).text, mask->inverted ? "true" : "false",
                    (double)mask->threshold);
}

void fxb_mask_warn(const fxb_mask *mask, fxb_text *text) {
    if (mask->empty) {
        fxb_text_printf(text, "the mask is empty in its %s channel, so everything is outside",
                        fxb_word_of(FXB_CHANNEL_WORDS, mask->channel).text);
    }
}
