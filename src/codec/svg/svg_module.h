/* What the sources of the SVG module share. */
#ifndef FXBAKE_CODEC_SVG_SVG_MODULE_H
#define FXBAKE_CODEC_SVG_SVG_MODULE_H

#include "codec/module.h"

/* A library's reason may quote the file, so only its first line is kept, in printable ASCII. */
FXB_MUST_USE FXB_INLINE fxb_status fxb_svg_damaged(const char *reason, fxb_error *error) {
    char plain[256] = "";
    for (size_t i = 0; i < sizeof plain - 1 && reason[i] && reason[i] != '\n'; i++) {
        plain[i] = (char)(reason[i] >= ' ' && reason[i] <= '~' ? reason[i] : '?');
    }
    return FXB_REFUSE(error, "the SVG is truncated or damaged: %s", plain);
}

/* Refuses a drawing that needs another file, or that is far larger written out in full than it is stored. */
FXB_MUST_USE fxb_status fxb_svg_check(fxb_bytes text, fxb_error *error);

#endif
