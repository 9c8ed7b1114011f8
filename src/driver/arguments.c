/* Reads the command line: finds each option in the table, and each input's kind. */
#include "private.h"

#include <ctype.h>
#include <unistd.h>

enum { RESPONSE_FILE_LIMIT = 2000 }; /* ends a file that names itself */

/* Takes one word of a response file from `*cursor`, and writes it over its own text. White space
 * ends it, except between quotes or after a backslash.
 */
static const char *take_word(char **cursor) {
    char *word = *cursor, *end = word, *at = word;
    for (char quote = 0; *at && (quote || !isspace((unsigned char)*at)); at++) {
        if (*at == '\\' && at[1])
            *end++ = *++at;
        else if (quote ? *at == quote : *at == '\'' || *at == '"')
            quote ^= *at;
        else
            *end++ = *at;
    }
    *cursor = at + (*at != '\0');
    *end = '\0';
    return word;
}

/* Adds an argument, or for @FILE the words in that file. As in gcc, if there is no such file the
 * argument stays as it is.
 */
static bool expand(Options *options, const char *argument, Strings *out) {
    if (argument[0] != '@' || access(argument + 1, F_OK) != 0) {
        VECTOR_PUSH(&options->arena, *out, argument);
        return true;
    }
    if (options->response_files.count == RESPONSE_FILE_LIMIT)
        return driver_error("too many response files: does %s name itself?", argument + 1);
    VECTOR_PUSH(&options->arena, options->response_files, argument + 1);
    Buffer contents = {0};
    bool is_valid = files_read(argument + 1, &contents);
    char *cursor = arena_string(&options->arena, buffer_text(&contents), contents.length);
    buffer_free(&contents);
    while (is_valid && *(cursor += strspn(cursor, " \t\n\v\f\r")))
        is_valid = expand(options, take_word(&cursor), out);
    return is_valid;
}

/* The longest name wins, so that -Wl, is not taken for a warning. */
static const Option *find_option(const char *argument) {
    const Option *best = NULL;
    size_t best_length = 0;
    for (const Option *option = option_table; option->name || option->help; option++) {
        size_t length = option->name && option->name[1] == argument[1] ? strlen(option->name) : 0;
        if (length > best_length && strncmp(argument, option->name, length) == 0 &&
            (option->shape != ALONE || !argument[length])) {
            best = option;
            best_length = length;
        }
    }
    return best;
}

/* The linker would take such a source for a script (the GCC manual, "Overall Options"). */
static bool check_language(const char *path) {
    static const struct {
        const char *name, *suffixes[17];
    } languages[] = {{"C++",
                      {".cc", ".cp", ".cxx", ".cpp", ".CPP", ".c++", ".C", ".ii", ".hh", ".H",
                       ".hp", ".hxx", ".hpp", ".HPP", ".h++", ".tcc"}},
                     {"Objective-C", {".m", ".mi"}},
                     {"Objective-C++", {".mm", ".M", ".mii"}},
                     {"Fortran",
                      {".f", ".for", ".ftn", ".F", ".FOR", ".fpp", ".FPP", ".FTN", ".f90", ".f95",
                       ".f03", ".f08", ".F90", ".F95", ".F03", ".F08"}},
                     {"Go", {".go"}},
                     {"D", {".d", ".di", ".dd"}},
                     {"Ada", {".ads", ".adb"}}};
    const char *suffix = files_suffix(path);
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (find_word(suffix, languages[i].suffixes) >= 0)
            return driver_error("%s: '%s' is %s's suffix, and lrcc compiles only C; if the file is "
                                "C, rename it to end in '.c', or put '-x c' before it",
                                path, suffix, languages[i].name);
    return true;
}

static bool add_file(Options *options, const char *path) {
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
    return input.kind != INPUT_FOR_LINKER || check_language(path);
}

/* A few of gcc's options may start with two dashes. */
static bool has_spare_dash(const char *argument) {
    return strncmp(argument, "--", 2) == 0 &&
           (strncmp(argument, "--print-", 8) == 0 || strncmp(argument, "--std=", 6) == 0 ||
            FIND_WORD(argument + 2, "ansi", "pedantic", "pedantic-errors", "pie", "pipe", "shared",
                      "static", "static-pie", "trigraphs") >= 0);
}

/* One that is not in the driver's own table. */
static bool read_gcc_option(Options *options, const char *argument) {
    if (is_cross(options) &&
        FIND_WORD(argument, "-march=native", "-mtune=native", "-mcpu=native") >= 0)
        return driver_error("'%s' names this machine's processor, which is no %s", argument,
                            options->language.target->name);
    CodeChange change = {0};
    const MachineOptions *machine = &options->language.target->options;
    if (machine->choose_cpu(argument, false, &options->language.cpu, &change) ||
        feature_read_code_option(machine, argument, &change)) {
        options->language.code = code_change_apply(options->language.code, change);
        options->turned_off |= change.cleared;
        if (change.cleared & CODE_PROTECT_ANY)
            options->protector = argument;
        return true;
    }
    Treatment treatment = feature_option_treatment(machine, argument);
    if (treatment == TREATMENT_REFUSED)
        return driver_error("'%s' is not supported", argument);
    return treatment || driver_error("unrecognized command-line option '%s'", argument);
}

/* Moves `*cursor` on if the operand is the next argument. */
static bool read_option(Options *options, const char *const **cursor) {
    const char *argument = **cursor;
    argument += has_spare_dash(argument);
    bool is_foreign = argument[1] == 'm' && !options->language.target->supports.driver_m_options;
    const Option *option = is_foreign ? NULL : find_option(argument);
    if (!option) {
        *cursor += strcmp(argument, "--param") == 0 && (*cursor)[1];
        return read_gcc_option(options, argument);
    }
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

/* How many arguments, from this one on, pass options straight to the preprocessor. */
static int count_for_preprocessor(const char *const *arguments) {
    if (strcmp(*arguments, "-Xpreprocessor") == 0 && arguments[1])
        return 2;
    return strncmp(*arguments, "-Wp,", 4) == 0;
}

/* As in gcc, what is passed straight to the preprocessor comes last, wherever it stands. So a
 * distribution's -Wp,-D_FORTIFY_SOURCE=2 outlasts a package's -U_FORTIFY_SOURCE.
 */
bool arguments_apply(Options *options, const char *const *arguments) {
    bool is_valid = true;
    VECTOR(const char *const *) postponed = {0};
    for (; *arguments; arguments++) {
        int count = count_for_preprocessor(arguments);
        if (count) {
            VECTOR_PUSH(&options->arena, postponed, arguments);
            arguments += count - 1;
        } else if ((*arguments)[0] == '-' && (*arguments)[1]) {
            is_valid &= read_option(options, &arguments);
        } else {
            is_valid &= add_file(options, *arguments);
        }
    }
    VECTOR_EACH (cursor, postponed)
        is_valid &= read_option(options, cursor);
    return is_valid;
}

/* There are no precompiled headers. But a build that makes NAME.gch includes NAME afterwards, so it
 * works all the same if the header is only checked.
 */
static bool asks_for_precompiled_header(const Options *options) {
    return options->goal >= GOAL_OBJECT && options->inputs.count == 1 &&
           options->inputs.items->kind == INPUT_HEADER && options->output &&
           strcmp(files_suffix(options->output), ".gch") == 0;
}

static bool settle_dependencies(Options *options) {
    const DependencyOptions *wishes = &options->dependencies;
    options->diag.no_warnings |= wishes->replaces_output;
    if (wishes->lists_missing && !wishes->replaces_output)
        return driver_error("-MG needs -M or -MM");
    if (!wishes->is_wanted && (wishes->file || wishes->targets.count || wishes->has_phony_targets))
        return driver_error("-MF, -MT, -MQ and -MP need -M, -MM, -MD or -MMD");
    return true;
}

/* What depends on more than one option. */
static bool settle(Options *options) {
    options->language.gnu89_inline |= options->language.year < 1999;
    options->diag.trigraphs |= !options->language.gnu && options->language.year < 2023;
    if (options->is_fast)
        options->language.code |= CODE_FAST_MATH & ~options->turned_off;
    if (!options->language.gnu && !(options->language.code & CODE_UNSAFE_MATH))
        options->language.code |= CODE_NO_CONTRACTION & ~options->turned_off;
    options->language.no_builtin |= options->freestanding;
    VECTOR_EACH (argument, options->assembler_arguments) /* lrcc's own objects say as much */
        options->external_assembler |= strcmp(*argument, "--noexecstack") != 0;
    options->external_assembler |= options->debug_compression && options->debug_level;
    if (options->debug_level && options->strict_dwarf && options->dwarf_version == 2)
        driver_warn("-gstrict-dwarf is not obeyed with -gdwarf-2, since lrcc describes frames and "
                    "scopes as version 3 does");
    options->writes_header_stamp = asks_for_precompiled_header(options);
    if (options->writes_header_stamp)
        options->goal = GOAL_CHECKED;
    if (!settle_dependencies(options) || !sanitizers_settle_options(options) ||
        !cross_settle_options(options))
        return false;
    if (options->program_arguments && !options->runs)
        return driver_error("'--' starts a program's arguments, and needs --run");
    const LinkOptions *link = &options->link;
    if (options->runs &&
        (options->goal != GOAL_LINKED || options->output || link->shared || link->relocatable))
        return driver_error("--run makes a program and runs it, so it takes no other output");
    return true;
}

bool arguments_read(Options *options, char **arguments) {
    *options = (Options){.goal = GOAL_LINKED,
                         .dwarf_version = 5,
                         .language = {.target = target_default(),
                                      .year = 2017,
                                      .gnu_version = {14, 2, 0},
                                      .has_float_keywords = true,
                                      .gnu = true},
                         .diag.error_limit = DIAG_DEFAULT_ERROR_LIMIT,
                         .sysroot = ""};
    Strings words = {0};
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
        if (!expand(options, *arguments, &words))
            return false;
    if (*arguments)
        options->program_arguments = (const char *const *)arguments + 1;
    VECTOR_PUSH(&options->arena, words, NULL);
    return cross_choose_target(options, words.items) && arguments_apply(options, words.items) &&
           views_settle_options(options) && settle(options);
}
