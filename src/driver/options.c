/* The table of options, and what each does to the Options.
 *
 * arguments.c reads the command line by this table, and help.c describes it.
 */
#include "private.h"

static void *field_of(Options *options, const Option *option) {
    return (char *)options + option->field;
}

static Strings split_at_commas(Options *options, const char *text) {
    return split_at(&options->arena, text, ",");
}

/* Most actions need only some of their parameters. */
#define ACTION(name)                                                                 \
    static bool name(Options *options, __attribute__((unused)) const Option *option, \
                     __attribute__((unused)) const char *operand)

ACTION(set_flag) {
    *(bool *)field_of(options, option) = option->value;
    return true;
}

ACTION(set_tls_model) {
    options->tls_model = feature_tls_model(operand);
    return options->tls_model;
}

ACTION(set_tls_dialect) {
    int index = FIND_WORD(operand, "gnu", "gnu2");
    options->tls_descriptors = index == 1;
    return index >= 0;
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
    options->view.stage = option->value ? (ViewStage)option->value : view_find_stage(operand);
    return options->view.stage != VIEW_NOTHING;
}

ACTION(set_view_format) {
    int index = FIND_WORD(operand, "text", "json", "dot"); /* as ViewFormat has them */
    options->view.format = (ViewFormat)MAX(index, 0);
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
                 {"2x", 2023},    {"23", 2023},    {":1990", 1989}, {":199409", 1994},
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

/* MAJOR, MAJOR.MINOR or MAJOR.MINOR.PATCH. */
ACTION(set_gnu_version) {
    Strings parts = split_at(&options->arena, operand, ".");
    uint32_t *version = options->language.gnu_version;
    bool is_valid = parts.count <= COUNT_OF(options->language.gnu_version);
    for (uint32_t i = 0; i < COUNT_OF(options->language.gnu_version); i++)
        is_valid &= read_count(i < parts.count ? parts.items[i] : "0", &version[i]);
    options->language.has_float_keywords = version[0] >= 7;
    return is_valid && version[0];
}

ACTION(set_level) {
    uint32_t level = 1;
    options->has_level = true;
    options->opt.small = FIND_WORD(operand, "s", "z") >= 0;
    options->opt.debug = strcmp(operand, "g") == 0;
    options->is_fast = strcmp(operand, "fast") == 0;
    if (options->opt.small || options->is_fast)
        level = options->opt.small ? 2 : 3;
    else if (*operand && !options->opt.debug && !read_count(operand, &level))
        return false;
    options->opt.level = (int)MIN(level, 3);
    return true;
}

/* With no number, -g asks for at least the usual level. */
ACTION(set_debug_level) {
    const char *number = *operand ? operand : option->name + strcspn(option->name, "0123");
    options->debug_level =
        *number ? FIND_WORD(number, "0", "1", "2", "3") : MAX(options->debug_level, 2);
    return options->debug_level >= 0;
}

ACTION(set_dwarf_version) {
    options->dwarf_version = 2 + FIND_WORD(operand, "2", "3", "4", "5");
    return options->dwarf_version >= 2 && set_debug_level(options, option, "");
}

ACTION(set_debug_compression) {
    const char *method = option->shape == ALONE ? "zlib" : operand;
    int index = FIND_WORD(method, "none", "zlib", "zlib-gnu");
    options->debug_compression =
        index > 0 ? arena_printf(&options->arena, "--compress-debug-sections=%s", method) : NULL;
    return index >= 0;
}

ACTION(set_thread_limit) {
    return read_count(operand, &options->most_threads);
}

/* N, or N:M and so on, which only says how many bytes the padding is worth. */
ACTION(set_function_alignment) {
    enum { LARGEST = 65536 };
    uint32_t bytes;
    if (!read_count(*operand ? split_at(&options->arena, operand, ":").items[0] : "0", &bytes) ||
        bytes > LARGEST)
        return false;
    for (options->function_alignment = bytes > 0; options->function_alignment < bytes;)
        options->function_alignment *= 2;
    return true;
}

ACTION(set_excess_precision) {
    options->language.no_excess_precision = strcmp(operand, "16") == 0;
    return FIND_WORD(operand, "16", "fast", "standard") >= 0;
}

ACTION(set_flexible_arrays) {
    options->language.strict_flex_arrays =
        option->shape == ALONE ? option->value : FIND_WORD(operand, "0", "1", "2", "3");
    return options->language.strict_flex_arrays >= 0;
}

/* The kinds add up, as in gcc 14. "check" concerns only link-time optimization. */
ACTION(set_flow_protection) {
    enum { NONE, BRANCH, RETURN, FULL, CHECK };
    int kind = option->shape == ALONE
                   ? option->value
                   : FIND_WORD(operand, "none", "branch", "return", "full", "check");
    Language *language = &options->language;
    language->protects_branches = kind != NONE && (language->protects_branches || (kind & BRANCH));
    language->protects_returns = kind != NONE && (language->protects_returns || (kind & RETURN));
    return kind >= 0;
}

ACTION(set_automatic_fill) {
    int index = FIND_WORD(operand, "uninitialized", "zero", "pattern");
    options->language.fills_automatic_objects = index > 0;
    options->language.fill_byte = index == 2 ? 0xfe : 0;
    return index >= 0;
}

ACTION(forget_builtin) {
    VECTOR_PUSH(&options->arena, options->language.not_builtin, operand);
    return true;
}

ACTION(stop_at_first_error) {
    options->diag.error_limit = option->value ? 1 : DIAG_DEFAULT_ERROR_LIMIT;
    return true;
}

ACTION(add_remarks) {
    options->remarks |= option->value;
    return true;
}

ACTION(set_error_limit) {
    return read_count(operand, &options->diag.error_limit);
}

ACTION(set_color) {
    /* As DiagColor has them. */
    int index =
        option->shape == ALONE ? option->value : FIND_WORD(operand, "auto", "always", "never");
    options->diag.color = (DiagColor)MAX(index, 0);
    return index >= 0;
}

ACTION(set_message_format) {
    int index = FIND_WORD(operand, "text", "sarif", "sarif-stderr");
    options->diag.as_sarif = index > 0;
    return index >= 0;
}

ACTION(set_plain_output) {
    options->diag.no_excerpts = true;
    return set_color(options, option, operand);
}

ACTION(set_visibility) {
    static const IrVisibility values[] = {IR_VISIBLE, IR_HIDDEN, IR_INTERNAL_VISIBILITY,
                                          IR_PROTECTED};
    int index = FIND_WORD(operand, "default", "hidden", "internal", "protected");
    options->visibility = values[MAX(index, 0)];
    return index >= 0;
}

ACTION(fix_register) {
    const AsmRules *rules = options->language.target->assembly;
    int number = rules->register_named(operand);
    if (!target_can_fix_register(rules, number))
        return false;
    options->language.fixed_registers |= ASM_REGISTER_BIT(number);
    return true;
}

ACTION(add_macro) {
    VECTOR_PUSH(&options->arena, options->macros, (MacroOption){operand, option->value});
    return true;
}

/* Plain -W is the old name of -Wextra. */
static bool is_gcc_warning(Options *options, const char *name) {
    return !*name || strncmp(name, "analyzer-", 9) == 0 ||
           feature_treatment(FEATURE_OPTION, arena_printf(&options->arena, "-W%.*s",
                                                          (int)strcspn(name, "="), name));
}

/* As in gcc, switching off an unknown warning is no error. */
ACTION(choose_warning) {
    VECTOR_PUSH(&options->arena, options->warnings, (WarningOption){operand, option->value});
    return option->value == WARNING_OFF || diag_has_warning(operand) ||
           is_gcc_warning(options, operand);
}

/* The option is itself the name of a group. */
ACTION(choose_group) {
    return choose_warning(options, option, option->name + 1);
}

ACTION(refuse_implicit_functions) {
    return choose_warning(options, option, "implicit-function-declaration");
}

/* The operand is OLD=NEW. The row's value says where: macros, debug information, coverage. */
enum { MAPS_MACROS = 1, MAPS_DEBUG = 2, MAPS_NOTES = 4 };

ACTION(map_prefix) {
    const char *equals = strrchr(operand, '=');
    if (!equals)
        return false;
    PrefixMap map = {arena_string(&options->arena, operand, equals - operand), equals + 1};
    if (option->value & MAPS_MACROS)
        VECTOR_PUSH(&options->arena, options->language.macro_prefixes, map);
    if (option->value & MAPS_DEBUG)
        VECTOR_PUSH(&options->arena, options->debug_prefixes, map);
    if (option->value & MAPS_NOTES)
        VECTOR_PUSH(&options->arena, options->profile.prefixes, map);
    return true;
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
    return arguments_apply(options, arguments.items);
}

ACTION(add_preprocessor_option) {
    return arguments_apply(options, (const char *const[]){operand, NULL});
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
    if (option->value) /* ld wants one word */
        return add_linker_word(options, option,
                               arena_printf(&options->arena, "%s%s", option->name, operand));
    add_linker_word(options, option, option->name);
    return option->shape == ALONE || add_linker_word(options, option, operand);
}

ACTION(export_symbols) {
    return add_linker_word(options, option, "--export-dynamic");
}

ACTION(choose_linker) {
    options->link.linker = operand;
    return FIND_WORD(operand, "bfd", "gold", "lld", "mold") >= 0;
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

ACTION(want_coverage) {
    options->profile.notes = options->profile.arcs = true;
    return true;
}

/* The operand is a folder, or to -fprofile-use it may be the file itself. */
ACTION(want_profile) {
    if (strcmp(files_suffix(operand), ".gcda") == 0 && strstr(option->name, "use"))
        options->profile.data_file = operand;
    else if (*operand)
        options->profile.folder = operand;
    return set_flag(options, option, operand);
}

ACTION(set_counter_update) {
    int index = FIND_WORD(operand, "single", "atomic", "prefer-atomic");
    options->profile.update = index > 0 ? UPDATE_ATOMIC : UPDATE_SINGLE;
    return index >= 0;
}

/* A list between commas, in which \, is a comma. */
ACTION(add_name_parts) {
    const char *part = "";
    Strings pieces = split_at_commas(options, operand);
    VECTOR_EACH (piece, pieces) {
        int length = (int)strlen(*piece);
        bool goes_on = length && (*piece)[length - 1] == '\\';
        part = arena_printf(&options->arena, "%s%.*s%s", part, length - goes_on, *piece,
                            goes_on ? "," : "");
        if (!goes_on && *part)
            add_text(options, option, part);
        part = goes_on ? part : "";
    }
    return true;
}

ACTION(ask) {
    options->question = option->value;
    options->subject = operand;
    return true;
}

// clang-format off
#define HEADING(text) {NULL, ALONE, NULL, NULL, 0, 0, text}
#define CALL(name, shape, operand, action, value, help) {name, shape, operand, action, 0, value, help}
#define FIELD(name, shape, operand, action, field, help) \
    {name, shape, operand, action, offsetof(Options, field), true, help}
#define ON(name, field, help) FIELD(name, ALONE, "", set_flag, field, help)
#define OFF(name, field) {name, ALONE, "", set_flag, offsetof(Options, field), false, NULL}

const Option option_table[] = {
    HEADING("What to make"),
    CALL("-E", ALONE, "", set_goal, GOAL_PREPROCESSED, "Preprocess only"),
    CALL("-fsyntax-only", ALONE, "", set_goal, GOAL_CHECKED, "Check the program, and write nothing"),
    CALL("-S", ALONE, "", set_goal, GOAL_ASSEMBLY, "Write assembler text"),
    CALL("-c", ALONE, "", set_goal, GOAL_OBJECT, "Write an object file, and do not link"),
    FIELD("-o", SEPARATE, "FILE", set_text, output, "Write to FILE; - is standard output"),
    CALL("-x", SEPARATE, "KIND", set_input_kind, 0, "Take later inputs as c, assembler, ir and so on; none: by suffix"),
    ON("-v", verbose, "Show the search path and the commands that are run"),
    ON("-###", dry_run, "Show the commands, and do nothing"),
    ON("--verbose", verbose, NULL),
    ON("--run", runs, "Make a temporary program and run it, with the arguments after --"),

    HEADING("Questions"),
    CALL("--help", ALONE, "", ask, ASK_HELP, "List the options"),
    CALL("--help=man", ALONE, "", ask, ASK_MANUAL, "The same, as a manual page"),
    CALL("--help=bash", ALONE, "", ask, ASK_COMPLETION, "The same, as completion for bash"),
    CALL("--help=gcc", ALONE, "", ask, ASK_GCC_FEATURES, "Say what lrcc does with each of gcc's options, attributes and pragmas"),
    CALL("--help=intrinsics", ALONE, "", ask, ASK_INTRINSICS, "List the intrinsics, each with its header, options and meaning"),
    CALL("--version", ALONE, "", ask, ASK_VERSION, "Show lrcc's version"),
    CALL("-dumpversion", ALONE, "", ask, ASK_GNU_VERSION, "Show the version of GNU C that lrcc claims"),
    CALL("-dumpmachine", ALONE, "", ask, ASK_MACHINE, "Show the target"),
    CALL("-dumpfullversion", ALONE, "", ask, ASK_GNU_VERSION, NULL),
    CALL("-print-multiarch", ALONE, "", ask, ASK_MACHINE, NULL),
    CALL("-print-search-dirs", ALONE, "", ask, ASK_SEARCH_FOLDERS, "Show where tools and libraries are looked for"),
    CALL("-print-file-name=", JOINED, "NAME", ask, ASK_FILE, "Show the path of a library or start-up object"),
    CALL("-print-libgcc-file-name", ALONE, "", ask, ASK_LIBGCC, NULL),
    CALL("-print-prog-name=", JOINED, "NAME", ask, ASK_TOOL, "Show the command for a tool, such as ld"),
    CALL("-print-sysroot", ALONE, "", ask, ASK_SYSROOT, "Show the folder that --sysroot names"),
    CALL("-print-multi-lib", ALONE, "", ask, ASK_VARIANTS, NULL),
    CALL("-print-multi-directory", ALONE, "", ask, ASK_VARIANT_FOLDER, NULL),
    CALL("-print-multi-os-directory", ALONE, "", ask, ASK_SYSTEM_FOLDER, NULL),

    HEADING("Language"),
    CALL("-std=", JOINED, "NAME", set_standard, 0, "c89, c99, c11, c17 or c23; or gnu89 to gnu23 (default: gnu17)"),
    CALL("-ansi", ALONE, "", set_standard, 0, NULL),
    ON("-funsigned-char", language.unsigned_char, "Make plain char unsigned"),
    ON("-fno-signed-char", language.unsigned_char, NULL),
    OFF("-fsigned-char", language.unsigned_char), OFF("-fno-unsigned-char", language.unsigned_char),
    ON("-fshort-enums", language.short_enums, "Give each enum the smallest type that holds it"),
    OFF("-fno-short-enums", language.short_enums),
    ON("-fshort-wchar", language.short_wchar, "Make wchar_t an unsigned short, and wide strings UTF-16"),
    OFF("-fno-short-wchar", language.short_wchar),
    ON("-fms-extensions", language.microsoft_extensions, "Let a tag or a typedef name give an anonymous member"),
    OFF("-fno-ms-extensions", language.microsoft_extensions),
    ON("-fopenmp-simd", language.has_openmp_simd, "Take #pragma omp simd as advice, and refuse it where it is more"),
    OFF("-fno-openmp-simd", language.has_openmp_simd),
    ON("-flax-vector-conversions", language.lax_vector_conversions, "Let integer vectors of one size convert without a cast"),
    OFF("-fno-lax-vector-conversions", language.lax_vector_conversions),
    ON("-mms-bitfields", language.microsoft_bit_fields, "Lay out bit-fields as Microsoft's compiler does"),
    OFF("-mno-ms-bitfields", language.microsoft_bit_fields),
    ON("-fgnu89-inline", language.gnu89_inline, "Give inline its GNU C89 meaning"),
    OFF("-fno-gnu89-inline", language.gnu89_inline),
    ON("-fpermissive", language.permissive, "Accept old code that the standard now rejects"),
    CALL("-fexcess-precision=", JOINED, "STYLE", set_excess_precision, 0, "Compute with _Float16 in float (fast, standard), or round each result (16)"),
    ON("-fcommon", common, "Let files share a global that none initializes"),
    OFF("-fno-common", common),
    ON("-fno-builtin", language.no_builtin, "Assume nothing of a library function from its name"),
    OFF("-fbuiltin", language.no_builtin),
    CALL("-fno-builtin-", JOINED, "NAME", forget_builtin, 0, "The same, for one function"),
    CALL("-fstrict-flex-arrays=", JOINED, "N", set_flexible_arrays, 0, "Let a last member run on if it is any array (0), [1] (1), [0] (2) or only [] (3)"),
    CALL("-fstrict-flex-arrays", ALONE, "", set_flexible_arrays, 3, NULL),
    CALL("-fno-strict-flex-arrays", ALONE, "", set_flexible_arrays, 0, NULL),
    CALL("-fgnuc-version=", JOINED, "X.Y.Z", set_gnu_version, 0, "Claim this version of GNU C (default: 14.2.0)"),
    ON("-ffreestanding", freestanding, "Do not assume a C library"),
    OFF("-fhosted", freestanding),
    FIELD("-finput-charset=", JOINED, "NAME", set_text, diag.input_charset, "Read sources in this encoding (default: UTF-8)"),
    ON("-trigraphs", diag.trigraphs, "Replace trigraphs, as -std=c17 and earlier do"),

    HEADING("Preprocessor"),
    CALL("-D", SEPARATE, "NAME[=TEXT]", add_macro, true, "Define a macro (default: as 1)"),
    CALL("-U", SEPARATE, "NAME", add_macro, false, "Undefine a macro"),
    ON("-undef", language.only_standard_macros, "Predefine no macro for the compiler or the system"),
    FIELD("-include", SEPARATE, "FILE", add_text, first_includes, "Include FILE first"),
    FIELD("-iquote", SEPARATE, "FOLDER", add_text, quote_folders, "Search FOLDER for #include \"...\""),
    FIELD("-I", SEPARATE, "FOLDER", add_text, folders, "Search FOLDER for headers"),
    FIELD("-isystem", SEPARATE, "FOLDER", add_text, system_folders, "Search FOLDER next, and give no warnings there"),
    FIELD("-idirafter", SEPARATE, "FOLDER", add_text, last_folders, "Search FOLDER last"),
    ON("-nostdinc", no_standard_folders, "Do not search the standard folders"),
    FIELD("-isysroot", SEPARATE, "FOLDER", set_text, header_root, "As --sysroot, for headers alone"),
    CALL("-fmacro-prefix-map=", JOINED, "OLD=NEW", map_prefix, MAPS_MACROS, "Make a __FILE__ that starts with OLD start with NEW"),
    CALL("-fdebug-prefix-map=", JOINED, "OLD=NEW", map_prefix, MAPS_DEBUG, "The same, for the paths in debug information"),
    CALL("-ffile-prefix-map=", JOINED, "OLD=NEW", map_prefix, MAPS_MACROS | MAPS_DEBUG | MAPS_NOTES, "Do both, and the same for coverage"),
    ON("-P", no_line_markers, "With -E, write no line markers"),
    ON("-dM", prints_macros, "With -E, write the macros instead"),
    ON("-dD", keeps_definitions, "With -E, write each #define and #undef too"),
    CALL("-M", ALONE, "", want_dependencies, 0, "Write only a make rule for the files read"),
    CALL("-MM", ALONE, "", want_dependencies, 0, "The same, without system headers"),
    CALL("-MD", ALONE, "", want_dependencies, 0, "Compile, and write the rule to a .d file"),
    CALL("-MMD", ALONE, "", want_dependencies, 0, "The same, without system headers"),
    FIELD("-MF", SEPARATE, "FILE", set_text, dependencies.file, "Write the rule to FILE"),
    FIELD("-MT", SEPARATE, "TARGET", add_text, dependencies.targets, "Name the rule's target"),
    FIELD("-MQ", SEPARATE, "TARGET", add_quoted_target, dependencies.targets, "The same, quoted for make"),
    ON("-MG", dependencies.lists_missing, "With -M or -MM, list a missing header as one yet to be made"),
    ON("-MP", dependencies.has_phony_targets, "Add an empty rule for each header"),
    CALL("-Wp,", JOINED, "A,B", add_preprocessor_options, 0, "Take A and B as options"),
    CALL("-Xpreprocessor", SEPARATE, "A", add_preprocessor_option, 0, NULL),

    HEADING("Messages"),
    ON("-w", diag.no_warnings, "Give no warnings"),
    CALL("-W", JOINED, "NAME", choose_warning, WARNING_ON, "Switch a warning on"),
    CALL("-Wno-", JOINED, "NAME", choose_warning, WARNING_OFF, "Switch a warning off"),
    ON("-Werror", diag.warnings_are_errors, "Make warnings errors"),
    OFF("-Wno-error", diag.warnings_are_errors),
    CALL("-Werror=", JOINED, "NAME", choose_warning, WARNING_AS_ERROR, "Make one warning an error"),
    CALL("-Wno-error=", JOINED, "NAME", choose_warning, WARNING_NOT_ERROR, "Keep one a warning"),
    CALL("-pedantic", ALONE, "", choose_group, WARNING_ON, "Warn of extensions to ISO C"),
    CALL("-pedantic-errors", ALONE, "", choose_group, WARNING_AS_ERROR, "Refuse them"),
    CALL("-Werror-implicit-function-declaration", ALONE, "", refuse_implicit_functions, WARNING_AS_ERROR, NULL),
    CALL("-fmax-errors=", JOINED, "N", set_error_limit, 0, "Stop after N errors (default: 100); 0 for no limit"),
    CALL("-Wfatal-errors", ALONE, "", stop_at_first_error, true, "Stop after one"),
    CALL("-Wno-fatal-errors", ALONE, "", stop_at_first_error, false, NULL),
    CALL("-fdiagnostics-color=", JOINED, "WHEN", set_color, 0, "Use colour always, never, or (auto) on a terminal"),
    CALL("-fdiagnostics-color", ALONE, "", set_color, COLOR_ALWAYS, NULL),
    CALL("-fno-diagnostics-color", ALONE, "", set_color, COLOR_NEVER, NULL),
    ON("-fno-diagnostics-show-caret", diag.no_excerpts, "Leave out the source line under each message"),
    OFF("-fdiagnostics-show-caret", diag.no_excerpts),
    CALL("-fdiagnostics-plain-output", ALONE, "", set_plain_output, COLOR_NEVER, NULL),
    CALL("-fdiagnostics-format=", JOINED, "FORMAT", set_message_format, 0, "Write messages as text (default) or sarif"),
    CALL("--explain=", JOINED, "ID", ask, ASK_EXPLANATION, "Say what a message means; --explain=list names them all"),

    HEADING("Code"),
    CALL("-O", JOINED, "LEVEL", set_level, 0, "Optimize: 0 (default), 1, 2, 3, s for size, or g"),
    ON("-fPIC", opt.shared, "Make code for a shared library"),
    ON("-fpic", opt.shared, NULL), OFF("-fPIE", opt.shared), OFF("-fpie", opt.shared),
    OFF("-fno-PIC", opt.shared), OFF("-fno-pic", opt.shared),
    CALL("-fvisibility=", JOINED, "KIND", set_visibility, 0, "Give definitions default, hidden or protected visibility"),
    CALL("-ffixed-", JOINED, "REGISTER", fix_register, 0, "Leave a register alone; it must be one that calls preserve"),
    CALL("-ftls-model=", JOINED, "MODEL", set_tls_model, 0, "Promise global-dynamic, local-dynamic, initial-exec or local-exec"),
    CALL("-mtls-dialect=", JOINED, "NAME", set_tls_dialect, 0, "Find a library's thread-locals by __tls_get_addr (gnu, the default) or by descriptors (gnu2)"),
    ON("-fno-zero-initialized-in-bss", zeros_in_data, "Put objects that are initialized with zeros in .data"),
    OFF("-fzero-initialized-in-bss", zeros_in_data),
    CALL("-fcf-protection=", JOINED, "KIND", set_flow_protection, 0, "Let the processor check indirect branches (branch), returns (return), both (full) or none"),
    CALL("-fcf-protection", ALONE, "", set_flow_protection, 3, NULL),
    CALL("-fno-cf-protection", ALONE, "", set_flow_protection, 0, NULL),
    CALL("-ftrivial-auto-var-init=", JOINED, "HOW", set_automatic_fill, 0, "Start variables that have no initializer as zero, pattern or uninitialized"),
    CALL("-falign-functions=", JOINED, "N", set_function_alignment, 0, "Start each function at a multiple of N"),
    CALL("-falign-functions", ALONE, "", set_function_alignment, 0, NULL),
    CALL("-fno-align-functions", ALONE, "", set_function_alignment, 0, NULL),
    ON("-mno-red-zone", no_red_zone, "Keep nothing below the stack pointer"),
    OFF("-mred-zone", no_red_zone),
    ON("-mstackrealign", language.realigns_stack, "Let any function be called with a misaligned stack"),
    OFF("-mno-stackrealign", language.realigns_stack),
    ON("-ffunction-sections", function_sections, "Put each function in a section of its own"),
    OFF("-fno-function-sections", function_sections),
    ON("-fdata-sections", data_sections, "Put each object in a section of its own"),
    OFF("-fno-data-sections", data_sections),
    CALL("-fthreads=", JOINED, "N", set_thread_limit, 0, "Use at most N threads (default: one for each free processor)"),
    ON("-fno-integrated-as", external_assembler, "Make objects through GNU as"),
    OFF("-fintegrated-as", external_assembler),
    CALL("-Wa,", JOINED, "A,B", add_assembler_options, 0, "Make objects through GNU as, and pass it A and B"),
    FIELD("-Xassembler", SEPARATE, "A", add_text, assembler_arguments, NULL),

    HEADING("Debugging"),
    CALL("-g", ALONE, "", set_debug_level, 0, "Write debug information"),
    CALL("-g0", ALONE, "", set_debug_level, 0, "Write none"),
    CALL("-g1", ALONE, "", set_debug_level, 0, "Describe only lines and functions"),
    CALL("-g2", ALONE, "", set_debug_level, 0, NULL),
    CALL("-g3", ALONE, "", set_debug_level, 0, "Describe macros too"),
    CALL("-ggdb", JOINED, "LEVEL", set_debug_level, 0, NULL),
    CALL("-gdwarf", ALONE, "", set_debug_level, 0, NULL),
    CALL("-gdwarf-", JOINED, "N", set_dwarf_version, 0, "Write it as DWARF 2, 3, 4 or 5 (default: 5)"),
    ON("-gstrict-dwarf", strict_dwarf, "Use no extension of that version"),
    OFF("-gno-strict-dwarf", strict_dwarf),
    ON("-gno-column-info", no_debug_columns, "Describe lines without columns"),
    OFF("-gcolumn-info", no_debug_columns),
    ON("-gsplit-dwarf", split_dwarf, "Put most of it in a .dwo file, which the linker need not read"),
    OFF("-gno-split-dwarf", split_dwarf),
    CALL("-gz", ALONE, "", set_debug_compression, 0, "Compress it, through GNU as and ld"),
    CALL("-gz=", JOINED, "METHOD", set_debug_compression, 0, NULL),

    HEADING("Coverage and profiles"),
    CALL("--coverage", ALONE, "", want_coverage, 0, "Do the next two, for gcov"),
    CALL("-coverage", ALONE, "", want_coverage, 0, NULL),
    ON("-ftest-coverage", profile.notes, "Describe each function's branches and lines in a .gcno file"),
    OFF("-fno-test-coverage", profile.notes),
    ON("-fprofile-arcs", profile.arcs, "Make the program count its branches, in a .gcda file"),
    OFF("-fno-profile-arcs", profile.arcs),
    ON("-fprofile-generate", profile.generate, "The same, for -fprofile-use"),
    FIELD("-fprofile-generate=", JOINED, "FOLDER", want_profile, profile.generate, "The same, with -fprofile-dir=FOLDER"),
    OFF("-fno-profile-generate", profile.generate),
    ON("-fprofile-use", profile.use, "Optimize by those counts"),
    FIELD("-fprofile-use=", JOINED, "PATH", want_profile, profile.use, "The same, from this folder or .gcda file"),
    OFF("-fno-profile-use", profile.use),
    ON("-fbranch-probabilities", profile.use, NULL), OFF("-fno-branch-probabilities", profile.use),
    ON("-fprofile-correction", profile.correction, "Use counts even if they do not add up"),
    OFF("-fno-profile-correction", profile.correction),
    ON("-fprofile-partial-training", profile.partial_training, "Do not take a function that never ran for a cold one"),
    OFF("-fno-profile-partial-training", profile.partial_training),
    CALL("-fprofile-update=", JOINED, "HOW", set_counter_update, 0, "Count as a single thread may, or atomically (atomic, the default with -pthread)"),
    FIELD("-fprofile-dir=", JOINED, "FOLDER", set_text, profile.folder, "Keep the .gcda files in FOLDER"),
    FIELD("-fprofile-prefix-path=", JOINED, "FOLDER", set_text, profile.stripped_folder, "Leave FOLDER out of their names there"),
    FIELD("-fprofile-note=", JOINED, "FILE", set_text, profile.notes_file, "Write the .gcno file to FILE"),
    ON("-fprofile-abs-path", profile.absolute_paths, "Give the sources' absolute paths in it"),
    OFF("-fno-profile-abs-path", profile.absolute_paths),
    CALL("-fprofile-prefix-map=", JOINED, "OLD=NEW", map_prefix, MAPS_NOTES, "Make those that start with OLD start with NEW"),
    FIELD("-fprofile-filter-files=", JOINED, "A;B", set_text, profile.only_files, "Count only in files that match one of these regular expressions"),
    FIELD("-fprofile-exclude-files=", JOINED, "A;B", set_text, profile.not_files, "Count only in files that match none"),
    ON("-pg", profile.gprof, "Make the program write gmon.out, for gprof"),
    ON("-p", profile.gprof, NULL),
    ON("-finstrument-functions", profile.hooks, "Call __cyg_profile_func_enter and _exit in each function"),
    OFF("-fno-instrument-functions", profile.hooks),
    FIELD("-finstrument-functions-exclude-file-list=", JOINED, "A,B", add_name_parts, profile.unhooked_files, "But not in files whose paths hold A or B"),
    FIELD("-finstrument-functions-exclude-function-list=", JOINED, "A,B", add_name_parts, profile.unhooked_functions, "Nor in functions whose names do"),
    ON("-fstack-usage", profile.stack_usage, "List the size of each function's frame in a .su file"),
    OFF("-fno-stack-usage", profile.stack_usage),

    HEADING("Sanitizers"),
    CALL("-fsanitize=", JOINED, "A,B", sanitizers_read_option, LIST_ENABLED, "Check the program as it runs: address, undefined, leak, thread, or a part of one"),
    CALL("-fno-sanitize=", JOINED, "A,B", sanitizers_read_option, LIST_ENABLED, "Leave out these checks"),
    CALL("-fsanitize-recover=", JOINED, "A,B", sanitizers_read_option, LIST_RECOVERING, "Go on after their reports (default: undefined)"),
    CALL("-fno-sanitize-recover=", JOINED, "A,B", sanitizers_read_option, LIST_RECOVERING, "Stop at the first"),
    CALL("-fsanitize-recover", ALONE, "", sanitizers_read_option, LIST_RECOVERING, NULL),
    CALL("-fno-sanitize-recover", ALONE, "", sanitizers_read_option, LIST_RECOVERING, NULL),
    CALL("-fsanitize-trap=", JOINED, "A,B", sanitizers_read_option, LIST_TRAPPING, "Trap, with no report and no library"),
    CALL("-fno-sanitize-trap=", JOINED, "A,B", sanitizers_read_option, LIST_TRAPPING, NULL),
    CALL("-fsanitize-trap", ALONE, "", sanitizers_read_option, LIST_TRAPPING, NULL),
    CALL("-fno-sanitize-trap", ALONE, "", sanitizers_read_option, LIST_TRAPPING, NULL),
    CALL("-fsanitize-undefined-trap-on-error", ALONE, "", sanitizers_read_option, LIST_TRAPPING, NULL),
    CALL("-fno-sanitize-undefined-trap-on-error", ALONE, "", sanitizers_read_option, LIST_TRAPPING, NULL),
    ON("-fno-sanitize-address-use-after-scope", language.sanitizers.ignores_scopes, "Let a variable be used until its function returns"),
    OFF("-fsanitize-address-use-after-scope", language.sanitizers.ignores_scopes),
    ON("-static-libasan", link.static_libasan, "Link that library statically"),
    ON("-static-libubsan", link.static_libubsan, NULL), ON("-static-libtsan", link.static_libtsan, NULL),
    ON("-static-liblsan", link.static_liblsan, NULL),

    HEADING("Linking"),
    CALL("-l", SEPARATE, "NAME", pass_to_linker, true, "Link with libNAME"),
    FIELD("-L", SEPARATE, "FOLDER", add_text, link.folders, "Search FOLDER for libraries"),
    ON("-shared", link.shared, "Make a shared library"),
    ON("-static", link.is_static, "Link with no shared libraries"),
    ON("-static-pie", link.static_pie, "The same, but at no fixed address"),
    ON("-static-libgcc", link.static_libgcc, "Take wide arithmetic from libgcc.a"),
    OFF("-shared-libgcc", link.static_libgcc),
    ON("-no-pie", link.no_pie, "Make an executable with a fixed address"),
    OFF("-pie", link.no_pie),
    CALL("-r", ALONE, "", omit_standard_files, true, "Join the inputs into one object file"),
    ON("-pthread", pthread, "Compile and link for POSIX threads"),
    CALL("-rdynamic", ALONE, "", export_symbols, 0, "Let shared libraries see the executable's symbols"),
    CALL("-export-dynamic", ALONE, "", export_symbols, 0, NULL),
    ON("-nostartfiles", link.no_start_files, "Leave out the start-up objects"),
    ON("-nodefaultlibs", link.no_libraries, "Leave out the standard libraries"),
    CALL("-nostdlib", ALONE, "", omit_standard_files, false, "Leave out both"),
    CALL("-s", ALONE, "", pass_to_linker, 0, "Strip the symbol table"),
    CALL("-z", SEPARATE, "KEYWORD", pass_to_linker, 0, NULL),
    CALL("-T", SEPARATE, "SCRIPT", pass_to_linker, 0, NULL),
    CALL("-Ttext=", JOINED, "ADDRESS", pass_to_linker, true, NULL),
    CALL("-Tdata=", JOINED, "ADDRESS", pass_to_linker, true, NULL),
    CALL("-Tbss=", JOINED, "ADDRESS", pass_to_linker, true, NULL),
    CALL("-u", SEPARATE, "SYMBOL", pass_to_linker, 0, "Link SYMBOL in, even if nothing uses it"),
    CALL("-e", SEPARATE, "SYMBOL", pass_to_linker, 0, "Start the program at SYMBOL"),
    CALL("-fuse-ld=", JOINED, "NAME", choose_linker, 0, "Link with ld.bfd, ld.gold, ld.lld or ld.mold"),
    FIELD("-B", SEPARATE, "FOLDER", add_text, tool_folders, "Search FOLDER first for as, ld and start-up objects"),
    FIELD("--target=", JOINED, "TRIPLE", set_text, triple, "Compile for x86_64-linux-gnu or aarch64-linux-gnu"),
    FIELD("--sysroot=", JOINED, "FOLDER", set_text, sysroot, "Take the system's headers and libraries from under FOLDER"),
    FIELD("--sysroot", SEPARATE, "FOLDER", set_text, sysroot, NULL),
    CALL("-Wl,", JOINED, "A,B", add_linker_words, 0, "Pass A and B to ld"),
    CALL("-Xlinker", SEPARATE, "A", add_linker_word, 0, "Pass A to ld"),

    HEADING("Looking inside"),
    CALL("--emit=", JOINED, "STAGE", set_view, 0, "Show tokens, trace, parse-tree, ast, scopes, typed-ast, ir, ssa, opt or intervals"),
    CALL("--format=", JOINED, "FORMAT", set_view_format, 0, "Show it as text (default), json, or dot for Graphviz"),
    CALL("--explore", ALONE, "", set_view, VIEW_PAGE, "Write every stage as one linked HTML page"),
    FIELD("--function=", JOINED, "NAME", set_text, view.function, "Show one function alone"),
    ON("--with-headers", view.with_headers, "Show what came from system headers too"),
    CALL("--list-passes", ALONE, "", ask, ASK_PASSES, "List the optimizer's passes"),
    FIELD("--dump-after=", JOINED, "P,Q", choose_passes, opt.dumped_passes, "Show the IR after these passes"),
    FIELD("--disable-pass=", JOINED, "P,Q", choose_passes, opt.disabled_passes, "Leave these passes out"),
    CALL("--run-pass=", JOINED, "P,Q", choose_passes, 0, "Run only these passes, in this order"),
    CALL("-fopt-info", ALONE, "", add_remarks, REMARKS_OPTIMIZED, NULL),
    CALL("-fopt-info-vec", ALONE, "", add_remarks, REMARKS_OPTIMIZED, "Say which loops and statements were vectorized"),
    CALL("-fopt-info-vec-optimized", ALONE, "", add_remarks, REMARKS_OPTIMIZED, NULL),
    CALL("-fopt-info-vec-missed", ALONE, "", add_remarks, REMARKS_MISSED, "Say why the other loops were not"),
    CALL("-fopt-info-missed", ALONE, "", add_remarks, REMARKS_MISSED, NULL),
    CALL("-fopt-info-vec-all", ALONE, "", add_remarks, REMARKS_OPTIMIZED | REMARKS_MISSED, NULL),
    CALL("-fopt-info-all", ALONE, "", add_remarks, REMARKS_OPTIMIZED | REMARKS_MISSED, NULL),
    ON("--verify-each", opt.verify_each, "Check the IR after each pass, and the registers given"),
    ON("--time-passes", opt.time_passes, "Show how long each pass takes"),
    {0},
};
// clang-format on
