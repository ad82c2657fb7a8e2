/* The one validating reader of single values, for presets, flags and defaults alike. */
#ifndef FXBAKE_PARAMS_VALUE_H
#define FXBAKE_PARAMS_VALUE_H

#include "params/params.h"

/* Whether text from a command line is a JSON list for this parameter, rather than a plain value. */
bool fxb_param_text_is_json(const fxb_param *param, const char *text);

/* Reads any kind but groups and lists of them. */
FXB_MUST_USE fxb_status fxb_param_read_value(const fxb_param *param, const cJSON *value,
                                             const fxb_param_context *context, void *field, fxb_error *error);

#endif
