/* Completion for bash: commands, flags, their words, built-in presets, and otherwise file names. */
#include "cli/describe.h"

#include <string.h>

static bool takes_group(const fxb_command *command, const fxb_param_group *group) {
    fxb_flag_table table;
    fxb_flag_table_fill(command, &table);
    for (int i = 0; i < table.count; i++) {
        if (table.sections[i].group == group) {
            return true;
        }
    }
    return false;
}

static void append_group(fxb_text *text, const fxb_param_group *group) {
    fxb_text_printf(text, ")\n        flags+='");
    for (int i = 0; i < group->count; i++) {
        fxb_text_printf(text, " %s", fxb_flag_name_of(group->params[i].name).text);
    }
    fxb_text_printf(text, "'\n");
    for (const fxb_param *param = group->params; param < group->params + group->count; param++) {
        const char *words = param->kind == FXB_PARAM_CURVE ? FXB_CURVE_WORDS : param->words;
        if (words && !fxb_flag_is_switch(param)) {
            fxb_text_printf(text, "        [[ $previous == %s ]] && words+='",
                            fxb_flag_name_of(param->name).text);
            for (fxb_word word = {.rest = words}; fxb_word_next(&word);) {
                fxb_text_printf(text, " %s", word.text);
            }
            fxb_text_printf(text, "'\n");
        }
    }
    fxb_text_printf(text, "        ;;&\n");
}

/* One case for each group that this command is the first to take, naming all that take it. */
static void append_cases(fxb_text *text, const fxb_command *command) {
    fxb_flag_table table;
    fxb_flag_table_fill(command, &table);
    for (const fxb_flag_section *section = table.sections; section < table.sections + table.count;
         section++) {
        const fxb_command *const *taker = fxb_commands;
        while (!takes_group(*taker, section->group)) {
            taker++;
        }
        if (*taker == command && section->kind != FXB_FLAGS_GLOBAL) {
            fxb_text_printf(text, "    %s", command->name);
            while (*++taker) {
                if (takes_group(*taker, section->group)) {
                    fxb_text_printf(text, "|%s", (*taker)->name);
                }
            }
            append_group(text, section->group);
        }
    }
}

void fxb_describe_bash(fxb_text *text) {
    fxb_text_printf(text, "# bash completion for fxbake, from `fxbake init --describe bash`.\n"
                          "_fxbake() {\n"
                          "    local current=$2 previous=$3 command= flags= words= files= word\n"
                          "    local commands='");
    for (const fxb_command *const *command = fxb_commands; *command; command++) {
        fxb_text_printf(text, " %s", (*command)->name);
    }
    fxb_text_printf(text, " '\n"
                          "    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
                          "        [[ $commands == *\" $word \"* ]] && command=$word && break\n"
                          "    done\n"
                          "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}\n"
                          "    case $command in\n");
    for (const fxb_command *const *command = fxb_commands; *command; command++) {
        append_cases(text, *command);
    }
    fxb_text_printf(text, "    *");
    append_group(text, &fxb_global_flags_group);
    fxb_text_printf(text, "    '') words=${words:-$commands} ;;\n    init");
    for (const fxb_command *const *command = fxb_commands; *command; command++) {
        if (fxb_begins_with((*command)->usage, "PRESET")) {
            fxb_text_printf(text, "|%s", (*command)->name);
        }
    }
    fxb_text_printf(
        text, ")\n"
              "        [[ $previous == \"$command\" ]] && words=$(\"$1\" init | cut -d ' ' -f 1) files=yes\n"
              "        ;;\n"
              "    esac\n"
              "    [[ $current == -* ]] && words=$flags files=\n"
              "    mapfile -t COMPREPLY < <(compgen -W \"$words\" ${files:+-f} -- \"$current\")\n"
              "}\n"
              "complete -o default -o filenames -F _fxbake fxbake\n");
}
