/*
 * Parameter tables. One X-macro list for each group of settings gives its struct and its descriptors;
 * preset loading, flags, help, the schema, the manual and the up-to-date hash all loop over those.
 *
 *   #define FXB_GLOW_PARAMS(X, S) \
 *       X(S, FLOAT, radius, "auto", .min = 1, .max = 64, .words = "auto=0", .help = "Reach in pixels.") \
 *       X(S, GROUP(fxb_wind_params), wind, NULL, .help = "Drift of the glow.")
 *   FXB_DECLARE_PARAMS(fxb_glow_params, FXB_GLOW_PARAMS);                   in the header
 *   FXB_DEFINE_PARAMS(fxb_glow_params, FXB_GLOW_PARAMS, .finish = check);   in one source file
 *
 * The fourth column is the default, written as on a command line. NULL leaves the field zeroed.
 */
#ifndef FXBAKE_PARAMS_PARAMS_H
#define FXBAKE_PARAMS_PARAMS_H

#include "base/curve.h"
#include "base/json.h"
#include "base/list.h"
#include "base/spelling.h"
#include "base/text.h"

typedef enum {
    FXB_PARAM_BOOL,
    FXB_PARAM_INT,     /* min..max, or one of `words` */
    FXB_PARAM_FLOAT,   /* the same */
    FXB_PARAM_CHOICE,  /* one of `words` */
    FXB_PARAM_TEXT,    /* taken as it is */
    FXB_PARAM_PATH,    /* joined to the preset's folder */
    FXB_PARAM_PATHS,   /* one or a list */
    FXB_PARAM_FILE,    /* a picture that the job reads */
    FXB_PARAM_FILES,   /* one or a list; "a.png,b.png" on a command line */
    FXB_PARAM_SOURCE,  /* a texture's name, one of `words`, or a picture */
    FXB_PARAM_SIZE,    /* 512, "100x60" or [100, 60], each min..max */
    FXB_PARAM_VEC2,    /* [x, y] or "x,y", each min..max; one number stands for all */
    FXB_PARAM_VEC3,    /* the same with z */
    FXB_PARAM_COLOR,   /* "#rgb", "#rrggbb", "#rrggbbaa", a basic name, or 3 or 4 numbers in 0..1; sRGB */
    FXB_PARAM_NUMBERS, /* a list, each min..max */
    FXB_PARAM_POINTS,  /* [x, y] or a list of them, each min..max */
    FXB_PARAM_CURVE,   /* one of FXB_CURVE_WORDS, a power, or key points */
    FXB_PARAM_OBJECT,  /* any object, kept as JSON */
    FXB_PARAM_GROUP,   /* an object; `false` and `true` stand for its `enabled` key, if it has one */
    FXB_PARAM_LIST     /* up to `max` objects */
} fxb_param_kind;

/* The alpha of a COLOR that was given as the one word in its `words`. */
#define FXB_COLOR_IS_WORD (-1.0f)

#define FXB_COLOR_WORDS "transparent=0|black=0xff|white=0xffffffff|grey=0x808080ff|gray=0x808080ff"

/* The range of a curve that is given as a power. */
#define FXB_LEAST_POWER 0.01
#define FXB_MOST_POWER 100

typedef struct {
    float r, g, b, a;
} fxb_color;

typedef enum { FXB_SOURCE_NONE, FXB_SOURCE_PICTURE, FXB_SOURCE_TEXTURE, FXB_SOURCE_WORD } fxb_source_kind;

/* Something that a job reads. It loads as a picture or a word; the preset then finds the textures. */
typedef struct {
    fxb_source_kind kind;
    const char *name; /* as the user wrote it */
    const char *path; /* where the picture would be */
    int index;        /* the word's value, or the place among the preset's textures or pictures */
    bool per_input;   /* its name has {input} or {folder} in it */
} fxb_source;

enum {
    FXB_PARAM_REQUIRED = 1,
    FXB_PARAM_NOT_IN_OUTPUT = 2, /* changes no baked byte, so the up-to-date hash leaves it out */
    FXB_PARAM_OPEN_HEIGHT = 4,   /* a SIZE given as one number gets a height of 0 */
    FXB_PARAM_PROSE = 8,         /* a TEXT that may be empty, or have several lines */
    FXB_PARAM_MESHES_ONLY = 16,
    FXB_PARAM_PICTURES_ONLY = 32,
    FXB_PARAM_FOREMOST = 64, /* tune shows it first, as it does an effect's fxb_setting */
};

typedef struct {
    const char *name;
    fxb_param_kind kind;
    unsigned flags;
    size_t offset;
    const char *fallback;
    double min, max;
    const char *words; /* "low|high" or "up=90|down=270"; a word without a value stands for its place */
    const char
        *idle; /* when it does nothing: "kind=white octaves=1 size" if either key is so, or size is set */
    const char *help;
    const struct fxb_param_group *group;
} fxb_param;

typedef struct fxb_param_group {
    const fxb_param *params;
    int count;
    size_t size;
    /* Optional: rules that span fields, and defaults that depend on other fields. */
    fxb_status (*finish)(void *values, fxb_arena *arena, fxb_error *error);
} fxb_param_group;

/* Puts the files that they stand for in place of the folders and patterns in a FILES list. */
typedef struct {
    fxb_status (*expand)(void *user, fxb_list *sources);
    void *user;
} fxb_file_finder;

/* What {input} and {folder} stand for in a path. Without a name, they stay as they are. */
typedef struct {
    const char *name, *folder;
    bool used; /* set when a path has either */
} fxb_placeholders;

typedef struct {
    const char *const
        *folders; /* what a path is relative to, by its node's `valueint`; NULL: the working one */
    fxb_arena *arena;
    const char *const *other_keys;  /* NULL-ended keys of this object that the caller reads itself */
    fxb_file_finder finder;         /* optional */
    fxb_placeholders *placeholders; /* optional */
} fxb_param_context;

/*
 * Fills `values` from a JSON object (NULL for all defaults), refusing unknown and doubled keys. `where`
 * is the object's path, for messages. A cJSON_Raw node holds text from the command line: it is read as
 * its key's kind requires, and a path in it is relative to the working folder.
 */
FXB_MUST_USE fxb_status fxb_params_load(const fxb_param_group *group, const cJSON *object, const char *where,
                                        const fxb_param_context *context, void *values, fxb_error *error);

/* The same, for an object whose keys have been checked: it ignores those that are not the group's. */
FXB_MUST_USE fxb_status fxb_params_fill(const fxb_param_group *group, const cJSON *object, const char *where,
                                        const fxb_param_context *context, void *values, fxb_error *error);

/* Loads one value, of any kind, into `field`. */
FXB_MUST_USE fxb_status fxb_param_load(const fxb_param *param, const cJSON *value, const char *where,
                                       const fxb_param_context *context, void *field, fxb_error *error);

const fxb_param *fxb_params_find(const fxb_param_group *group, const char *name);

/* Appends why a parameter does nothing beside the other `values` of its group, as in "shape is linear". */
FXB_MUST_USE fxb_status fxb_param_explain_idle(const fxb_param_group *group, const fxb_param *param,
                                               const void *values, fxb_text *reason, fxb_error *error);

/* Offers every key of a group to a search for the nearest. */
void fxb_params_offer(const fxb_param_group *group, fxb_nearest *nearest);

/* Calls `visit` for every field, in table order: for a group or list first itself, then its members. */
typedef fxb_status (*fxb_param_visitor)(const fxb_param *param, void *field, void *user);
FXB_MUST_USE fxb_status fxb_params_visit(const fxb_param_group *group, void *values, fxb_param_visitor visit,
                                         void *user);

/* The sources (fxb_source) in a field: none unless it is a FILE, FILES or SOURCE. */
fxb_list fxb_param_sources(const fxb_param *param, void *field);

/* A cursor over a `words` string. Start it as {.rest = words}. */
typedef struct {
    const char *rest;
    char text[32];
    double value;
    int place; /* words read so far */
} fxb_word;

bool fxb_word_next(fxb_word *word);

/* The first word that stands for `value`; its text is empty if there is none. */
fxb_word fxb_word_of(const char *words, double value);

/* clang-format off */
#define FXB_FIELD_BOOL bool
#define FXB_FIELD_INT int
#define FXB_FIELD_FLOAT float
#define FXB_FIELD_CHOICE int
#define FXB_FIELD_TEXT const char *
#define FXB_FIELD_PATH const char *
#define FXB_FIELD_PATHS fxb_list   /* of const char * */
#define FXB_FIELD_FILE fxb_source
#define FXB_FIELD_FILES fxb_list   /* of fxb_source */
#define FXB_FIELD_SOURCE fxb_source
#define FXB_FIELD_SIZE fxb_size
#define FXB_FIELD_VEC2 fxb_vec2
#define FXB_FIELD_VEC3 fxb_vec3
#define FXB_FIELD_COLOR fxb_color
#define FXB_FIELD_NUMBERS fxb_list /* of float */
#define FXB_FIELD_POINTS fxb_list  /* of fxb_vec2 */
#define FXB_FIELD_CURVE fxb_curve
#define FXB_FIELD_OBJECT const cJSON *
#define FXB_FIELD_GROUP(type) type
#define FXB_FIELD_LIST(type) fxb_list
#define FXB_PARAM_GROUP(type) FXB_PARAM_GROUP
#define FXB_PARAM_LIST(type) FXB_PARAM_LIST

/* The table of a kind's members. */
#define FXB_MEMBERS_BOOL NULL
#define FXB_MEMBERS_INT NULL
#define FXB_MEMBERS_FLOAT NULL
#define FXB_MEMBERS_CHOICE NULL
#define FXB_MEMBERS_TEXT NULL
#define FXB_MEMBERS_PATH NULL
#define FXB_MEMBERS_PATHS NULL
#define FXB_MEMBERS_FILE NULL
#define FXB_MEMBERS_FILES NULL
#define FXB_MEMBERS_SOURCE NULL
#define FXB_MEMBERS_SIZE NULL
#define FXB_MEMBERS_VEC2 NULL
#define FXB_MEMBERS_VEC3 NULL
#define FXB_MEMBERS_COLOR NULL
#define FXB_MEMBERS_NUMBERS NULL
#define FXB_MEMBERS_POINTS NULL
#define FXB_MEMBERS_CURVE NULL
#define FXB_MEMBERS_OBJECT NULL
#define FXB_MEMBERS_GROUP(type) &type##_group
#define FXB_MEMBERS_LIST(type) &type##_group

#define FXB_PARAM_AS_FIELD(S, type, key, ...) FXB_FIELD_##type key;
#define FXB_PARAM_AS_ROW(S, type, key, text, ...) \
    {.name = #key, .offset = offsetof(S, key), .fallback = (text), .kind = FXB_PARAM_##type, \
     .group = FXB_MEMBERS_##type, __VA_ARGS__},

#define FXB_DECLARE_PARAMS(S, LIST) \
    typedef struct { LIST(FXB_PARAM_AS_FIELD, S) } S; /* NOLINT(bugprone-macro-parentheses): a type's name */ \
    extern const fxb_param_group S##_group

/* The last argument is `.finish = function` or `.finish = NULL`. */
#define FXB_DEFINE_PARAMS(S, LIST, ...) \
    static const fxb_param S##_rows[] = {LIST(FXB_PARAM_AS_ROW, S)}; \
    const fxb_param_group S##_group = {.params = S##_rows, .count = FXB_COUNT(S##_rows), .size = sizeof(S), __VA_ARGS__}
/* clang-format on */

#endif
