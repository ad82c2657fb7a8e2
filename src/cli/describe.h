/* What is generated from the parameter tables. tests/tools/generate.py keeps the committed copies current. */
#ifndef FXBAKE_CLI_DESCRIBE_H
#define FXBAKE_CLI_DESCRIBE_H

#include "cli/flags.h"

/* Each appends to `text`, and marks it as failed if memory runs out. */

/* The JSON Schema of a preset. */
void fxb_describe_schema(fxb_text *text);

void fxb_describe_bash(fxb_text *text);

/* The reference in fxbake(1), as roff. */
void fxb_describe_commands(fxb_text *text);

/* The reference in fxbake-preset(5), as roff. */
void fxb_describe_keys(fxb_text *text);

#endif
