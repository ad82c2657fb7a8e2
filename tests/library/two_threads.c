/* Two contexts work at once, failures among their calls, and must get what one gets alone. It takes inputs.
 */
#include <fxbake.h>

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char **paths; /* ended by NULL */
    int threads;
    uint64_t hash;
    int failures;
} worker;

static void absorb(worker *self, fxbake_image *image) {
    const uint8_t *bytes = fxbake_image_pixels(image);
    const int count = fxbake_image_width(image) * fxbake_image_height(image) * fxbake_image_channels(image) *
                      (int)fxbake_image_sample(image);
    for (int i = 0; i < count; i++) {
        self->hash = self->hash * 31 + bytes[i];
    }
    fxbake_image_free(image);
}

static void expect(worker *self, const fxbake_context *context, fxbake_status status, fxbake_status wanted) {
    if (status != wanted || (status == FXBAKE_OK) != (fxbake_context_error(context)[0] == '\0')) {
        fprintf(stderr, "status %d: %s\n", (int)status, fxbake_context_error(context));
        self->failures++;
    }
}

static void work_on(worker *self, fxbake_context *context, const char *path) {
    const char *const overrides[] = {"textures.noise.size=64", "textures.dissolve.size=48", NULL};
    fxbake_preset *preset = NULL;
    fxbake_input *input = NULL;
    fxbake_job *job = NULL;
    fxbake_renderer *renderer = NULL;
    fxbake_image *image = NULL;
    expect(self, context, fxbake_preset_parse(context, "{ broken", NULL, NULL, &preset), FXBAKE_BAD_INPUT);
    expect(self, context, fxbake_preset_load(context, "burn", overrides, &preset), FXBAKE_OK);
    expect(self, context, fxbake_input_load(context, path, &input), FXBAKE_OK);
    expect(self, context, fxbake_job_new(context, preset, input, &job), FXBAKE_OK);
    fxbake_preset_free(preset);
    fxbake_input_free(input);
    expect(self, context, fxbake_job_bake(context, job, "dissolve", &image), FXBAKE_OK);
    absorb(self, image);
    expect(self, context, fxbake_renderer_new(context, job, 48, 48, 0, FXBAKE_BARE, &renderer), FXBAKE_OK);
    fxbake_job_free(job);
    expect(self, context, fxbake_renderer_draw(context, renderer, 0.4f, &image), FXBAKE_OK);
    absorb(self, image);
    fxbake_renderer_free(renderer);
}

static void *work(void *argument) {
    worker *self = argument;
    fxbake_context *context = fxbake_context_new();
    fxbake_context_set_threads(context, self->threads);
    for (char **path = self->paths; *path; path++) {
        work_on(self, context, *path);
    }
    fxbake_context_free(context);
    return NULL;
}

/* usage: two_threads alone|teams INPUT... */
int main(int argc, char **argv) {
    if (argc < 3) {
        return 2;
    }
    const worker start = {argv + 2, strcmp(argv[1], "teams") == 0 ? 2 : 1, 0, 0};
    worker workers[3] = {start, start, start};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        if (pthread_create(&threads[i], NULL, work, &workers[i]) != 0) {
            return 3;
        }
    }
    for (int i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
    }
    work(&workers[2]);
    const int same = workers[0].hash == workers[2].hash && workers[1].hash == workers[2].hash;
    puts(same ? "the same" : "different");
    return !same || workers[0].failures || workers[1].failures || workers[2].failures;
}
