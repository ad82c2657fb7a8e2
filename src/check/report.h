/* What the checks of a texture have found. */
#ifndef FXBAKE_CHECK_REPORT_H
#define FXBAKE_CHECK_REPORT_H

#include "base/list.h"
#include "base/maths.h"

typedef struct {
    const char *path;    /* NULL in memory */
    const char *texture; /* its name in the preset; for a packed file, that of the channel's source */
    char channel;        /* 'r', 'g', 'b' or 'a' in a packed file, else 0 */
    int level;           /* the mip level; 0 for the texture itself */
    const char *name;
    bool unmeasured;     /* it has no figure, and neither passes nor fails */
    float figure, limit; /* it passes if the figure is no greater */
    const char *meaning; /* of the figure, what exactly is wrong, or why there is no figure */
    fxb_list regions;    /* int: those of an atlas that fail it */
} fxb_check;

FXB_INLINE bool fxb_check_failed(const fxb_check *check) {
    return !check->unmeasured && !(check->figure <= check->limit);
}

/* Its name, figure, limit and meaning, in one line. */
fxb_error fxb_check_describe(const fxb_check *check);

enum { FXB_PACE_POINTS = 256 };

typedef struct {
    fxb_list checks; /* fxb_check */
    int failed;
    const char *warning; /* about the input's shape, or NULL */
    /* The share gone as progress runs from 0 to 1, in the dissolve or cell that keeps time worst. */
    bool has_pace;
    float pace_error;
    float pace[FXB_PACE_POINTS];
} fxb_report;

#endif
