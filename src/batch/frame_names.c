/* The names of a render's files, which a sequence numbers. */
#include "base/path.h"
#include "batch/frame_writer.h"
#include <stdlib.h>
#include <string.h>

/* Where a file's name has its frame number. */
typedef struct {
    const char *start, *end; /* NULL if it has none */
    int digits;
} number_place;

static number_place find_number(const char *path) {
    number_place last = {0};
    for (const char *at = strchr(fxb_path_name(path), '%'); at; at = strchr(at + 1, '%')) {
        const size_t length = strspn(at + 1, "0123456789");
        const char *letter = at + 1 + length;
        /* In "100%done.png" the d begins a word. */
        if (*letter == 'd' && length <= 2 && (length > 0 || letter[1] < 'a' || letter[1] > 'z')) {
            last = (number_place){at, letter + 1, (int)strtol(at + 1, NULL, 10)};
        }
    }
    return last;
}

bool fxb_frames_is_pattern(const char *path) {
    return find_number(path).start != NULL;
}

const char *fxb_frames_path(const fxb_frame_writer *writer, const char *path, int frame, fxb_arena *arena) {
    if (writer->layout != FXB_LAYOUT_SEQUENCE) {
        return path;
    }
    const number_place place = find_number(path);
    return fxb_arena_printf(arena, "%.*s%0*d%s", (int)(place.start - path), path, place.digits, frame,
                            place.end);
}

fxb_status fxb_frames_list(const fxb_frame_writer *writer, fxb_arena *arena, fxb_list *claims,
                           fxb_error *error) {
    const bool sequence = writer->layout == FXB_LAYOUT_SEQUENCE;
    *claims = (fxb_list){0};
    for (int picture = 0; picture < FXB_FRAME_PICTURES; picture++) {
        for (int frame = 0; writer->paths[picture] && frame < (sequence ? writer->frames : 1); frame++) {
            const fxb_claim claim = {fxb_frames_path(writer, writer->paths[picture], frame, arena),
                                     picture == FXB_FRAME_COLOR && !sequence, .maker = writer->maker};
            FXB_TRY(claim.path ? fxb_list_add(claims, &claim, sizeof claim, arena, error)
                               : FXB_NO_MEMORY(error));
        }
    }
    return FXB_OK;
}

static fxb_status trim_sequence(const fxb_frame_writer *writer, const char *pattern, const fxb_plan *plan,
                                fxb_arena *arena, fxb_error *error) {
    const size_t before_number = (size_t)(find_number(pattern).start - fxb_path_name(pattern));
    const char *folder = fxb_path_folder(pattern, arena);
    fxb_list names;
    FXB_TRY(folder ? fxb_folder_list(folder, arena, &names, error) : FXB_NO_MEMORY(error));
    for (int i = 0; i < names.count; i++) {
        const char *name = ((const char **)names.items)[i];
        const long frame = strlen(name) > before_number ? strtol(name + before_number, NULL, 10) : 0;
        if (frame >= writer->frames && frame < FXB_MAX_FRAMES) {
            const fxb_claim claim = {fxb_frames_path(writer, pattern, (int)frame, arena),
                                     .maker = writer->maker};
            FXB_TRY(claim.path ? fxb_claim_remove(plan, &claim, error) : FXB_NO_MEMORY(error));
        }
    }
    return FXB_OK;
}

fxb_status fxb_frames_trim(const fxb_frame_writer *writer, const fxb_plan *plan, fxb_arena *arena,
                           fxb_error *error) {
    for (int picture = 0; writer->layout == FXB_LAYOUT_SEQUENCE && picture < FXB_FRAME_PICTURES; picture++) {
        FXB_TRY(writer->paths[picture] ? trim_sequence(writer, writer->paths[picture], plan, arena, error)
                                       : FXB_OK);
    }
    return FXB_OK;
}
