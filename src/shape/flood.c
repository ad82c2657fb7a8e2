/* A flood fill that gives up early, within a small window. */
#include "shape/flood.h"

#include <stdlib.h>

enum { WINDOW = 32 };

FXB_INLINE int weight_of(fxb_flood_rule rule, int sample) {
    return rule.cap ? fxb_mini(sample, rule.cap) : 1;
}

/*
 * Most regions are parts of the shape or of the background. One path through them, downward or else to the
 * right, shows that at a fraction of a flood's cost.
 */
static bool has_heavy_path(const fxb_mask *mask, int x, int y, fxb_flood_rule rule) {
    static const fxb_flood_pixel steps[] = {{0, 1}, {1, 1}, {-1, 1}, {1, 0}};
    int weight = weight_of(rule, fxb_mask_sample(mask, x, y));
    for (int way = 0, length = 0; way < FXB_COUNT(steps) && weight <= rule.budget && length < WINDOW;) {
        const int u = x + steps[way].x;
        const int v = y + steps[way++].y;
        const int sample = u >= 0 && u < mask->width && v < mask->height ? fxb_mask_sample(mask, u, v) : -1;
        if (sample >= rule.least && sample <= rule.most) {
            weight += weight_of(rule, sample);
            x = u;
            y = v;
            way = 0;
            length++;
        }
    }
    return weight > rule.budget;
}

bool fxb_flood_fill(const fxb_mask *mask, int x, int y, fxb_flood_rule rule, fxb_flood *found) {
    if (has_heavy_path(mask, x, y, rule)) {
        return false;
    }
    uint32_t seen[WINDOW] = {0};
    seen[WINDOW / 2] = 1U << WINDOW / 2;
    found->pixels[0] = (fxb_flood_pixel){(int16_t)x, (int16_t)y};
    found->rule = rule;
    found->count = 1;
    found->highest = found->rim_high = 0;
    found->rim_low = UINT16_MAX;
    int weight = 0;
    for (int i = 0; i < found->count; i++) {
        const fxb_flood_pixel at = found->pixels[i];
        const int own = fxb_mask_sample(mask, at.x, at.y);
        found->highest = fxb_maxi(found->highest, own);
        weight += weight_of(rule, own);
        if (weight > rule.budget || found->count > FXB_MOST_FLOODED - 8 || abs(at.x - x) >= WINDOW / 2 - 1 ||
            abs(at.y - y) >= WINDOW / 2 - 1) {
            return false;
        }
        for (int v = fxb_maxi(at.y - 1, 0); v <= fxb_mini(at.y + 1, mask->height - 1); v++) {
            for (int u = fxb_maxi(at.x - 1, 0); u <= fxb_mini(at.x + 1, mask->width - 1); u++) {
                const int sample = fxb_mask_sample(mask, u, v);
                const uint32_t bit = 1U << (u - x + WINDOW / 2);
                if (sample < rule.least || sample > rule.most) {
                    found->rim_low = fxb_mini(found->rim_low, sample);
                    found->rim_high = fxb_maxi(found->rim_high, sample);
                } else if (!(seen[v - y + WINDOW / 2] & bit)) {
                    seen[v - y + WINDOW / 2] |= bit;
                    found->pixels[found->count++] = (fxb_flood_pixel){(int16_t)u, (int16_t)v};
                }
            }
        }
    }
    return true;
}
