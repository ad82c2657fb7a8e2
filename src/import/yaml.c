/* Following and setting keys by their indentation. */
#include "import/yaml.h"

#include <string.h>

static bool is_blank(const char *line) {
    return strchr("#\r\n", line[strspn(line, " \t")]) != NULL;
}

static bool is_item(const char *line) {
    return strncmp(line + strspn(line, " "), "- ", 2) == 0;
}

/* Where a line's key starts: past the dash, if it opens a list item. */
static int key_column(const char *line) {
    return (int)strspn(line, " ") + 2 * is_item(line);
}

/* The lines from `from` whose keys start at `least` or further right; `one_item` stops at the next item. */
static fxb_yaml_node block_at(const char *from, const char *limit, int least, bool one_item) {
    fxb_yaml_node block = {.body = {from, from}, .indent = least};
    for (const char *line = from; line != limit; line = fxb_sidecar_next_line(line)) {
        if (is_blank(line)) {
            continue;
        }
        const int column = key_column(line);
        if (column < least || (one_item && line != from && column == least && is_item(line))) {
            break;
        }
        block.indent = block.body.end == from ? column : block.indent;
        block.body.end = fxb_sidecar_next_line(line);
    }
    return block;
}

fxb_yaml_node fxb_yaml_child(fxb_yaml_node parent, const char *step) {
    const size_t length = strlen(step);
    for (const char *line = parent.body.at; line != parent.body.end; line = fxb_sidecar_next_line(line)) {
        if (key_column(line) != parent.indent) {
            continue;
        }
        const char *key = line + parent.indent;
        if (step[0] == '-' && is_item(line)) {
            const fxb_yaml_node item = block_at(line, parent.body.end, parent.indent, true);
            if (fxb_passage_is(fxb_yaml_child(item, "buildTarget").value, step + 1)) {
                return item;
            }
        } else if (strncmp(key, step, length) == 0 && key[length] == ':') {
            fxb_yaml_node child =
                block_at(fxb_sidecar_next_line(line), parent.body.end, parent.indent + 2, false);
            child.value = fxb_sidecar_value(key + length + 1);
            return child;
        }
    }
    return (fxb_yaml_node){0};
}

/* Follows a path as far as it goes, and counts the steps taken. */
static fxb_yaml_node descend(const fxb_sidecar *file, fxb_yaml_path path, int *taken) {
    fxb_yaml_node found = {.body = {file->text, strchr(file->text, '\0')}};
    for (*taken = 0; path.steps[*taken]; ++*taken) {
        const fxb_yaml_node child = fxb_yaml_child(found, path.steps[*taken]);
        if (!child.body.at) {
            break;
        }
        found = child;
    }
    return found;
}

fxb_yaml_node fxb_yaml_find(const fxb_sidecar *file, fxb_yaml_path path) {
    int taken = 0;
    const fxb_yaml_node found = descend(file, path, &taken);
    return path.steps[taken] ? (fxb_yaml_node){0} : found;
}

/* Adds the missing end of a path as the last lines of `parent`. */
static void add_keys(fxb_sidecar *file, fxb_yaml_node parent, const char *const *steps, const char *value) {
    fxb_text lines = {.arena = file->faults.arena};
    for (int indent = parent.indent; *steps; steps++) {
        if (**steps == '-') {
            fxb_text_printf(&lines, "%*s- serializedVersion: 3\n%*sbuildTarget: %s\n",
                            fxb_maxi(indent - 2, 0), "", indent, "", *steps + 1);
        } else {
            fxb_text_printf(&lines, "%*s%s:%s%s\n", indent, "", *steps, steps[1] ? "" : " ",
                            steps[1] ? "" : value);
            indent += 2;
        }
    }
    file->faults.failed |= lines.failed;
    fxb_sidecar_splice(file, (fxb_passage){parent.body.end, parent.body.end}, "%s",
                       lines.data ? lines.data : "");
}

void fxb_yaml_set(fxb_sidecar *file, fxb_yaml_path path, const char *value) {
    int taken = 0;
    fxb_yaml_node found = descend(file, path, &taken);
    const char *const *rest = path.steps + taken;
    const bool is_there = !*rest && found.value.at;
    if (is_there && fxb_passage_is(found.value, value)) {
        return;
    }
    int last = 0;
    while (path.steps[last + 1]) {
        last++;
    }
    fxb_sidecar_fault(file, path.steps[last], is_there ? found.value : (fxb_passage){0}, value);
    if (is_there) {
        fxb_sidecar_splice(file, found.value, "%s%s", found.value.at[-1] == ':' ? " " : "", value);
        return;
    }
    if (fxb_passage_is(found.value, "[]") || fxb_passage_is(found.value, "{}")) {
        fxb_sidecar_splice(file, found.value, "%s", "");
        found = descend(file, path, &taken);
    } else if (found.value.at != found.value.end) {
        file->refusal = "its settings are not one to a line, as Unity writes them";
    }
    add_keys(file, found, rest, value);
}

fxb_yaml_node fxb_yaml_next_item(fxb_yaml_node list, fxb_yaml_node last) {
    for (const char *line = last.body.at ? last.body.end : list.body.at; line != list.body.end;
         line = fxb_sidecar_next_line(line)) {
        if (key_column(line) == list.indent && is_item(line)) {
            return block_at(line, list.body.end, list.indent, true);
        }
    }
    return (fxb_yaml_node){0};
}
