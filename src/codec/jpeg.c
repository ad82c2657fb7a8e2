/* JPEG through stb_image, turned as its EXIF data asks. */
#include "codec/codec.h"

enum { BASELINE = 0xc0, PROGRESSIVE = 0xc2, END = 0xd9, SCAN = 0xda, EXIF = 0xe1, ORIENTATION_TAG = 0x112 };

typedef struct {
    int orientation;
    int kind;     /* the marker of the frame's header */
    size_t frame; /* where that header's fields start */
    size_t scan;  /* where the compressed data starts */
} layout;

bool fxb_jpeg_matches(fxb_bytes bytes) {
    return fxb_bytes_are(bytes, 0, "\xff\xd8\xff", 3);
}

static int read_orientation(fxb_bytes tiff) {
    const bool big = fxb_bytes_are(tiff, 0, "MM", 2);
    const uint64_t directory = fxb_bytes_number(tiff, 4, 4, big);
    const uint64_t entries = fxb_bytes_number(tiff, directory, 2, big);
    for (uint64_t at = directory + 2; at < directory + 2 + 12 * entries && at < tiff.size; at += 12) {
        if (fxb_bytes_number(tiff, at, 2, big) == ORIENTATION_TAG) {
            return (int)fxb_bytes_number(tiff, at + 8, 2, big);
        }
    }
    return 1;
}

static layout read_layout(fxb_bytes bytes) {
    layout found = {0};
    for (size_t at = 2; fxb_bytes_hold(bytes, at, 4) && !found.scan;) {
        const int marker = bytes.data[at + 1];
        const size_t length = fxb_big(bytes, at + 2, 2);
        if (bytes.data[at] != 0xff || marker == 0xff) {
            at++; /* padding */
            continue;
        }
        if (!fxb_bytes_hold(bytes, at + 2, length)) {
            break;
        }
        if (marker == EXIF && !found.orientation && length > 8 && fxb_bytes_are(bytes, at + 4, "Exif\0", 6)) {
            found.orientation = read_orientation((fxb_bytes){bytes.data + at + 10, length - 8});
        } else if (marker >> 4 == 0xc && (marker == BASELINE || marker % 4 != 0) && !found.frame) {
            found.kind = marker;
            found.frame = at + 4;
        } else if (marker == SCAN) {
            found.scan = at + 2 + length;
        }
        at += 2 + length;
    }
    return found;
}

fxb_status fxb_jpeg_peek(fxb_bytes head, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    (void)arena;
    const layout found = read_layout(head);
    if (!found.frame) {
        return FXB_TRUNCATED(error, "JPEG");
    }
    const bool turned = found.orientation >= 5 && found.orientation <= 8;
    FXB_TRY(fxb_header_set(image, (int64_t)fxb_big(head, found.frame + (turned ? 1 : 3), 2),
                           (int64_t)fxb_big(head, found.frame + (turned ? 3 : 1), 2),
                           fxb_big(head, found.frame + 5, 1) == 1 ? 1 : 3, FXB_U8, error));
    if (found.kind > PROGRESSIVE || fxb_big(head, found.frame, 1) != 8) {
        return FXB_REFUSE(error, "this JPEG is lossless, arithmetic-coded or 12-bit; save an ordinary one");
    }
    return FXB_OK;
}

static bool has_end(fxb_bytes bytes, size_t from) {
    for (size_t at = bytes.size - 1; from && at > from; at--) {
        if (bytes.data[at] == END && bytes.data[at - 1] == 0xff) {
            return true;
        }
    }
    return false;
}

fxb_status fxb_jpeg_decode(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    FXB_TRY(fxb_jpeg_peek(bytes, arena, image, error));
    const layout found = read_layout(bytes);
    /* Every 8x8 block costs at least one bit. */
    if (!has_end(bytes, found.scan) ||
        bytes.size - found.scan < fxb_area(image->width, image->height) / 512) {
        return FXB_TRUNCATED(error, "JPEG");
    }
    FXB_TRY(fxb_stb_decode(bytes, "JPEG", arena, image, error));
    return fxb_orient(image, found.orientation, arena, error);
}
