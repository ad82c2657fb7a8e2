/* Writing OpenEXR. Threads deflate the chunks, and the module lays them out. */
#include "codec/codec.h"
#include "codec/deflate.h"
#include "codec/exr/exr.h"
#include "codec/mipmaps.h"

#include <omp.h>

enum { ZIP_ROWS = 16, TILE = 256, ZLIB_FRAME = 6, CHUNK_FRAME = 32, HEADER_ROOM = 4096 };

typedef struct {
    fxb_deflater *deflater;
    uint8_t *plain, *filtered, *packed;
} worker;

typedef struct {
    const fxb_exr_module *module;
    fxb_exr *file;
    fxb_levels all;
    int channels;
    fxb_size chunk;
    int threads;
    worker *workers;
} writer;

/* A chunk that deflating would not shrink is stored as it is. */
static fxb_bytes pack_chunk(const writer *job, const fxb_texture_file *level, int x, int top,
                            const worker *work) {
    const int width = fxb_mini(job->chunk.width, level->planes[0].width - x);
    size_t size = 0;
    for (int y = top; y < fxb_mini(top + job->chunk.height, level->planes[0].height); y++) {
        /* Each row holds its channels by the alphabet: A, B, G, R. */
        for (int c = job->channels - 1; c >= 0; c--) {
            fxb_texture_store(level, c, x, y, width, 1, work->plain + size);
            size += (size_t)width * fxb_sample_bytes(level->depth);
        }
    }
    FXB_KERNELS(fxb_sample_kernels)->predict(work->plain, size, work->filtered);
    const uint32_t checksum = __builtin_bswap32(fxb_adler32(1, work->filtered, size));
    const size_t deflated = fxb_deflate_band(work->deflater, work->filtered, size, true, work->packed + 2);
    work->packed[0] = 0x78; /* the zlib header */
    work->packed[1] = 0x01;
    memcpy(work->packed + 2 + deflated, &checksum, sizeof checksum);
    return deflated + ZLIB_FRAME < size ? (fxb_bytes){work->packed, deflated + ZLIB_FRAME}
                                        : (fxb_bytes){work->plain, size};
}

static int count_chunks(const writer *job, const fxb_field *plane) {
    return fxb_ceil_div(plane->width, job->chunk.width) * fxb_ceil_div(plane->height, job->chunk.height);
}

static fxb_exr_result write_level(const writer *job, int number) {
    const fxb_texture_file *level = &job->all.levels[number];
    const int columns = fxb_ceil_div(level->planes[0].width, job->chunk.width);
    const int count = count_chunks(job, level->planes);
    fxb_exr_result result = 0;
#pragma omp parallel for ordered schedule(dynamic) num_threads(job->threads)
    for (int i = 0; i < count; i++) {
        const int y = i / columns * job->chunk.height;
        const fxb_bytes chunk =
            pack_chunk(job, level, i % columns * job->chunk.width, y, &job->workers[omp_get_thread_num()]);
#pragma omp ordered
        if (result == 0) {
            result = job->module->write_chunk(job->file, number, i % columns, i / columns, chunk);
        }
    }
    return result;
}

static fxb_status prepare(writer *job, fxb_arena *arena, fxb_error *error) {
    const fxb_texture_file *texture = job->all.levels;
    const size_t texel = (size_t)job->channels * fxb_sample_bytes(texture->depth);
    const size_t size = fxb_area(job->chunk.width, job->chunk.height) * texel;
    job->workers = FXB_NEW(arena, worker, job->threads);
    for (int i = 0; i < job->threads; i++) {
        uint8_t *memory = FXB_NEW_UNSET(arena, uint8_t, 2 * size + fxb_deflate_bound(size) + ZLIB_FRAME);
        fxb_deflater *deflater = fxb_deflater_new(arena);
        if (!job->workers || !memory || !deflater) {
            return FXB_NO_MEMORY(error);
        }
        job->workers[i] = (worker){deflater, memory, memory + size, memory + 2 * size};
    }
    /* Room for the worst case; the pages that compression saves are never touched. */
    size_t room = HEADER_ROOM + (texture->record ? strlen(texture->record) : 0);
    for (int i = 0; i < job->all.count; i++) {
        const fxb_field *plane = job->all.levels[i].planes;
        room +=
            fxb_area(plane->width, plane->height) * texel + fxb_area(count_chunks(job, plane), CHUNK_FRAME);
    }
    const fxb_exr_plan plan = {texture, job->channels, job->chunk, room};
    return job->module->create(&plan, arena, &job->file, error);
}

fxb_status fxb_exr_write(fxb_output *output, const fxb_texture_file *texture, fxb_arena *arena,
                         fxb_error *error) {
    const fxb_field *plane = texture->planes;
    writer job = {.channels = texture->channels == 2 ? 3 : texture->channels,
                  .chunk = texture->mipmaps ? (fxb_size){TILE, TILE} : (fxb_size){plane->width, ZIP_ROWS},
                  .threads = fxb_threads_for(plane->width, plane->height)};
    FXB_TRY(fxb_exr_load(&job.module, error));
    FXB_TRY(fxb_levels_build(texture, arena, &job.all, error));
    FXB_TRY(prepare(&job, arena, error));
    for (int i = 0; i < job.all.count; i++) {
        FXB_TRY(job.module->status(job.file, write_level(&job, i), error));
    }
    fxb_bytes bytes;
    FXB_TRY(job.module->finish(job.file, &bytes, error));
    fxb_output_write(output, bytes.data, bytes.size);
    return FXB_OK;
}
