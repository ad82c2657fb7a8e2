/* The table of picture formats, and telling them apart by a file's bytes or its name. */
#include "codec/codec.h"
#include "codec/png/png.h"
#include "config.h"

#include <stdio.h>
#include <strings.h>

static fxb_status write_png(fxb_output *output, const fxb_texture_file *texture, fxb_arena *scratch,
                            fxb_error *error) {
    (void)scratch;
    return fxb_png_write_texture(output, texture, error);
}

static bool is_jpeg(fxb_bytes bytes) {
    return fxb_bytes_are(bytes, 0, "\xff\xd8\xff", 3);
}

static bool is_webp(fxb_bytes bytes) {
    return fxb_bytes_are(bytes, 0, "RIFF", 4) && fxb_bytes_are(bytes, 8, "WEBP", 4);
}

static bool is_tiff(fxb_bytes bytes) {
    enum { CLASSIC = 42, BIG_TIFF = 43 };
    const bool big_endian = fxb_bytes_are(bytes, 0, "MM", 2);
    const uint64_t version = fxb_bytes_number(bytes, 2, 2, big_endian);
    return (big_endian || fxb_bytes_are(bytes, 0, "II", 2)) && (version == CLASSIC || version == BIG_TIFF);
}

static bool is_gif(fxb_bytes bytes) {
    return fxb_bytes_are(bytes, 0, "GIF87a", 6) || fxb_bytes_are(bytes, 0, "GIF89a", 6);
}

/* Those that can be written come first, in the order of fxb_format. TGA, which has no signature, is last. */
static const fxb_codec codecs[] = {
    {.name = "PNG",
     .endings = {".png"},
     .matches = fxb_png_matches,
     .peek = fxb_png_peek,
     .decode = fxb_png_decode,
     .record_reach = fxb_png_record_reach,
     .write = write_png,
     .is_whole = fxb_png_is_whole},
    {.name = "EXR",
     .endings = {".exr"},
#ifndef HAVE_OPENEXR
     .missing = "OpenEXR",
#endif
     .matches = fxb_exr_matches,
     .peek = fxb_exr_peek,
     .decode = fxb_exr_decode,
     .long_header = true,
     .write = fxb_exr_write,
     .is_whole = fxb_exr_is_whole},
    {.name = "KTX2",
     .endings = {".ktx2"},
     .matches = fxb_ktx2_matches,
     .peek = fxb_ktx2_peek,
     .decode = fxb_ktx2_decode,
     .record_reach = fxb_ktx2_record_reach,
     .write = fxb_ktx2_write,
     .is_whole = fxb_ktx2_is_whole},
    {.name = "DDS",
     .endings = {".dds"},
     .matches = fxb_dds_matches,
     .peek = fxb_dds_peek,
     .decode = fxb_dds_decode,
     .read_record = fxb_dds_read_record,
     .gives_way = true,
     .write = fxb_dds_write,
     .is_whole = fxb_dds_is_whole},
    {.name = "PSD",
     .endings = {".psd"},
     .matches = fxb_psd_matches,
     .peek = fxb_psd_peek,
     .decode = fxb_psd_decode},
    {.name = "JPEG",
     .endings = {".jpg", ".jpeg", ".jpe", ".jfif"},
#ifndef HAVE_JPEG
     .missing = "libjpeg-turbo",
#endif
     .matches = is_jpeg,
     .module = "jpeg",
     .long_header = true},
    {.name = "WebP",
     .endings = {".webp"},
#ifndef HAVE_WEBP
     .missing = "libwebp",
#endif
     .matches = is_webp,
     .module = "webp",
     .gives_way = true},
    {.name = "TIFF",
     .endings = {".tif", ".tiff"},
#ifndef HAVE_TIFF
     .missing = "libtiff",
#endif
     .matches = is_tiff,
     .module = "tiff",
     .gives_way = true},
    {.name = "GIF",
     .endings = {".gif"},
#ifndef HAVE_GIF
     .missing = "giflib",
#endif
     .matches = is_gif,
     .module = "gif",
     .gives_way = true,
     .long_header = true},
    {.name = "SVG",
     .endings = {".svg", ".svgz"},
#ifndef HAVE_SVG
     .missing = "librsvg",
#endif
     .matches = fxb_svg_matches,
     .module = "svg",
     .gives_way = true,
     .vector = true},
    {.name = "BMP",
     .endings = {".bmp"},
#ifndef HAVE_STB
     .missing = "stb_image",
#endif
     .matches = fxb_bmp_matches,
     .peek = fxb_bmp_peek,
     .decode = fxb_bmp_decode},
    {.name = "TGA",
     .endings = {".tga"},
#ifndef HAVE_STB
     .missing = "stb_image",
#endif
     .matches = fxb_tga_matches,
     .peek = fxb_tga_peek,
     .decode = fxb_tga_decode},
};

/* What no build reads, but turns up in a picture's place. The signature, if any, stands `at` bytes in. */
static const struct {
    const char *name;
    const char *endings[7];
    size_t at;
    const char *signature;
} unreadable[] = {
    {"AVIF", {".avif"}, 4, "ftypavi"},
    {"HEIC", {".heic", ".heif"}, 4, "ftyphei"},
    {"JPEG XL", {".jxl"}, 4, "JXL "},
    {"JPEG 2000", {".jp2", ".j2k", ".jpf", ".jpx"}, 4, "jP  "},
    {"JPEG XR", {".jxr", ".wdp"}, 0, "II\xbc"},
    {"GIMP's XCF", {".xcf"}, 0, "gimp xcf"},
    {"Krita", {".kra", ".krz"}, 38, "application/x-krita"},
    {"OpenRaster", {".ora"}, 38, "image/openraster"},
    {"Aseprite", {".ase", ".aseprite"}, 4, "\xe0\xa5"},
    {"Photoshop's PSB", {".psb"}, 0, NULL},
    {"Paint.NET", {".pdn"}, 0, "PDN3"},
    {"Clip Studio Paint", {".clip"}, 0, "CSFCHUNK"},
    {"Affinity", {".afphoto", ".afdesign"}, 0, NULL},
    {"Procreate", {".procreate"}, 0, NULL},
    {"Illustrator or EPS", {".ai", ".eps"}, 0, "%!PS"},
    {"KTX 1", {".ktx"}, 1, "KTX 11"},
    {"a GPU's compressed texture", {".astc", ".basis", ".pvr", ".pkm"}, 0, NULL},
    {"Radiance HDR", {".hdr", ".rgbe"}, 0, "#?RADIANCE"},
    {"PNM", {".pnm", ".pbm", ".pgm", ".ppm", ".pam", ".pfm"}, 0, NULL},
    {"ICO", {".ico", ".cur"}, 0, NULL},
    {"ICNS", {".icns"}, 0, "icns"},
    {"QOI", {".qoi"}, 0, "qoif"},
    {"PCX", {".pcx"}, 0, NULL},
    {"SGI", {".sgi", ".rgb", ".rgba"}, 0, NULL},
    {"DPX", {".dpx"}, 0, "SDPX"},
    {"XPM or XBM", {".xpm", ".xbm"}, 0, "/* XPM */"},
    {"camera raw", {".dng", ".cr2", ".cr3", ".nef", ".arw", ".raf"}, 0, NULL},
    {"a Git LFS pointer: run git lfs pull", {NULL}, 0, "version https://git-lfs"},
    {"HTML or other markup", {NULL}, 0, "<"},
};

static bool has_ending(const char *path, const char *const *endings) {
    const char *ending = strrchr(path, '.');
    while (ending && *endings && strcasecmp(ending, *endings) != 0) {
        endings++;
    }
    return ending && *endings;
}

static const fxb_codec *codec_of_path(const char *path) {
    for (int i = 0; i < FXB_COUNT(codecs); i++) {
        if (has_ending(path, codecs[i].endings)) {
            return &codecs[i];
        }
    }
    return NULL;
}

const fxb_codec *fxb_codec_of_format(fxb_format format) {
    return &codecs[format];
}

const fxb_codec *fxb_codec_of_bytes(fxb_bytes bytes) {
    for (int i = 0; i < FXB_COUNT(codecs); i++) {
        if (codecs[i].matches(bytes)) {
            return &codecs[i];
        }
    }
    return NULL;
}

static void describe_unknown(fxb_bytes bytes, fxb_error *error) {
    char guess[64] = "";
    char known[128] = "";
    for (int i = 0; i < FXB_COUNT(unreadable) && !guess[0]; i++) {
        const char *signature = unreadable[i].signature;
        if (signature && fxb_bytes_are(bytes, unreadable[i].at, signature, strlen(signature))) {
            snprintf(guess, sizeof guess, " (%s)", unreadable[i].name);
        }
    }
    for (int i = 0; i < FXB_COUNT(codecs); i++) {
        if (!codecs[i].missing) {
            snprintf(strchr(known, '\0'), sizeof known - strlen(known), "%s%s", i ? ", " : "",
                     codecs[i].name);
        }
    }
    fxb_error_set(error, "unknown picture format%s; this build reads %s",
                  bytes.size ? guess : " (the file is empty)", known);
}

static fxb_status require_library(const fxb_codec *codec, fxb_error *error) {
    return codec->missing ? FXB_REFUSE(error, "this build cannot %s %s: it was made without %s",
                                       codec->write ? "read or write" : "read", codec->name, codec->missing)
                          : FXB_OK;
}

fxb_status fxb_codec_find(fxb_bytes bytes, const fxb_codec **codec, fxb_error *error) {
    *codec = fxb_codec_of_bytes(bytes);
    if (!*codec) {
        describe_unknown(bytes, error);
        return FXB_BAD_INPUT;
    }
    return require_library(*codec, error);
}

bool fxb_picture_has_ending(const char *path) {
    const fxb_codec *found = codec_of_path(path);
    return found && !found->missing;
}

bool fxb_picture_gives_way(const char *path) {
    const fxb_codec *found = codec_of_path(path);
    return found && found->gives_way;
}

const char *fxb_picture_unreadable_kind(const char *path) {
    for (int i = 0; i < FXB_COUNT(unreadable); i++) {
        if (has_ending(path, unreadable[i].endings)) {
            return unreadable[i].name;
        }
    }
    const fxb_codec *found = codec_of_path(path);
    if (found == &codecs[FXB_FORMAT_DDS] && fxb_dds_is_other_kind(path)) {
        return "a kind of DDS";
    }
    return found && found->missing ? found->name : NULL;
}

bool fxb_format_of_path(const char *path, fxb_format *format) {
    const fxb_codec *found = codec_of_path(path);
    if (found && found->write) {
        *format = (fxb_format)(found - codecs);
    }
    return found && found->write;
}

fxb_status fxb_format_fit(fxb_format format, bool mipmaps, fxb_depth *depth, fxb_error *error) {
    FXB_TRY(require_library(&codecs[format], error));
    if (format == FXB_FORMAT_PNG && *depth > FXB_U16) {
        return FXB_REFUSE(error, "a PNG holds 8 or 16 bits; half and float need the format exr, ktx2 or dds");
    }
    if (format == FXB_FORMAT_PNG && mipmaps) {
        return FXB_REFUSE(error, "a PNG holds no mipmaps; they need the format exr, ktx2 or dds");
    }
    *depth = format == FXB_FORMAT_EXR && *depth < FXB_HALF ? FXB_HALF : *depth;
    return FXB_OK;
}
