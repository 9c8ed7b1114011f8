/* `--help=gcc`: the table of gcc's options, attributes and pragmas, as the Markdown of docs/gcc.md.
 */
#include "private.h"

static const char introduction[] =
    "# gcc's options, attributes and pragmas\n\n"
    "lrcc obeys what it accepts, unless ignoring it cannot change what a correct program does.\n"
    "It refuses the rest with an error. As in gcc, an option that is not listed here is an error, "
    "an\n"
    "attribute gets a warning, and a pragma is ignored. `lrcc --help=gcc` writes this page from\n"
    "`src/diag/table/features.def` and from the machine's folder in `src/target`.\n\n"
    "| Treatment | Meaning |\n|---|---|\n"
    "| Obeyed | It means what it means in gcc |\n"
    "| Already so | It asks for what lrcc does anyway |\n"
    "| Speed only | Ignored: it changes only speed or size |\n"
    "| Messages only | It changes only messages or debug information, and may be ignored |\n"
    "| Refused | An error |\n";

static const char *const treatments[] = {[TREATMENT_OBEYED] = "Obeyed",
                                         [TREATMENT_ALREADY_SO] = "Already so",
                                         [TREATMENT_TUNES] = "Speed only",
                                         [TREATMENT_INFORMS] = "Messages only",
                                         [TREATMENT_REFUSED] = "Refused"};

static void start_table(Buffer *out, const char *heading, const char *remark) {
    buffer_printf(out, "\n## %s\n\n%s| Names | Treatment | Why |\n|---|---|---|\n", heading,
                  remark);
}

static void end_row(Buffer *out, Treatment treatment, const char *reason) {
    buffer_printf(out, " | %s | %s |\n", treatments[treatment], reason);
}

static void write_features(Buffer *out, const Target *target, FeatureKind kind) {
    for (const Feature *row = NULL; (row = feature_next(&target->options, row));) {
        if (row->kind != kind)
            continue;
        buffer_char(out, '|');
        for (const char *name = row->names; *name; name = strchr(name, ' ') + 1)
            buffer_printf(out, " `%s%.*s`", row->prefix, (int)strcspn(name, " "), name);
        end_row(out, row->treatment, row->reason);
    }
}

/* One row for each heading of --help. */
static void write_driver_options(Buffer *out) {
    for (const Option *heading = option_table, *option; heading->help; heading = option) {
        buffer_char(out, '|');
        for (option = heading + 1; option->name; option++)
            buffer_printf(out, " `%s%s`", option->name,
                          option->shape == JOINED ? option->operand : "");
        buffer_printf(out, " | %s | See \"%s\" in `lrcc --help` |\n", treatments[TREATMENT_OBEYED],
                      heading->help);
    }
}

void help_write_gcc_features(Buffer *out, const Target *target) {
    buffer_string(out, introduction);
    start_table(out, "Options for each function",
                "The attributes and pragmas `optimize` and `target` take these too, and `optimize` "
                "takes `O0`.\nThe second name in a row undoes the first.\n\n");
    for (const CodeFeature *row = NULL; (row = feature_next_code(&target->options, row));) {
        buffer_printf(out, row->off ? "| `%s` `%s`" : "| `%s`", row->on, row->off);
        end_row(out, TREATMENT_OBEYED, row->reason);
    }
    start_table(out, "Other options", "A name that ends in `=` stands for any value.\n\n");
    write_driver_options(out);
    write_features(out, target, FEATURE_OPTION);
    start_table(out, "Attributes", "`__has_attribute` is false of those that are refused.\n\n");
    write_features(out, target, FEATURE_ATTRIBUTE);
    start_table(out, "Pragmas", "");
    write_features(out, target, FEATURE_PRAGMA);
}
