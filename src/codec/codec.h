/*
 * The readers and writers behind picture.h. A peek gets the start of a file and fills all but `pixels`; it
 * leaves `width` 0 if it fails for want of more bytes. A decoder gets the whole file.
 */
#ifndef FXBAKE_CODEC_CODEC_H
#define FXBAKE_CODEC_CODEC_H

#include "codec/module.h"
#include "codec/picture.h"
#include "codec/reader.h"

typedef bool fxb_matcher(fxb_bytes bytes);
typedef fxb_status fxb_reader(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, fxb_error *error);

/* The arena is for working memory. */
typedef fxb_status fxb_writer(fxb_output *output, const fxb_texture_file *texture, fxb_arena *arena,
                              fxb_error *error);

/* Whether a file that begins with `head`, which a peek has accepted, holds the last of its samples. */
typedef bool fxb_end_check(const char *path, fxb_bytes head);

fxb_matcher fxb_exr_matches, fxb_ktx2_matches, fxb_dds_matches, fxb_psd_matches, fxb_bmp_matches,
    fxb_tga_matches, fxb_svg_matches;
FXB_MUST_USE fxb_reader fxb_exr_peek, fxb_ktx2_peek, fxb_dds_peek, fxb_psd_peek, fxb_bmp_peek, fxb_tga_peek;
FXB_MUST_USE fxb_reader fxb_exr_decode, fxb_ktx2_decode, fxb_dds_decode, fxb_psd_decode, fxb_bmp_decode,
    fxb_tga_decode;
FXB_MUST_USE fxb_writer fxb_exr_write, fxb_ktx2_write, fxb_dds_write;
fxb_end_check fxb_png_is_whole, fxb_exr_is_whole, fxb_ktx2_is_whole, fxb_dds_is_whole;

/* How much of a file a peek needs to find its record, as far as its start shows; or 0. */
typedef uint64_t fxb_record_reach(fxb_bytes head);

fxb_record_reach fxb_png_record_reach, fxb_ktx2_record_reach;

/* Adds a record that may lie beyond the head, once the header has been accepted. */
typedef fxb_status fxb_record_reader(const fxb_reading *reading, fxb_image *image, fxb_error *error);

FXB_MUST_USE fxb_record_reader fxb_dds_read_record;

/* Whether a file is a DDS of one of the many kinds that are not read. */
bool fxb_dds_is_other_kind(const char *path);

/* A row of the table of formats. It is read by its own `peek` and `decode`, or else by a module. */
typedef struct {
    const char *name;
    const char *endings[5];
    const char *missing; /* the library that it needs, if this build lacks it */
    fxb_matcher *matches;
    fxb_reader *peek, *decode;
    fxb_record_reach *record_reach; /* optional */
    fxb_record_reader *read_record; /* optional */
    const char *module;
    bool long_header; /* profiles and previews can come before its size */
    bool vector;      /* it can be drawn at any size, and has no header apart from the whole */
    bool gives_way;   /* see fxb_picture_gives_way */
    fxb_writer *write;
    fxb_end_check *is_whole; /* for those that can be written */
} fxb_codec;

const fxb_codec *fxb_codec_of_format(fxb_format format);

/* The format that a file's first bytes show, in this build or not; or NULL. */
const fxb_codec *fxb_codec_of_bytes(fxb_bytes bytes);

/* The same, but it refuses what this build cannot read, and says what that is. */
FXB_MUST_USE fxb_status fxb_codec_find(fxb_bytes bytes, const fxb_codec **codec, fxb_error *error);

/* Decodes 8-bit samples through stb_image. `format` is for messages. */
FXB_MUST_USE fxb_status fxb_stb_decode(fxb_bytes bytes, const char *format, fxb_arena *arena,
                                       fxb_image *image, fxb_error *error);

/* Some programs leave a fourth byte that they declare unused at 0, which is not meant as transparent. */
void fxb_mend_unused_alpha(const fxb_image *image);

/* EXIF's and TIFF's numbers for how a picture is stored. From FXB_TRANSPOSED on, its rows are columns. */
enum {
    FXB_UPRIGHT = 1,
    FXB_MIRRORED,
    FXB_HALF_TURNED,
    FXB_UPSIDE_DOWN,
    FXB_TRANSPOSED,
    FXB_TURNED_LEFT,
    FXB_TRANSVERSE,
    FXB_TURNED_RIGHT
};

/* The orientation in a block of EXIF data, or FXB_UPRIGHT. */
int fxb_exif_orientation(fxb_bytes exif);

/* Turns a picture upright, or only its size if it has no pixels. An unknown orientation is upright. */
FXB_MUST_USE fxb_status fxb_orient(fxb_image *image, int orientation, fxb_arena *arena, fxb_error *error);

#endif
