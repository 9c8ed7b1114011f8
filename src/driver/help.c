/* The table of options in three forms: --help, the manual page, and completion for bash. */
#include "private.h"

#define EACH_ROW(row) for (const Option *row = option_table; (row)->name || (row)->help; (row)++)
#define EACH_CODE_ROW(row, target) \
    for (const CodeFeature *row = NULL; ((row) = feature_next_code(&(target)->options, row));)

static const char *gap_after(const Option *option) {
    return option->shape == SEPARATE ? " " : "";
}

void help_write_text(Buffer *out, const Target *target) {
    buffer_string(out, "Usage: lrcc [OPTION]... FILE...\n"
                       "Compile C, and link it into a program. The FILE - is standard input, and\n"
                       "@FILE stands for the arguments that FILE holds.\n");
    EACH_ROW (option) {
        if (!option->name) {
            buffer_printf(out, "\n%s:\n", option->help);
        } else if (option->help) {
            int width = 26 - (int)(strlen(option->name) + strlen(gap_after(option)));
            buffer_printf(out, "  %s%s%-*s %s\n", option->name, gap_after(option), MAX(width, 0),
                          option->operand, option->help);
        }
    }
    buffer_string(out, "\nOptions that the attributes optimize and target also take:\n");
    EACH_CODE_ROW (row, target)
        buffer_printf(out, "  %-26s %s\n", row->on, row->reason);
    buffer_string(out, "\ngcc's options that only tune or warn are accepted.\n");
}

static const char manual_start[] =
    ".TH LRCC 1 \"\" \"lrcc " LRCC_VERSION "\"\n"
    ".SH NAME\n"
    "lrcc \\- a C compiler for Linux on x86\\-64 and AArch64\n"
    ".SH SYNOPSIS\n"
    "\\fBlrcc\\fR [\\fIOPTION\\fR]... \\fIFILE\\fR...\n"
    ".br\n"
    "\\fBlrcc \\-\\-run\\fR [\\fIOPTION\\fR]... \\fIFILE\\fR... [\\fB\\-\\-\\fR "
    "\\fIARGUMENT\\fR...]\n"
    ".SH DESCRIPTION\n"
    "lrcc compiles C, and links it into a program, by default \\fIa.out\\fR.\n"
    "A FILE is C (.c, or \\- for standard input), preprocessed C (.i), assembler text (.s, .S),\n"
    "or an object or library for the linker.\n"
    "@FILE stands for the arguments that FILE holds.\n"
    ".PP\n"
    "gcc's options mean what they mean there.\n"
    "Those that only tune or warn are accepted, though not listed here.\n"
    "One that would change a program's behaviour is obeyed or refused.\n"
    ".SH OPTIONS\n";

static const char manual_end[] =
    ".SH EXIT STATUS\n"
    "0, or 1 after any error. 4 is a fault in lrcc itself.\n"
    "Under \\fB\\-\\-run\\fR, the status of the program.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.BR CPATH \", \" C_INCLUDE_PATH \", \" LIBRARY_PATH\n"
    "More folders for \\fB\\-I\\fR, \\fB\\-isystem\\fR and \\fB\\-L\\fR, separated by colons.\n"
    ".TP\n.B SOURCE_DATE_EPOCH\n"
    "The time that __DATE__ and __TIME__ give, in seconds since 1970.\n"
    ".TP\n.B TMPDIR\n"
    "The folder for temporary files.\n"
    ".SH SEE ALSO\n"
    ".BR as \"(1), \" ld (1)\n";

/* In roff, \& keeps a first character from starting a request, and \- is a minus sign. */
static void write_roff(Buffer *out, const char *lead, const char *text, const char *tail) {
    buffer_printf(out, "%s\\&", lead);
    write_escaped(out, text, "\\-");
    buffer_string(out, tail);
}

void help_write_manual(Buffer *out, const Target *target) {
    buffer_string(out, manual_start);
    EACH_ROW (option) {
        if (!option->name) {
            write_roff(out, ".SS ", option->help, "\n");
        } else if (option->help) {
            write_roff(out, ".TP\n\\fB", option->name, gap_after(option));
            write_roff(out, "\\fI", option->operand, "\\fR\n");
            write_roff(out, "", option->help, ".\n");
        }
    }
    buffer_string(out, ".SS Options that the attributes optimize and target also take\n");
    EACH_CODE_ROW (row, target) {
        write_roff(out, ".TP\n\\fB", row->on, "\\fR\n");
        write_roff(out, "", row->reason, ".\n");
    }
    buffer_string(out, manual_end);
}

/* With no reply, bash goes on to complete the name of a file. */
static const char completion_end[] =
    "    )\n"
    "    local word=$2 previous=$3\n"
    "    COMPREPLY=()\n"
    "    if [[ $word == -* ]]; then\n"
    "        mapfile -t COMPREPLY < <(compgen -W \"${options[*]}\" -- \"$word\")\n"
    "        [[ ${COMPREPLY[*]} != *[=,] ]] || compopt -o nospace\n"
    "    elif [[ \" ${folder_options[*]} \" == *\" $previous \"* ]]; then\n"
    "        compopt +o default -o dirnames\n"
    "    fi\n"
    "}\n"
    "complete -o default -F _lrcc lrcc\n";

void help_write_completion(Buffer *out, const Target *target) {
    buffer_string(out, "# shellcheck shell=bash\n_lrcc() {\n    local folder_options=(\n");
    EACH_ROW (option)
        if (option->shape == SEPARATE && strcmp(option->operand, "FOLDER") == 0)
            buffer_printf(out, "        '%s'\n", option->name);
    buffer_string(out, "    )\n    local options=(\n");
    EACH_ROW (option)
        if (option->name)
            buffer_printf(out, "        '%s'\n", option->name);
    EACH_CODE_ROW (row, target)
        buffer_printf(out, "        '%s' '%s'\n", row->on, row->off ?: row->on);
    buffer_string(out, completion_end);
}
