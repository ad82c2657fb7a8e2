/* Editing, in place, the block style of YAML that Unity writes. */
#ifndef FXBAKE_IMPORT_YAML_H
#define FXBAKE_IMPORT_YAML_H

#include "import/sidecar.h"

/* A key's path has up to four steps. A step that starts with '-' is the list item for that platform. */
typedef struct {
    const char *steps[5];
} fxb_yaml_path;

typedef struct {
    fxb_passage value; /* on the key's own line */
    fxb_passage body;  /* the lines under it */
    int indent;        /* of the keys in the body */
} fxb_yaml_node;

/* These three give a zeroed node if there is none. */
fxb_yaml_node fxb_yaml_find(const fxb_sidecar *file, fxb_yaml_path path);
fxb_yaml_node fxb_yaml_child(fxb_yaml_node parent, const char *step);
/* The item of a list that follows `last`, or its first if that is zeroed. */
fxb_yaml_node fxb_yaml_next_item(fxb_yaml_node list, fxb_yaml_node last);

/* Sets a value, adding any missing keys on the way, and notes the fault if it was another. */
void fxb_yaml_set(fxb_sidecar *file, fxb_yaml_path path, const char *value);

#endif
