/* Godot 4's NAME.import. The editor adds the uid and every other key when it first sees the texture. */
#include "import/sidecar.h"

#include <string.h>

/* The lines under a heading, up to the last one that is not blank. */
static fxb_passage find_section(const fxb_sidecar *file, const char *heading) {
    fxb_passage section = {0};
    for (const char *line = file->text; *line; line = fxb_sidecar_next_line(line)) {
        if (!section.at && fxb_passage_is(fxb_sidecar_value(line), heading)) {
            section.at = section.end = fxb_sidecar_next_line(line);
        } else if (section.at && line[0] == '[') {
            break;
        } else if (section.at && line[0] != '\r' && line[0] != '\n') {
            section.end = fxb_sidecar_next_line(line);
        }
    }
    return section;
}

/* Of two equal keys, Godot takes the last. */
static fxb_passage find_value(fxb_passage section, const char *key) {
    fxb_passage value = {0};
    for (const char *line = section.at; line != section.end; line = fxb_sidecar_next_line(line)) {
        if (fxb_begins_with(line, key)) {
            const char *sign = line + strlen(key) + strspn(line + strlen(key), " \t");
            value = *sign == '=' ? fxb_sidecar_value(sign + 1) : value;
        }
    }
    return value;
}

static void set(fxb_sidecar *file, const char *heading, const char *key, const char *value) {
    const fxb_passage section = find_section(file, heading);
    const fxb_passage old = find_value(section, key);
    if (fxb_passage_is(old, value)) {
        return;
    }
    fxb_sidecar_fault(file, key, old, value);
    if (old.at) {
        fxb_sidecar_splice(file, old, "%s", value);
    } else if (section.at) {
        fxb_sidecar_splice(file, (fxb_passage){section.end, section.end}, "%s=%s\n", key, value);
    } else {
        const char *end = strchr(file->text, '\0');
        const char *gap = *file->text ? "\n" : "";
        fxb_sidecar_splice(file, (fxb_passage){end, end}, "%s%s\n\n%s=%s\n", gap, heading, key, value);
    }
}

/* For a key whose default is right, and that older editors do not know. */
static void reset(fxb_sidecar *file, const char *key, const char *value) {
    if (find_value(find_section(file, "[params]"), key).at) {
        set(file, "[params]", key, value);
    }
}

void fxb_godot_merge(fxb_sidecar *file, const fxb_import_settings *settings) {
    file->eight_bits = settings->format == FXB_FORMAT_PNG;
    const fxb_passage importer = find_value(find_section(file, "[remap]"), "importer");
    if (!importer.at) {
        set(file, "[remap]", "importer", "\"texture\"");
        set(file, "[remap]", "type", "\"CompressedTexture2D\"");
    } else if (!fxb_passage_is(importer, "texture")) {
        file->other_importer = true;
        return;
    }
    /* Mode 3, uncompressed in video memory, loses no more than mode 0. */
    if (!fxb_passage_is(find_value(find_section(file, "[params]"), "compress/mode"), "3")) {
        set(file, "[params]", "compress/mode", "0");
    }
    set(file, "[params]", "compress/normal_map", "2");
    set(file, "[params]", "mipmaps/generate", settings->mipmaps ? "true" : "false");
    set(file, "[params]", "roughness/mode", "1");
    set(file, "[params]", "process/fix_alpha_border", settings->color ? "true" : "false");
    set(file, "[params]", "process/premult_alpha", "false");
    set(file, "[params]", "process/hdr_as_srgb", "false");
    set(file, "[params]", "process/size_limit", "0");
    reset(file, "process/normal_map_invert_y", "false");
    reset(file, "process/channel_remap/red", "0");
    reset(file, "process/channel_remap/green", "1");
    reset(file, "process/channel_remap/blue", "2");
    reset(file, "process/channel_remap/alpha", "3");
    /* Left at 1, the first use in a 3D scene would switch on lossy compression. */
    set(file, "[params]", "detect_3d/compress_to", "0");
}
