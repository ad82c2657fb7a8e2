/* The sizes that max_size, power_of_two and BC4 allow a texture. */
#include "codec/bc4_kernel.h"
#include "job/budget.h"

static int nearest_power_of_two(int side) {
    int power = 1;
    while (3 * power <= 2 * side) {
        power *= 2;
    }
    return power;
}

/* One frame's side, or 0 if none is allowed. Many GPUs take only whole blocks. */
static int fit_side(const fxb_storage_params *storage, int side, int most) {
    const int unit = storage->compress == FXB_COMPRESS_BC4 ? FXB_BC4_SIDE : 1;
    side = storage->power_of_two ? nearest_power_of_two(side) : fxb_mini(side, most);
    side = fxb_ceil_div(side, unit) * unit;
    while (side > most) {
        side = storage->power_of_two && side > unit ? side / 2 : side - unit;
    }
    return side;
}

fxb_status fxb_budget_fit_size(const fxb_budget *budget, fxb_size *size, fxb_error *error) {
    const fxb_preset_texture *settings = &budget->job->preset->textures[budget->index];
    const fxb_storage_params *storage = &settings->storage;
    const fxb_size grid = fxb_job_frames(budget->job, budget->index);
    const int most = storage->max_size ? storage->max_size : FXB_MAX_SIDE;
    const double scale = fmin((double)most / fxb_maxi(size->width, size->height), 1);
    int *const sides[] = {&size->width, &size->height};
    for (int axis = 0; axis < 2; axis++) {
        const int frames = axis ? grid.height : grid.width;
        *sides[axis] = frames * fit_side(storage, fxb_maxi((int)(*sides[axis] * scale / frames + 0.5), 1),
                                         most / frames);
        if (*sides[axis] == 0) {
            return FXB_REFUSE(error, "%s: a max_size of %d has no room for %dx%d frames", settings->name,
                              most, grid.width, grid.height);
        }
        if (storage->power_of_two && frames != nearest_power_of_two(frames)) {
            return FXB_REFUSE(error, "%s: %dx%d frames cannot fill a power of two; use 4, 8, 16 or the like",
                              settings->name, grid.width, grid.height);
        }
    }
    return FXB_OK;
}
