/* What is found in a PNG, or mended, by walking its chunks. */
#include "codec/png/chunk.h"

#include "base/limits.h"
#include "codec/codec.h"
#include "codec/deflate.h"
#include "codec/png/png.h"

uint32_t fxb_chunk_crc(fxb_bytes file, fxb_chunk chunk) {
    return fxb_crc32(0, file.data + chunk.start + FXB_CHUNK_TYPE,
                     FXB_CHUNK_DATA - FXB_CHUNK_TYPE + chunk.size);
}

/* The text of an uncompressed chunk with our keyword, or no bytes. */
static fxb_bytes record_in(const uint8_t *type, size_t size) {
    static const char keyword[] = "fxbake\0\0\0\0"; /* then iTXt's flags, and its two empty strings */
    const size_t lead = memcmp(type, "tEXt", 4) == 0 ? sizeof "fxbake" : sizeof keyword;
    const bool is_text = memcmp(type, "tEXt", 4) == 0 || memcmp(type, "iTXt", 4) == 0;
    if (is_text && size > lead && size <= FXB_MAX_RECORD_BYTES && memcmp(type + 4, keyword, lead) == 0) {
        return (fxb_bytes){type + 4 + lead, size - lead};
    }
    return (fxb_bytes){0};
}

fxb_bytes fxb_png_find_record(fxb_bytes head) {
    FXB_EACH_CHUNK(chunk, head) {
        const fxb_bytes text = chunk.end <= head.size
                                   ? record_in(head.data + chunk.start + FXB_CHUNK_TYPE, chunk.size)
                                   : (fxb_bytes){0};
        if (text.data) {
            return text;
        }
    }
    return (fxb_bytes){0};
}

uint64_t fxb_png_record_reach(fxb_bytes head) {
    FXB_EACH_CHUNK(chunk, head) {
        if (fxb_bytes_are(head, chunk.start + FXB_CHUNK_DATA, "fxbake", sizeof "fxbake")) {
            return chunk.end;
        }
    }
    return 0;
}

void fxb_png_mend_crc(uint8_t *head, size_t size, size_t changed) {
    const fxb_bytes bytes = {head, size};
    FXB_EACH_CHUNK(chunk, bytes) {
        if (chunk.start < changed && changed < chunk.end && chunk.end <= size) {
            const uint32_t crc = __builtin_bswap32(fxb_chunk_crc(bytes, chunk));
            memcpy(head + chunk.end - sizeof crc, &crc, sizeof crc);
        }
    }
}

const char *fxb_picture_color_tag(fxb_bytes bytes, bool allow_linear_gamma) {
    static const char *const tags[] = {"gAMA", "sRGB", "iCCP", "cICP"};
    if (!fxb_png_matches(bytes)) {
        return NULL;
    }
    FXB_EACH_CHUNK(chunk, bytes) {
        const bool allowed =
            allow_linear_gamma && fxb_big(bytes, chunk.start + FXB_CHUNK_DATA, 4) == FXB_PNG_LINEAR_GAMMA;
        for (int i = allowed; i < FXB_COUNT(tags); i++) {
            if (fxb_chunk_is(bytes, chunk, tags[i])) {
                return tags[i];
            }
        }
    }
    return NULL;
}

bool fxb_png_is_whole(const char *path, fxb_bytes head) {
    (void)head;
    uint8_t last[FXB_CHUNK_FRAME];
    return fxb_file_read_part(path, (uint64_t)fxb_entry_at(path).size - sizeof last, sizeof last, last) &&
           memcmp(last + FXB_CHUNK_TYPE, "IEND", 4) == 0;
}
