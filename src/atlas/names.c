/* What regions' names say: which of them form animations, and which one a user means. */
#include "atlas/layouts.h"
#include "base/path.h"
#include "base/spelling.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

/* The length of a name without an ending such as .png. In "walk.02" the number is no ending. */
static size_t stem_length(const char *name) {
    const char *ending = fxb_path_ending(name);
    return ending[0] && !strpbrk(ending, DIGITS " ") ? (size_t)(ending - name) : strlen(name);
}

typedef struct {
    const char *name;
    size_t start; /* of the number that ends its stem */
    int region;
} numbered;

static bool find_number(const char *name, size_t *start) {
    size_t end = stem_length(name);
    end -= end > 0 && name[end - 1] == ')';
    for (*start = end; *start > 0 && strchr(DIGITS, name[*start - 1]);) {
        --*start;
    }
    return *start < end;
}

static int compare_series(const numbered *a, const numbered *b) {
    const int order = memcmp(a->name, b->name, a->start < b->start ? a->start : b->start);
    return order ? order : (a->start > b->start) - (a->start < b->start);
}

static int compare_frames(const void *first, const void *second) {
    const numbered *a = first;
    const numbered *b = second;
    int order = compare_series(a, b);
    order = order ? order : fxb_path_compare_natural(a->name + a->start, b->name + b->start);
    return order ? order : a->region - b->region;
}

static const char *name_series(const numbered *first, fxb_arena *arena) {
    size_t length = first->start;
    while (length > 0 && strchr(" _-./#(", first->name[length - 1])) {
        length--;
    }
    return length ? fxb_arena_printf(arena, "%.*s", (int)length, first->name) : "all";
}

fxb_status fxb_atlas_animate_numbered(fxb_arena *arena, fxb_atlas *atlas, fxb_error *error) {
    numbered *frames = FXB_NEW(arena, numbered, atlas->count);
    int *order = FXB_NEW(arena, int, atlas->count);
    FXB_TRY(frames && order ? FXB_OK : FXB_NO_MEMORY(error));
    int count = 0;
    for (int i = 0; i < atlas->count; i++) {
        frames[count] = (numbered){atlas->regions[i].name, 0, i};
        count += find_number(frames[count].name, &frames[count].start);
    }
    qsort(frames, (size_t)count, sizeof *frames, compare_frames);
    fxb_list animations = {0};
    for (int first = 0, end = 1; end <= count; end++) {
        order[end - 1] = frames[end - 1].region;
        if (end < count && compare_series(&frames[first], &frames[end]) == 0) {
            continue;
        }
        if (end - first > 1) {
            const fxb_animation animation = {name_series(&frames[first], arena), order + first, end - first};
            FXB_TRY(animation.name ? fxb_list_add(&animations, &animation, sizeof animation, arena, error)
                                   : FXB_NO_MEMORY(error));
        }
        first = end;
    }
    atlas->animations = animations.items;
    atlas->animation_count = animations.count;
    return FXB_OK;
}

/* A list of structs that each begin with their name. */
typedef struct {
    const char *what;
    const void *items;
    size_t size;
    int count;
} named_list;

static const char *name_at(named_list list, int index) {
    return *(const char *const *)((const char *)list.items + (size_t)index * list.size);
}

/* Leaves `found` at -1 if there is none. */
static fxb_status find_match(named_list list, const char *name, size_t (*length_of)(const char *), int *found,
                             fxb_error *error) {
    *found = -1;
    for (int i = 0; i < list.count; i++) {
        if (length_of(name_at(list, i)) != strlen(name) ||
            strncmp(name_at(list, i), name, strlen(name)) != 0) {
            continue;
        }
        if (*found >= 0) {
            return FXB_REFUSE(
                error, "more than one %s is called \"%.200s\"; give its place instead, such as %d or %d",
                list.what, name, *found, i);
        }
        *found = i;
    }
    return FXB_OK;
}

static fxb_status find(named_list list, const char *name, int *found, fxb_error *error) {
    FXB_TRY(find_match(list, name, strlen, found, error));
    FXB_TRY(*found < 0 ? find_match(list, name, stem_length, found, error) : FXB_OK);
    if (*found < 0 && name[0] && !name[strspn(name, DIGITS)] && strtod(name, NULL) < list.count) {
        *found = (int)strtod(name, NULL);
    }
    fxb_nearest nearest = {.word = name};
    for (int i = 0; *found < 0 && i < list.count; i++) {
        fxb_nearest_offer(&nearest, name_at(list, i));
    }
    return *found >= 0 ? FXB_OK
                       : FXB_REFUSE(error, "no %s is called \"%.200s\"; of its %d, the nearest is \"%.200s\"",
                                    list.what, name, list.count, nearest.best);
}

fxb_status fxb_atlas_find_region(const fxb_atlas *atlas, const char *name, int *region, fxb_error *error) {
    return find((named_list){"region", atlas->regions, sizeof(fxb_region), atlas->count}, name, region,
                error);
}

static fxb_status read_range(const fxb_atlas *atlas, const char *name, fxb_arena *arena,
                             fxb_animation *animation, fxb_error *error) {
    char *dash = NULL;
    const long first = strtol(name, &dash, 10);
    const long last = strtol(dash + 1, NULL, 10);
    if (first >= atlas->count || last >= atlas->count) {
        return FXB_REFUSE(error, "%.80s is outside its regions, which are 0 to %d", name, atlas->count - 1);
    }
    const int count = (int)labs(last - first) + 1;
    int *order = FXB_NEW(arena, int, count);
    for (int i = 0; order && i < count; i++) {
        order[i] = (int)first + (last < first ? -i : i);
    }
    *animation = (fxb_animation){name, order, count};
    return order ? FXB_OK : FXB_NO_MEMORY(error);
}

static bool is_range(const char *name) {
    const char *dash = name + strspn(name, DIGITS);
    return dash > name && dash[0] == '-' && dash[1] && !dash[1 + strspn(dash + 1, DIGITS)];
}

fxb_status fxb_atlas_find_animation(const fxb_atlas *atlas, const char *name, fxb_arena *arena,
                                    fxb_animation *animation, fxb_error *error) {
    if (is_range(name)) {
        return read_range(atlas, name, arena, animation, error);
    }
    const named_list list = {"animation", atlas->animations, sizeof(fxb_animation), atlas->animation_count};
    int found = 0;
    FXB_TRY(list.count ? find(list, name, &found, error)
                       : FXB_REFUSE(error, "it has no animation: no tags, and no numbered frames"));
    *animation = atlas->animations[found];
    return FXB_OK;
}
