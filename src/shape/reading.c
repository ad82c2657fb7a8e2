/* Deciding from a picture's border whether it is a grey mask, ink on a background, or a whole picture. */
#include "shape/reading.h"

enum {
    NEARLY = 4 * FXB_LEVEL,     /* this near to black or white is black or white */
    FAINT_LINE = 32 * FXB_LEVEL /* a line round the picture with less contrast than this is a blemish */
};

static bool is_light(fxb_rgb color) {
    return fxb_rgb_luma(color) > UINT16_MAX / 2;
}

static bool is_black_or_white(fxb_rgb color) {
    return fxb_rgb_distance(color, fxb_rgb_grey(is_light(color) ? UINT16_MAX : 0)) <= NEARLY;
}

static fxb_rect inset(fxb_rect rect, int depth) {
    return (fxb_rect){rect.x + depth, rect.y + depth, rect.width - 2 * depth, rect.height - 2 * depth};
}

static float line_share(const fxb_image *image, const fxb_reading *reading, fxb_side side, int depth) {
    return fxb_backdrop_share(&reading->backdrop, image, fxb_side_line(reading->content, side, depth));
}

/* The thickest line that is a rule, rather than a part of the art. */
static int thickest_rule(fxb_rect rect) {
    return fxb_mini(rect.width, rect.height) / 40;
}

/* Trims each side along which a thin straight line hides the backdrop. Returns how many there were. */
static int trim_rules(const fxb_image *image, fxb_reading *reading) {
    const int thickest = thickest_rule(reading->content);
    fxb_rect content = reading->content;
    int count = 0;
    for (fxb_side side = 0; side < FXB_SIDES; side++) {
        int depth = 0;
        while (depth < thickest && line_share(image, reading, side, depth) < 0.1f) {
            depth++;
        }
        /* One more line goes, as the rule may be anti-aliased. */
        if (depth > 0 && line_share(image, reading, side, depth + 1) > 0.75f) {
            content = fxb_side_trim(content, side, depth + 1);
            count++;
        }
    }
    reading->content = content;
    return count;
}

/* A grey mask on black or white is its luminance. So is a glow that has not quite faded at the border. */
static void read_against_backdrop(fxb_reading *reading) {
    const fxb_backdrop *backdrop = &reading->backdrop;
    const bool light = is_light(backdrop->color);
    const int nearest = light ? UINT16_MAX - backdrop->lightest : backdrop->darkest;
    const int tint = fxb_rgb_distance(backdrop->color, fxb_rgb_grey(light ? UINT16_MAX : 0));
    const bool plain =
        tint <= NEARLY || (!backdrop->grainy && nearest <= NEARLY && tint <= backdrop->noise + NEARLY);
    reading->has_backdrop = true;
    reading->channel = reading->grey && plain ? FXB_CHANNEL_LUMA : FXB_CHANNEL_COLOR;
    reading->inverted = reading->channel == FXB_CHANNEL_LUMA && light;
}

/* Grey with no background is a field, such as noise or a transition. Colour with none is a picture. */
static void read_whole(fxb_reading *reading) {
    reading->channel = reading->grey ? FXB_CHANNEL_LUMA : FXB_CHANNEL_FRAME;
    reading->has_backdrop = reading->inverted = false;
}

static void doubt(fxb_reading *reading, fxb_certainty certainty, fxb_rgb rival) {
    reading->certainty = certainty;
    reading->rival = rival;
}

/* Art on paper within a ruled frame is just as well a plate with a hole in it, or a card. */
static bool read_ruled(const fxb_image *image, fxb_reading *reading) {
    const int thickest = thickest_rule(reading->content);
    if (thickest == 0) {
        return false;
    }
    const fxb_rect within = inset(reading->content, thickest + 1);
    const fxb_rgb rule = reading->backdrop.color;
    if (fxb_backdrop_share(&reading->backdrop, image, fxb_side_line(within, FXB_TOP, 0)) > 0.25f) {
        return false;
    }
    fxb_reading inner = *reading;
    inner.backdrop = fxb_backdrop_of(image, within, NULL);
    if (inner.backdrop.share < 0.9f || trim_rules(image, &inner) < FXB_SIDES) {
        return false;
    }
    if (fxb_rgb_distance(rule, inner.backdrop.color) < FAINT_LINE) {
        *reading = inner;
        reading->grey = fxb_is_grey(image, &inner.backdrop);
        read_against_backdrop(reading);
        return true;
    }
    const float paper = fxb_backdrop_share(&inner.backdrop, image, within);
    const bool hairline = inner.content.x - reading->content.x <= 3;
    if (paper < 0.5f || paper > 0.998f || !(reading->grey || hairline)) {
        return false;
    }
    read_against_backdrop(reading);
    /* Art that reaches the frame is more likely a notch in a plate. */
    doubt(reading, inner.backdrop.share > 0.995f ? FXB_AMBIGUOUS : FXB_UNSURE, inner.backdrop.color);
    return true;
}

/* How many lines of backdrop lie along a side, if what follows them is a rectangle. */
static int margin_of(const fxb_image *image, const fxb_reading *reading, fxb_side side) {
    int low = 0;
    for (int high = fxb_side_span(reading->content, side) * 2 / 5; low < high;) {
        const int middle = (low + high) / 2;
        const bool clear = line_share(image, reading, side, middle) > 0.5f;
        low = clear ? middle + 1 : low;
        high = clear ? high : middle;
    }
    return low;
}

/* A card has a narrow border of one colour, and a screenshot may have bars on two opposite sides. */
static bool is_matted(const fxb_image *image, const fxb_reading *reading) {
    enum { RINGING = 2 };
    fxb_reading inner = *reading;
    int margins[FXB_SIDES];
    bool narrow = true;
    for (fxb_side side = 0; side < FXB_SIDES; side++) {
        margins[side] = margin_of(image, reading, side);
        narrow = narrow && margins[side] * 12 <= fxb_side_span(reading->content, side);
        inner.content = fxb_side_trim(inner.content, side, margins[side]);
    }
    const bool barred =
        is_black_or_white(reading->backdrop.color) &&
        (margins[FXB_TOP] + margins[FXB_BOTTOM] == 0 || margins[FXB_LEFT] + margins[FXB_RIGHT] == 0);
    if (!(narrow || barred) || fxb_mini(inner.content.width, inner.content.height) < 32) {
        return false;
    }
    for (fxb_side side = 0; side < FXB_SIDES; side++) {
        if (line_share(image, &inner, side, RINGING) > 0.2f) {
            return false;
        }
    }
    /* A rectangle of one ink is a shape. */
    const fxb_rect within = inset(inner.content, RINGING);
    const fxb_backdrop face = fxb_backdrop_of(image, within, NULL);
    return fxb_backdrop_share(&face, image, within) < 0.97f;
}

/* A side that the backdrop does not reach, or FXB_SIDES. */
static fxb_side ground_side(const fxb_image *image, const fxb_reading *reading) {
    fxb_side side = 0;
    while (side < FXB_SIDES && line_share(image, reading, side, 0) > 0.05f) {
        side++;
    }
    return side;
}

/* Whether ink lies clear of the ground: on lines away from it, backdrop comes and then ink again. */
static bool floats_above(const fxb_image *image, const fxb_reading *reading, fxb_side ground) {
    enum { STEPS = 64 };
    const int span = fxb_side_span(reading->content, ground);
    float most = 0;
    for (int i = 0; i < STEPS; i++) {
        const float share = line_share(image, reading, ground, i * span / STEPS);
        if (most > 0.95f && share < 0.9f) {
            return true;
        }
        most = fxb_maxf(most, share);
    }
    return false;
}

/* White is the shape of a grey mask unless it is plainly the paper. */
static void read_grey(const fxb_image *image, fxb_reading *reading) {
    const fxb_backdrop backdrop = reading->backdrop;
    const fxb_rgb black = fxb_rgb_grey(0);
    const bool two_tone = backdrop.darkest <= FAINT_LINE && backdrop.lightest >= UINT16_MAX - FAINT_LINE;
    if (backdrop.share <= 0.5f && !(two_tone && backdrop.share > 0.4f && is_black_or_white(backdrop.color))) {
        read_whole(reading);
        return;
    }
    read_against_backdrop(reading);
    const fxb_side ground = two_tone && reading->inverted ? ground_side(image, reading) : FXB_SIDES;
    if (ground < FXB_SIDES && backdrop.share > 0.6f && floats_above(image, reading, ground)) {
        doubt(reading, FXB_AMBIGUOUS, black);
    } else if (reading->inverted && backdrop.share < (ground < FXB_SIDES ? 2.0f / 3 : 0.5f)) {
        reading->backdrop = fxb_backdrop_of(image, reading->content, &black);
        reading->inverted = false;
        doubt(reading, FXB_UNSURE, backdrop.color);
    } else if (ground < FXB_SIDES || (two_tone && backdrop.share < 0.55f)) {
        doubt(reading, FXB_UNSURE, fxb_rgb_grey(reading->inverted ? 0 : UINT16_MAX));
    }
}

static fxb_rgb corner_color(const fxb_image *image, fxb_rect rect, int corner) {
    return fxb_rgb_at(image, rect.x + corner % 2 * (rect.width - 1), rect.y + corner / 2 * (rect.height - 1));
}

/* Whether the picture is of two flat colours that share the border evenly; `rival` is then the second. */
static bool is_halved(const fxb_image *image, const fxb_reading *reading, fxb_rgb *rival) {
    const fxb_rect rect = reading->content;
    for (int i = 0; i < 4 && reading->backdrop.share > 0.4f && reading->backdrop.share < 0.6f; i++) {
        *rival = corner_color(image, rect, i);
        if (!fxb_backdrop_matches(&reading->backdrop, *rival)) {
            const fxb_backdrop other = fxb_backdrop_of(image, rect, rival);
            return other.noise < FAINT_LINE / 2 &&
                   fxb_rgb_distance(*rival, reading->backdrop.color) > 2 * FAINT_LINE &&
                   fxb_backdrop_share(&other, image, rect) +
                           fxb_backdrop_share(&reading->backdrop, image, rect) >
                       0.97f;
        }
    }
    return false;
}

static bool holds_corners(const fxb_image *image, const fxb_reading *reading) {
    int count = 0;
    for (int i = 0; i < 4; i++) {
        count += fxb_backdrop_matches(&reading->backdrop, corner_color(image, reading->content, i));
    }
    return count == 4;
}

/* A scene's sky may take most of the border, but its ground then takes a whole side. */
static void read_colored(const fxb_image *image, fxb_reading *reading) {
    const float share = reading->backdrop.share;
    fxb_rgb rival;
    read_against_backdrop(reading);
    if (is_halved(image, reading, &rival)) {
        doubt(reading, FXB_AMBIGUOUS, rival);
    } else if ((share <= 0.5f && !(share > 0.25f && holds_corners(image, reading))) ||
               (share < 0.75f && ground_side(image, reading) < FXB_SIDES) || is_matted(image, reading)) {
        read_whole(reading);
    }
}

static void find_backdrop(const fxb_image *image, const fxb_rgb *named, fxb_reading *reading) {
    reading->backdrop = fxb_backdrop_of(image, reading->content, named);
    /* On black, a line along a side is as likely to have been painted. */
    const bool on_black = fxb_rgb_luma(reading->backdrop.color) <= NEARLY;
    if (reading->backdrop.share < 0.9f && !on_black && trim_rules(image, reading)) {
        reading->backdrop = fxb_backdrop_of(image, reading->content, named);
    }
    reading->grey = fxb_is_grey(image, &reading->backdrop);
}

static fxb_reading read_opaque(const fxb_image *image, fxb_rect content) {
    fxb_reading reading = {.content = content, .tentative = true};
    find_backdrop(image, NULL, &reading);
    if (!read_ruled(image, &reading)) {
        (reading.grey ? read_grey : read_colored)(image, &reading);
    }
    return reading;
}

static fxb_reading read_on(const fxb_image *image, fxb_rect content, const fxb_rgb *background) {
    fxb_reading reading = {.content = content};
    find_backdrop(image, background, &reading);
    read_against_backdrop(&reading);
    return reading;
}

/* Luminance, with the dark or the light as the shape. */
static fxb_reading read_luma(const fxb_image *image, fxb_rect content, bool inverted) {
    const fxb_rgb background = fxb_rgb_grey(inverted ? UINT16_MAX : 0);
    fxb_reading reading = read_on(image, content, &background);
    reading.channel = FXB_CHANNEL_LUMA;
    reading.inverted = inverted;
    return reading;
}

static fxb_reading read_channel(const fxb_image *image, fxb_channel channel, bool inverted) {
    return (fxb_reading){channel, inverted, .grey = true, .content = {0, 0, image->width, image->height}};
}

static fxb_reading read_named_channel(const fxb_image *image, const fxb_mask_params *params) {
    fxb_reading reading =
        read_channel(image, (fxb_channel)params->channel, params->invert == FXB_INVERT_TRUE);
    if (reading.channel == FXB_CHANNEL_LUMA && params->invert == FXB_INVERT_AUTO) {
        const fxb_backdrop backdrop = fxb_backdrop_of(image, reading.content, NULL);
        reading.inverted = backdrop.share > 2.0f / 3 && fxb_rgb_luma(backdrop.color) > UINT16_MAX / 10 * 9;
        reading.tentative = reading.inverted;
    }
    return reading;
}

/* From a sample. Where that meets no ink, a light backdrop is taken to have dark ink. */
static bool has_dark_ink(const fxb_image *image, const fxb_reading *reading) {
    enum { STEPS = 32 };
    const fxb_rect rect = reading->content;
    int darker = 0;
    for (int i = 0; i < STEPS * STEPS; i++) {
        const fxb_rgb color = fxb_rgb_at(image, rect.x + i % STEPS * rect.width / STEPS,
                                         rect.y + i / STEPS * rect.height / STEPS);
        if (!fxb_backdrop_matches(&reading->backdrop, color)) {
            darker += fxb_rgb_luma(color) < fxb_rgb_luma(reading->backdrop.color) ? 1 : -1;
        }
    }
    return darker ? darker > 0 : is_light(reading->backdrop.color);
}

fxb_reading fxb_reading_choose(const fxb_image *image, const fxb_mask_params *params) {
    if (params->channel != FXB_CHANNEL_AUTO && params->channel != FXB_CHANNEL_COLOR) {
        return read_named_channel(image, params);
    }
    const fxb_color given = params->background;
    const fxb_rgb named = {
        {fxb_quantize(given.r, 65535.0f), fxb_quantize(given.g, 65535.0f), fxb_quantize(given.b, 65535.0f)}};
    const bool invert = params->invert == FXB_INVERT_TRUE;
    fxb_rect content;
    const bool has_clear = fxb_alpha_is_shape(image, &content);
    if (params->channel == FXB_CHANNEL_COLOR || given.a > 0) {
        fxb_reading reading = read_on(image, content, given.a > 0 ? &named : NULL);
        if (params->channel == FXB_CHANNEL_COLOR || has_clear) {
            reading.channel = FXB_CHANNEL_COLOR;
            reading.inverted = false;
        }
        reading.cut_by_alpha = has_clear;
        reading.inverted = reading.inverted || invert;
        return reading;
    }
    if (has_clear) {
        return read_channel(image, FXB_CHANNEL_ALPHA, invert);
    }
    fxb_reading reading = read_opaque(image, content);
    if (params->invert == FXB_INVERT_AUTO) {
        return reading;
    }
    /* `invert` says whether the shape is the dark or the light, which may be just what was found. */
    const bool agrees = reading.has_backdrop && has_dark_ink(image, &reading) == invert;
    reading.certainty = FXB_SURE;
    reading.tentative = reading.tentative && !reading.inverted;
    return agrees ? reading : read_luma(image, content, invert);
}

fxb_reading fxb_reading_like(const fxb_image *image, const fxb_mask *other) {
    if (other->channel != FXB_CHANNEL_LUMA && other->channel != FXB_CHANNEL_COLOR) {
        return read_channel(image, other->channel, other->inverted);
    }
    fxb_rect content;
    fxb_alpha_is_shape(image, &content);
    fxb_reading reading = other->channel == FXB_CHANNEL_LUMA ? read_luma(image, content, other->inverted)
                                                             : read_on(image, content, &other->background);
    reading.channel = other->channel;
    reading.inverted = other->inverted;
    return reading;
}
