/* What was chosen for a mask, and what is doubtful about it, in words and in the record. */
#include "shape/reading.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    char text[sizeof "#rrggbb"];
} color_name;

static color_name name_of(fxb_rgb color) {
    uint8_t bytes[3];
    for (int c = 0; c < 3; c++) {
        bytes[c] = (uint8_t)((color.value[c] + FXB_LEVEL / 2) / FXB_LEVEL);
    }
    color_name name;
    snprintf(name.text, sizeof name.text, "#%02x%02x%02x", bytes[0], bytes[1], bytes[2]);
    return name;
}

typedef struct {
    char text[256];
} alternatives;

/* The chosen reading comes first. */
static alternatives alternatives_of(const fxb_mask *mask) {
    static const char *const greys[] = {"the light part, on black (--invert false)",
                                        "the dark part, on white (--invert true)"};
    alternatives both;
    if (mask->channel == FXB_CHANNEL_LUMA &&
        fxb_rgb_distance(mask->rival, mask->background) > UINT16_MAX / 10 * 9) {
        snprintf(both.text, sizeof both.text, "%s, or %s", greys[mask->inverted], greys[!mask->inverted]);
    } else {
        const color_name own = name_of(mask->background);
        const color_name rival = name_of(mask->rival);
        snprintf(both.text, sizeof both.text,
                 "what lies on %s (--set mask.background=%s), or what lies on %s (--set mask.background=%s)",
                 own.text, own.text, rival.text, rival.text);
    }
    return both;
}

fxb_status fxb_mask_check(const fxb_mask *mask, fxb_error *error) {
    if (mask->certainty == FXB_AMBIGUOUS) {
        return FXB_REFUSE(error,
                          "the shape may be %s; say which, or take the whole picture with --channel frame",
                          alternatives_of(mask).text);
    }
    return FXB_OK;
}

void fxb_mask_describe(const fxb_mask *mask, cJSON *object) {
    cJSON *choices = fxb_json_add_object(object, "mask");
    fxb_json_add_text(choices, "channel", fxb_word_of(FXB_CHANNEL_WORDS, mask->channel).text);
    if (mask->channel == FXB_CHANNEL_COLOR) {
        fxb_json_add_text(choices, "background", name_of(mask->background).text);
    }
    fxb_json_add_bool(choices, "invert", mask->inverted);
    fxb_json_add_float(choices, "threshold", mask->threshold);
}

void fxb_mask_summarize(const fxb_mask *mask, fxb_text *text) {
    fxb_text_printf(text, "channel %s", fxb_word_of(FXB_CHANNEL_WORDS, mask->channel).text);
    if (mask->channel == FXB_CHANNEL_COLOR) {
        fxb_text_printf(text, ", background %s", name_of(mask->background).text);
    }
    fxb_text_printf(text, ", invert %s, threshold %.3g", mask->inverted ? "true" : "false",
                    (double)mask->threshold);
    if (mask->specks) {
        fxb_text_printf(text, ", %d speck%s removed", mask->specks, mask->specks == 1 ? "" : "s");
    }
}

void fxb_mask_warn(const fxb_mask *mask, fxb_text *text) {
    const fxb_word channel = fxb_word_of(FXB_CHANNEL_WORDS, mask->channel);
    const int64_t area = (int64_t)mask->width * mask->height;
    if (mask->empty) {
        fxb_text_printf(text, "the mask is empty in its %s channel, so everything is outside", channel.text);
    } else if (mask->certainty != FXB_SURE) {
        fxb_text_printf(text, "the shape may be %s; the first was taken", alternatives_of(mask).text);
    } else if (fxb_mask_nearly_fills(mask) && !mask->may_fill) {
        fxb_text_printf(text,
                        "the shape in the %s channel is nearly the whole frame; if that is meant, say "
                        "--channel frame, and else name mask.channel or mask.background",
                        channel.text);
    } else if (mask->inside * (mask->inside <= 4 ? 100 : 2000) < area) {
        fxb_text_printf(text,
                        "the shape in the %s channel is nearly nothing: %" PRId64 " of %" PRId64
                        " pixels; see mask.channel, mask.background and mask.threshold",
                        channel.text, mask->inside, area);
    }
}
