/* What each option does to the Options. A row of the table in options.c names one of these. */
#include "option_actions.h"

#include "private.h"

static void *field_of(Options *options, const Option *option) {
    return (char *)options + option->field;
}

static Strings split_at_commas(Options *options, const char *text) {
    return split_at(&options->arena, text, ",");
}

/* Most actions need only some of their parameters. */
#define ACTION(name)                                                          \
    bool name(Options *options, __attribute__((unused)) const Option *option, \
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

/* The operand is OLD=NEW. */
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
