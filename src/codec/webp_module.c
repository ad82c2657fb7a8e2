/* The WebP module, through libwebp: a still picture, or an animation's first frame on its canvas. */
#include "codec/module.h"
#include "os/module.h"

#include <errno.h>
#include <webp/decode.h>
#include <webp/demux.h>

/* The container's fields, by offset. The canvas is in an extended file's first chunk, as each side less 1. */
enum { RIFF_LENGTH = 4, RIFF_HEAD = 8, FIRST_CHUNK = 12, CANVAS_WIDTH = 24, CANVAS_HEIGHT = 27 };

static fxb_status status_of(VP8StatusCode code, fxb_error *error) {
    switch (code) {
    case VP8_STATUS_OK:
        return FXB_OK;
    case VP8_STATUS_OUT_OF_MEMORY:
        return FXB_NO_MEMORY(error);
    case VP8_STATUS_NOT_ENOUGH_DATA:
        return FXB_TRUNCATED(error, "WebP");
    default:
        /* The library takes some failed allocations for damage. */
        return errno == ENOMEM ? FXB_NO_MEMORY(error) : FXB_REFUSE(error, "damaged WebP");
    }
}

static fxb_status read_header(fxb_bytes bytes, fxb_image *image, fxb_error *error) {
    /* To the library, the largest canvases are mere damage. */
    if (fxb_bytes_are(bytes, FIRST_CHUNK, "VP8X", 4)) {
        FXB_TRY(fxb_header_check(image, (int64_t)fxb_little(bytes, CANVAS_WIDTH, 3) + 1,
                                 (int64_t)fxb_little(bytes, CANVAS_HEIGHT, 3) + 1, error));
    }
    WebPBitstreamFeatures features;
    FXB_TRY(status_of(WebPGetFeatures(bytes.data, bytes.size, &features), error));
    /* A frame need not cover its canvas, and the rest is clear. */
    return fxb_header_set(image, features.width, features.height,
                          features.has_alpha || features.has_animation ? 4 : 3, FXB_U8, error);
}

static fxb_status decode_frame(const WebPIterator *frame, const fxb_image *image, fxb_error *error) {
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config) || frame->x_offset + frame->width > image->width ||
        frame->y_offset + frame->height > image->height) {
        return status_of(VP8_STATUS_BITSTREAM_ERROR, error);
    }
    const size_t stride = fxb_image_row_bytes(image);
    const size_t start = (size_t)frame->y_offset * stride + fxb_area(frame->x_offset, image->channels);
    config.output.colorspace = image->channels == 4 ? MODE_RGBA : MODE_RGB;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = (WebPRGBABuffer){(uint8_t *)image->pixels + start, (int)stride,
                                            stride * (size_t)image->height - start};
    return status_of(WebPDecode(frame->fragment.bytes, frame->fragment.size, &config), error);
}

static void delete_demuxer(void *demuxer) {
    WebPDemuxDelete(demuxer);
}

static fxb_status read_webp(fxb_reading *reading, fxb_image *image, fxb_error *error) {
    const fxb_bytes bytes = reading->bytes;
    errno = 0;
    FXB_TRY(read_header(bytes, image, error));
    const bool whole = fxb_bytes_hold(bytes, RIFF_HEAD, fxb_little(bytes, RIFF_LENGTH, 4));
    if (!whole) {
        return reading->header_only ? FXB_OK : FXB_TRUNCATED(error, "WebP");
    }
    const WebPDemuxer *demuxer =
        fxb_arena_adopt(reading->scratch, WebPDemux(&(WebPData){bytes.data, bytes.size}), delete_demuxer);
    WebPIterator frame;
    WebPChunkIterator exif;
    if (!demuxer || !WebPDemuxGetFrame(demuxer, 1, &frame)) {
        return status_of(VP8_STATUS_BITSTREAM_ERROR, error);
    }
    if (WebPDemuxGetChunk(demuxer, "EXIF", 1, &exif)) {
        reading->exif = (fxb_bytes){exif.chunk.bytes, exif.chunk.size};
    }
    if (reading->header_only) {
        return FXB_OK;
    }
    FXB_TRY(fxb_pixels_allocate(image, true, reading->arena, error));
    return decode_frame(&frame, image, error);
}

FXB_MODULE const fxb_picture_reader fxb_module = {read_webp};
