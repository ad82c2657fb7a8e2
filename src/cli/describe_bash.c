/* Completion for bash: commands, flags, their words, built-in presets, and otherwise file names. */
#include "cli/describe.h"

#include <string.h>

static void append_flags(fxb_text *text, const fxb_flag_table *table, bool with_words) {
    for (const fxb_flag_section *section = table->sections; section < table->sections + table->count;
         section++) {
        for (const fxb_param *param = section->group->params;
             param < section->group->params + section->group->count; param++) {
            const char *words = param->kind == FXB_PARAM_CURVE ? FXB_CURVE_WORDS : param->words;
            if (fxb_flag_find(table, param->name).section != section) {
                continue;
            }
            if (!with_words) {
                fxb_text_printf(text, " %s", fxb_flag_name_of(param->name).text);
            } else if (words && !fxb_flag_is_switch(param)) {
                fxb_text_printf(text, "        %s) words='", fxb_flag_name_of(param->name).text);
                for (fxb_word word = {.rest = words}; fxb_word_next(&word);) {
                    fxb_text_printf(text, "%s%s", word.place > 1 ? " " : "", word.text);
                }
                fxb_text_printf(text, "' ;;\n");
            }
        }
    }
}

static void append_case(fxb_text *text, const fxb_command *command) {
    fxb_flag_table table;
    fxb_flag_table_fill(command, &table);
    fxb_text_printf(text, "    %s)\n        flags='", command ? command->name : "*");
    append_flags(text, &table, false);
    fxb_text_printf(text, "'\n        case $previous in\n");
    append_flags(text, &table, true);
    if (!command) {
        fxb_text_printf(text, "        *) words='");
        for (const fxb_command *const *other = fxb_commands; *other; other++) {
            fxb_text_printf(text, "%s%s", other == fxb_commands ? "" : " ", (*other)->name);
        }
        fxb_text_printf(text, "' ;;\n");
    } else if (strncmp(command->usage, "PRESET", strlen("PRESET")) == 0 ||
               strcmp(command->name, "init") == 0) {
        fxb_text_printf(text, "        %s) words=$(\"$1\" init 2>/dev/null | cut -d ' ' -f 1) files=yes ;;\n",
                        command->name);
    }
    fxb_text_printf(text, "        esac\n        ;;\n");
}

void fxb_describe_bash(fxb_text *text) {
    fxb_text_printf(text, "# bash completion for fxbake, from `fxbake init --describe bash`.\n"
                          "_fxbake() {\n"
                          "    local current=$2 previous=$3 command= flags= words= files= word\n"
                          "    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
                          "        [[ $word == [a-z]* && $word != auto && $word != baseline && $word != avx* "
                          "]] && command=$word && break\n"
                          "    done\n"
                          "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}\n"
                          "    case $command in\n");
    for (const fxb_command *const *command = fxb_commands; *command; command++) {
        append_case(text, *command);
    }
    append_case(text, NULL);
    fxb_text_printf(text, "    esac\n"
                          "    [[ $current == -* ]] && words=$flags files=\n"
                          "    mapfile -t COMPREPLY < <(compgen -W \"$words\" ${files:+-f} -- \"$current\")\n"
                          "}\n"
                          "complete -o default -o filenames -F _fxbake fxbake\n");
}
