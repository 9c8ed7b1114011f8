/* The table of options, from which both the reading of the command line and --help come. */
#include "private.h"

typedef enum Shape {
    ALONE,    /* -c */
    JOINED,   /* -std=c99 */
    SEPARATE, /* -o FILE, or -oFILE */
} Shape;

typedef struct Option Option;

/* Gives false if the operand is not valid. */
typedef bool Action(Options *options, const Option *option, const char *operand);

struct Option {
    const char *name; /* NULL for a heading */
    Shape shape;
    const char *operand;
    Action *action;
    size_t field; /* an offset in Options, for the actions that use one */
    int value;
    const char *help; /* NULL for a synonym that --help leaves out */
};

static bool read_arguments(Options *options, const char *const *arguments);
static void write_help(Buffer *out);

static void *field_of(Options *options, const Option *option) {
    return (char *)options + option->field;
}

/* The position of `word` in a list that ends with NULL, or -1. */
static int find_word(const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (strcmp(word, words[i]) == 0)
            return i;
    return -1;
}

#define FIND_WORD(word, ...) find_word(word, (const char *const[]){__VA_ARGS__, NULL})

static Strings split_at_commas(Options *options, const char *text) {
    Strings pieces = {0};
    for (size_t length;; text += length + 1) {
        length = strcspn(text, ",");
        VECTOR_PUSH(&options->arena, pieces, arena_string(&options->arena, text, length));
        if (!text[length])
            return pieces;
    }
}

/* Most actions need only some of their parameters. */
#define ACTION(name)                                                                 \
    static bool name(Options *options, __attribute__((unused)) const Option *option, \
                     __attribute__((unused)) const char *operand)

ACTION(set_flag) {
    *(bool *)field_of(options, option) = option->value;
    return true;
}

ACTION(set_text) {
    *(const char **)field_of(options, option) = operand;
    return true;
}

ACTION(add_text) {
    ADD_STRINGS(&options->arena, field_of(options, option), operand);
    return true;
}

ACTION(set_goal) {
    options->goal = MIN(options->goal, (Goal)option->value);
    return true;
}

ACTION(set_view) {
    static const Goal goals[] = {GOAL_TOKENS, GOAL_IR, GOAL_OPTIMIZED_IR};
    int index = FIND_WORD(operand, "tokens", "ir", "opt");
    if (index >= 0)
        options->goal = goals[index];
    return index >= 0;
}

ACTION(set_input_kind) {
    int index = FIND_WORD(operand, "none", "c", "c-header", "cpp-output", "ir",
                          "assembler-with-cpp", "assembler"); /* as InputKind has them */
    options->forced_kind = (InputKind)MAX(index, 0);
    return index >= 0;
}

ACTION(set_standard) {
    static const struct {
        const char *name;
        int year;
    } years[] = {{"89", 1989},    {"90", 1989},    {"99", 1999},    {"9x", 1999},
                 {"11", 2011},    {"1x", 2011},    {"17", 2017},    {"18", 2017},
                 {"2x", 2023},    {"23", 2023},    {":1990", 1989}, {":199409", 1989},
                 {":1999", 1999}, {":2011", 2011}, {":2017", 2017}, {":2018", 2017},
                 {":2024", 2023}};
    const char *version = option->shape == ALONE ? "c89" : operand;
    bool is_gnu = strncmp(version, "gnu", 3) == 0;
    size_t prefix = is_gnu ? 3 : strncmp(version, "iso9899:", 8) == 0 ? 7 : version[0] == 'c';
    for (size_t i = 0; prefix && i < COUNT_OF(years); i++) {
        if (strcmp(version + prefix, years[i].name) == 0) {
            options->language.year = years[i].year;
            options->language.gnu = is_gnu;
            return true;
        }
    }
    return false;
}

static bool read_count(const char *digits, uint32_t *count) {
    char *end;
    unsigned long value = strtoul(digits, &end, 10);
    *count = (uint32_t)MIN(value, UINT32_MAX);
    return *digits >= '0' && *digits <= '9' && !*end;
}

ACTION(set_level) {
    uint32_t level = 1;
    options->opt.small = FIND_WORD(operand, "s", "z") >= 0;
    options->opt.debug = strcmp(operand, "g") == 0;
    if (options->opt.small || strcmp(operand, "fast") == 0)
        level = options->opt.small ? 2 : 3;
    else if (*operand && !options->opt.debug && !read_count(operand, &level))
        return false;
    options->opt.level = (int)MIN(level, 3);
    return true;
}

ACTION(set_error_limit) {
    return read_count(operand, &options->diag.error_limit);
}

ACTION(set_visibility) {
    static const IrVisibility values[] = {IR_VISIBLE, IR_HIDDEN, IR_INTERNAL_VISIBILITY,
                                          IR_PROTECTED};
    int index = FIND_WORD(operand, "default", "hidden", "internal", "protected");
    options->visibility = values[MAX(index, 0)];
    return index >= 0;
}

ACTION(add_macro) {
    VECTOR_PUSH(&options->arena, options->macros, (MacroOption){operand, option->value});
    return true;
}

/* As in gcc, switching off an unknown warning is no error. */
ACTION(choose_warning) {
    VECTOR_PUSH(&options->arena, options->warnings, (WarningOption){operand, option->value});
    if (option->value == WARNING_OFF || gcc_has_warning(operand))
        return true;
    Diagnostics *diag = diag_new();
    bool is_known = diag_choose_warning(diag, operand, WARNING_ON);
    diag_free(diag);
    return is_known;
}

ACTION(want_dependencies) {
    DependencyOptions *dependencies = &options->dependencies;
    dependencies->is_wanted = true;
    dependencies->omits_system = strncmp(option->name, "-MM", 3) == 0;
    if (!strchr(option->name, 'D')) {
        dependencies->replaces_output = true;
        options->goal = GOAL_PREPROCESSED;
    }
    return true;
}

ACTION(add_quoted_target) {
    return add_text(options, option, dependencies_quote(&options->arena, operand));
}

/* After -Wp, the options -MD and -MMD take the name of a file. */
ACTION(add_preprocessor_options) {
    Strings pieces = split_at_commas(options, operand);
    Strings arguments = {0};
    VECTOR_EACH (piece, pieces)
        ADD_STRINGS(&options->arena, &arguments, *piece,
                    FIND_WORD(*piece, "-MD", "-MMD") >= 0 ? "-MF" : NULL);
    VECTOR_PUSH(&options->arena, arguments, NULL);
    return read_arguments(options, arguments.items);
}

ACTION(add_assembler_options) {
    Strings pieces = split_at_commas(options, operand);
    VECTOR_EACH (piece, pieces)
        ADD_STRINGS(&options->arena, &options->assembler_arguments, *piece);
    return true;
}

ACTION(add_linker_word) {
    Input input = {.text = operand, .kind = INPUT_LINKER_OPTION};
    VECTOR_PUSH(&options->arena, options->inputs, input);
    return true;
}

ACTION(add_linker_words) {
    Strings pieces = split_at_commas(options, operand);
    VECTOR_EACH (piece, pieces)
        add_linker_word(options, option, *piece);
    return true;
}

/* For an option that ld spells the same way. */
ACTION(pass_to_linker) {
    bool is_library = strcmp(option->name, "-l") == 0;
    if (is_library)
        return add_linker_word(options, option, arena_printf(&options->arena, "-l%s", operand));
    add_linker_word(options, option, option->name);
    return option->shape == ALONE || add_linker_word(options, option, operand);
}

ACTION(export_symbols) {
    return add_linker_word(options, option, "--export-dynamic");
}

ACTION(omit_standard_files) {
    options->link.no_start_files = options->link.no_libraries = true;
    options->link.relocatable |= option->value;
    return true;
}

ACTION(choose_passes) {
    Strings names = split_at_commas(options, operand);
    VECTOR_EACH (name, names) {
        int pass = opt_pass_number(*name);
        if (pass < 0)
            return false;
        if (option->field)
            *(uint64_t *)field_of(options, option) |= (uint64_t)1 << pass;
        else
            VECTOR_PUSH(&options->arena, options->lone_passes, pass);
    }
    return true;
}

/* Build systems look for the Foundation's name, to learn whether gcc's options will do. */
static const char version[] = "lrcc " LRCC_VERSION "\n"
                              "A C compiler for x86-64 Linux that takes gcc's options.\n"
                              "Its parser is made by Bison, from the Free Software Foundation.\n";

typedef enum Question { ASK_HELP, ASK_VERSION, ASK_GNU_VERSION, ASK_MACHINE, ASK_PASSES } Question;

ACTION(answer) {
    static const char *const answers[] = {
        [ASK_VERSION] = version, [ASK_GNU_VERSION] = "4.8.5\n", [ASK_MACHINE] = TARGET "\n"};
    if (option->value == ASK_HELP)
        write_help(&options->answer);
    else if (option->value == ASK_PASSES)
        opt_list_passes(&options->answer);
    else
        buffer_string(&options->answer, answers[option->value]);
    return true;
}

// clang-format off
#define HEADING(text) {NULL, ALONE, NULL, NULL, 0, 0, text}
#define CALL(name, shape, operand, action, value, help) {name, shape, operand, action, 0, value, help}
#define FIELD(name, shape, operand, action, field, help) \
    {name, shape, operand, action, offsetof(Options, field), true, help}
#define ON(name, field, help) FIELD(name, ALONE, "", set_flag, field, help)
#define OFF(name, field) {name, ALONE, "", set_flag, offsetof(Options, field), false, NULL}

static const Option table[] = {
    HEADING("What to make"),
    CALL("-E", ALONE, "", set_goal, GOAL_PREPROCESSED, "Preprocess only"),
    CALL("-fsyntax-only", ALONE, "", set_goal, GOAL_CHECKED, "Check the program, and write nothing"),
    CALL("-S", ALONE, "", set_goal, GOAL_ASSEMBLY, "Write assembler text"),
    CALL("-c", ALONE, "", set_goal, GOAL_OBJECT, "Write an object file, and do not link"),
    FIELD("-o", SEPARATE, "FILE", set_text, output, "Write to FILE; - is standard output"),
    CALL("-x", SEPARATE, "KIND", set_input_kind, 0, "Take later inputs as c, assembler, ir and so on; none: by suffix"),
    ON("-v", verbose, "Show the search path and the commands that are run"),
    ON("-###", dry_run, "Show the commands, and do nothing"),
    CALL("--help", ALONE, "", answer, ASK_HELP, "Show this text"),
    CALL("--version", ALONE, "", answer, ASK_VERSION, "Show lrcc's version"),
    CALL("-dumpversion", ALONE, "", answer, ASK_GNU_VERSION, "Show the version of GNU C that lrcc claims"),
    CALL("-dumpmachine", ALONE, "", answer, ASK_MACHINE, "Show the target"),

    HEADING("Language"),
    CALL("-std=", JOINED, "NAME", set_standard, 0, "c89, c99, c11, c17 or c23; or gnu89 to gnu23 (default: gnu17)"),
    CALL("-ansi", ALONE, "", set_standard, 0, NULL),
    ON("-funsigned-char", language.unsigned_char, "Make plain char unsigned"),
    ON("-fno-signed-char", language.unsigned_char, NULL),
    OFF("-fsigned-char", language.unsigned_char), OFF("-fno-unsigned-char", language.unsigned_char),
    ON("-fgnu89-inline", language.gnu89_inline, "Give inline its GNU C89 meaning"),
    OFF("-fno-gnu89-inline", language.gnu89_inline),
    ON("-fpermissive", language.permissive, "Accept old code that the standard now rejects"),
    ON("-fwrapv", wrapv, "Make signed arithmetic wrap"),
    ON("-fno-strict-overflow", wrapv, NULL), OFF("-fno-wrapv", wrapv),
    ON("-fcommon", common, "Let files share a global that none initializes"),
    OFF("-fno-common", common),
    ON("-fno-builtin", no_builtin, "Assume nothing of a library function from its name"),
    FIELD("-fno-builtin-", JOINED, "NAME", set_flag, no_builtin, NULL), OFF("-fbuiltin", no_builtin),
    ON("-ffreestanding", freestanding, "Do not assume a C library"),
    OFF("-fhosted", freestanding),
    FIELD("-finput-charset=", JOINED, "NAME", set_text, diag.input_charset, "Read sources in this encoding (default: UTF-8)"),
    ON("-trigraphs", diag.trigraphs, "Replace trigraphs, as -std=c17 and earlier do"),

    HEADING("Preprocessor"),
    CALL("-D", SEPARATE, "NAME[=TEXT]", add_macro, true, "Define a macro (default: as 1)"),
    CALL("-U", SEPARATE, "NAME", add_macro, false, "Undefine a macro"),
    FIELD("-include", SEPARATE, "FILE", add_text, first_includes, "Include FILE first"),
    FIELD("-iquote", SEPARATE, "FOLDER", add_text, quote_folders, "Search FOLDER for #include \"...\""),
    FIELD("-I", SEPARATE, "FOLDER", add_text, folders, "Search FOLDER for headers"),
    FIELD("-isystem", SEPARATE, "FOLDER", add_text, system_folders, "Search FOLDER next, and give no warnings there"),
    FIELD("-idirafter", SEPARATE, "FOLDER", add_text, last_folders, "Search FOLDER last"),
    ON("-nostdinc", no_standard_folders, "Do not search the standard folders"),
    ON("-P", no_line_markers, "With -E, write no line markers"),
    ON("-dM", prints_macros, "With -E, write the macros instead"),
    CALL("-M", ALONE, "", want_dependencies, 0, "Write only a make rule for the files read"),
    CALL("-MM", ALONE, "", want_dependencies, 0, "The same, without system headers"),
    CALL("-MD", ALONE, "", want_dependencies, 0, "Compile, and write the rule to a .d file"),
    CALL("-MMD", ALONE, "", want_dependencies, 0, "The same, without system headers"),
    FIELD("-MF", SEPARATE, "FILE", set_text, dependencies.file, "Write the rule to FILE"),
    FIELD("-MT", SEPARATE, "TARGET", add_text, dependencies.targets, "Name the rule's target"),
    FIELD("-MQ", SEPARATE, "TARGET", add_quoted_target, dependencies.targets, "The same, quoted for make"),
    ON("-MP", dependencies.has_phony_targets, "Add an empty rule for each header"),
    CALL("-Wp,", JOINED, "A,B", add_preprocessor_options, 0, "Take A and B as options"),

    HEADING("Messages"),
    ON("-w", diag.no_warnings, "Give no warnings"),
    CALL("-W", JOINED, "NAME", choose_warning, WARNING_ON, "Switch a warning on"),
    CALL("-Wno-", JOINED, "NAME", choose_warning, WARNING_OFF, "Switch a warning off"),
    ON("-Werror", diag.warnings_are_errors, "Make warnings errors"),
    OFF("-Wno-error", diag.warnings_are_errors),
    CALL("-Werror=", JOINED, "NAME", choose_warning, WARNING_AS_ERROR, "Make one warning an error"),
    CALL("-Wno-error=", JOINED, "NAME", choose_warning, WARNING_NOT_ERROR, "Keep one a warning"),
    CALL("-fmax-errors=", JOINED, "N", set_error_limit, 0, "Stop after N errors (default: 100); 0 for no limit"),

    HEADING("Code"),
    CALL("-O", JOINED, "LEVEL", set_level, 0, "Optimize: 0 (default), 1, 2, 3, s for size, or g"),
    ON("-fno-strict-aliasing", opt.no_strict_aliasing, "Let pointers of any two types refer to one object"),
    OFF("-fstrict-aliasing", opt.no_strict_aliasing),
    ON("-fPIC", opt.shared, "Make code for a shared library"),
    ON("-fpic", opt.shared, NULL), OFF("-fPIE", opt.shared), OFF("-fpie", opt.shared),
    OFF("-fno-PIC", opt.shared), OFF("-fno-pic", opt.shared),
    CALL("-fvisibility=", JOINED, "KIND", set_visibility, 0, "Give definitions default, hidden or protected visibility"),
    ON("-fno-omit-frame-pointer", keep_frame_pointer, "Keep the frame pointer in rbp"),
    OFF("-fomit-frame-pointer", keep_frame_pointer),
    ON("-mno-red-zone", no_red_zone, "Keep nothing below the stack pointer"),
    OFF("-mred-zone", no_red_zone),
    ON("-ffunction-sections", function_sections, "Put each function in a section of its own"),
    OFF("-fno-function-sections", function_sections),
    ON("-fdata-sections", data_sections, "Put each object in a section of its own"),
    OFF("-fno-data-sections", data_sections),
    ON("-fno-integrated-as", external_assembler, "Make objects through GNU as"),
    OFF("-fintegrated-as", external_assembler),
    CALL("-Wa,", JOINED, "A,B", add_assembler_options, 0, "Pass A and B to as, whenever it is run"),
    FIELD("-Xassembler", SEPARATE, "A", add_text, assembler_arguments, NULL),

    HEADING("Linking"),
    CALL("-l", SEPARATE, "NAME", pass_to_linker, 0, "Link with libNAME"),
    FIELD("-L", SEPARATE, "FOLDER", add_text, link.folders, "Search FOLDER for libraries"),
    ON("-shared", link.shared, "Make a shared library"),
    ON("-static", link.is_static, "Link with no shared libraries"),
    ON("-no-pie", link.no_pie, "Make an executable with a fixed address"),
    OFF("-pie", link.no_pie),
    CALL("-r", ALONE, "", omit_standard_files, true, "Join the inputs into one object file"),
    ON("-pthread", pthread, "Compile and link for POSIX threads"),
    CALL("-rdynamic", ALONE, "", export_symbols, 0, "Let shared libraries see the executable's symbols"),
    ON("-nostartfiles", link.no_start_files, "Leave out the start-up objects"),
    ON("-nodefaultlibs", link.no_libraries, "Leave out the standard libraries"),
    CALL("-nostdlib", ALONE, "", omit_standard_files, false, "Leave out both"),
    CALL("-s", ALONE, "", pass_to_linker, 0, "Strip the symbol table"),
    CALL("-z", SEPARATE, "KEYWORD", pass_to_linker, 0, NULL),
    CALL("-T", SEPARATE, "SCRIPT", pass_to_linker, 0, NULL),
    CALL("-Wl,", JOINED, "A,B", add_linker_words, 0, "Pass A and B to ld"),
    CALL("-Xlinker", SEPARATE, "A", add_linker_word, 0, "Pass A to ld"),

    HEADING("Looking inside"),
    CALL("--emit=", JOINED, "STAGE", set_view, 0, "Show tokens, ir (as lowered) or opt (as optimized), and stop"),
    FIELD("--function=", JOINED, "NAME", set_text, view.function, "Show the IR of one function"),
    ON("--with-headers", view.with_headers, "Show what came from system headers too"),
    CALL("--list-passes", ALONE, "", answer, ASK_PASSES, "List the optimizer's passes"),
    FIELD("--dump-after=", JOINED, "P,Q", choose_passes, opt.dumped_passes, "Show the IR after these passes"),
    FIELD("--disable-pass=", JOINED, "P,Q", choose_passes, opt.disabled_passes, "Leave these passes out"),
    CALL("--run-pass=", JOINED, "P,Q", choose_passes, 0, "Run only these passes, in this order"),
    ON("--verify-each", opt.verify_each, "Check the IR after each pass, and the registers given"),
    ON("--time-passes", opt.time_passes, "Show how long each pass takes"),
};
// clang-format on

static void write_help(Buffer *out) {
    buffer_string(out, "Usage: lrcc [OPTION]... FILE...\n"
                       "Compile C, and link it into a program. The FILE - is standard input.\n");
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        if (!option->name) {
            buffer_printf(out, "\n%s:\n", option->help);
        } else if (option->help) {
            const char *gap = option->shape == SEPARATE ? " " : "";
            int width = 24 - (int)(strlen(option->name) + strlen(gap));
            buffer_printf(out, "  %s%s%-*s %s\n", option->name, gap, width, option->operand,
                          option->help);
        }
    }
    buffer_string(out, "\ngcc's options that only tune or warn are accepted. So is -g, though no\n"
                       "debug information is written.\n");
}

/* The longest name wins, so that -Wl, is not taken for a warning. */
static const Option *find_option(const char *argument) {
    const Option *best = NULL;
    size_t best_length = 0;
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        size_t length = option->name && option->name[1] == argument[1] ? strlen(option->name) : 0;
        if (length > best_length && strncmp(argument, option->name, length) == 0 &&
            (option->shape != ALONE || !argument[length])) {
            best = option;
            best_length = length;
        }
    }
    return best;
}

static void add_file(Options *options, const char *path) {
    static const InputKind kinds[] = {INPUT_FOR_LINKER,
                                      INPUT_C,
                                      INPUT_HEADER,
                                      INPUT_PREPROCESSED,
                                      INPUT_IR,
                                      INPUT_ASSEMBLY,
                                      INPUT_ASSEMBLY_WITH_MACROS,
                                      INPUT_ASSEMBLY_WITH_MACROS};
    Input input = {.text = path, .kind = options->forced_kind};
    if (input.kind == INPUT_BY_SUFFIX && strcmp(path, "-") == 0)
        input.kind = INPUT_C;
    if (input.kind == INPUT_BY_SUFFIX)
        input.kind =
            kinds[1 + FIND_WORD(files_suffix(path), ".c", ".h", ".i", ".ir", ".s", ".S", ".sx")];
    VECTOR_PUSH(&options->arena, options->inputs, input);
}

/* Moves `*cursor` on if the operand is the next argument. */
static bool read_option(Options *options, const char *const **cursor) {
    const char *argument = **cursor;
    const Option *option = find_option(argument);
    if (!option && gcc_option_is_harmless(argument)) {
        *cursor += strcmp(argument, "--param") == 0 && (*cursor)[1];
        return true;
    }
    if (!option)
        return gcc_option_changes_behaviour(argument)
                   ? driver_error("'%s' is not supported", argument)
                   : driver_error("unrecognized command-line option '%s'", argument);
    const char *operand = argument + strlen(option->name);
    bool is_separate = option->shape == SEPARATE && !*operand;
    if (is_separate && !(*cursor)[1])
        return driver_error("missing %s after '%s'", option->operand, argument);
    if (is_separate)
        operand = *++*cursor;
    return option->action(options, option, operand) ||
           driver_error("unrecognized command-line option '%s%s%s'", argument,
                        is_separate ? " " : "", is_separate ? operand : "");
}

static bool read_arguments(Options *options, const char *const *arguments) {
    bool is_valid = true;
    for (; *arguments; arguments++) {
        if ((*arguments)[0] == '-' && (*arguments)[1])
            is_valid &= read_option(options, &arguments);
        else
            add_file(options, *arguments);
    }
    return is_valid;
}

bool options_read(Options *options, char **arguments) {
    *options = (Options){.goal = GOAL_LINKED,
                         .language = {.year = 2017, .gnu = true},
                         .diag.error_limit = DIAG_DEFAULT_ERROR_LIMIT};
    bool is_valid = read_arguments(options, (const char *const *)arguments);
    options->language.gnu89_inline |= options->language.year == 1989;
    options->diag.trigraphs |= !options->language.gnu && options->language.year < 2023;
    options->no_builtin |= options->freestanding;
    return is_valid;
}
