/* Attributes: GNU C's `__attribute__((...))`, C23's `[[...]]`, and _Alignas.
 *
 * diag/table/features.def says which are obeyed, which refused, and why the others may be ignored.
 */
#include "check/attribute/attribute.h"
#include "check/constant/constant.h"
#include "check/cpu/cpu.h"
#include "check/vector/vector.h"

enum { LARGEST_ALIGNMENT = 1 << 28, DEFAULT_ALIGNMENT = 16 };

const Attributes no_attributes = {0};

/* Reads an attribute's arguments. */
typedef void Reader(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed);

typedef struct Row {
    const char *name;
    uint32_t flags;
    Reader *read;      /* or NULL */
    uint32_t standard; /* the date that __has_c_attribute gives, if ISO C has it */
} Row;

/* ---- Arguments ---- */

/* The machine modes: each names a size and a family of types. */
typedef struct Mode {
    char name[12];
    uint8_t kind;
    bool is_complex;
} Mode;

static const Mode modes[] = {{"QI", TYPE_SIGNED_CHAR, false}, {"byte", TYPE_SIGNED_CHAR, false},
                             {"HI", TYPE_SHORT, false},       {"SI", TYPE_INT, false},
                             {"DI", TYPE_LONG, false},        {"word", TYPE_LONG, false},
                             {"pointer", TYPE_LONG, false},   {"unwind_word", TYPE_LONG, false},
                             {"TI", TYPE_INT128, false},      {"SF", TYPE_FLOAT, false},
                             {"DF", TYPE_DOUBLE, false},      {"XF", TYPE_LONG_DOUBLE, false},
                             {"TF", TYPE_FLOAT128, false},    {"SC", TYPE_FLOAT, true},
                             {"DC", TYPE_DOUBLE, true},       {"XC", TYPE_LONG_DOUBLE, true},
                             {"TC", TYPE_FLOAT128, true},     {"HF", TYPE_FLOAT16, false},
                             {"HC", TYPE_FLOAT16, true}};

static void bad_argument(Checker *checker, const AstAttribute *attribute, const char *wanted) {
    REPORT(checker, attribute->location, ATTRIBUTE_ARGUMENT,
           attribute->name ? attribute->name->text : "_Alignas", wanted);
}

static AstExpr *only_argument(Checker *checker, const AstAttribute *attribute) {
    if (attribute->arguments.count == 1)
        return attribute->arguments.items[0];
    bad_argument(checker, attribute, "one argument");
    return NULL;
}

/* Gives 0 after an error. A negative number comes out as a huge one. */
static uint64_t integer_argument(Checker *checker, const AstAttribute *attribute) {
    AstExpr *value = only_argument(checker, attribute);
    if (!value ||
        is_error(value = constant_require_integer(checker, value, "the argument of an attribute")))
        return 0;
    return value->bits[1] ? UINT64_MAX : value->bits[0];
}

Name *attribute_string_argument(Checker *checker, const AstAttribute *attribute) {
    AstExpr *value = only_argument(checker, attribute);
    return value ? check_string_text(checker, value, "the argument of this attribute") : NULL;
}

static void read_alignment(Checker *checker, const AstAttribute *attribute,
                           ParsedAttributes *parsed) {
    uint64_t alignment =
        attribute->arguments.count ? integer_argument(checker, attribute) : DEFAULT_ALIGNMENT;
    if (alignment && (!is_power_of_two(alignment) || alignment > LARGEST_ALIGNMENT)) {
        bad_argument(checker, attribute, "a power of two, up to 2 to the 28th");
        return;
    }
    parsed->symbol.alignment = MAX(parsed->symbol.alignment, alignment);
    if (!attribute->name) {
        parsed->has_alignas = true;
        parsed->alignas_value = MAX(parsed->alignas_value, alignment);
    }
}

static void read_mode(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed) {
    const AstExpr *word = only_argument(checker, attribute);
    parsed->mode = NULL;
    const char *text = word && word->kind == EXPR_NAME ? word->name->text : "";
    const char *vector = text + strspn(text, "_");
    char *lane = NULL;
    parsed->mode_lanes = *vector == 'V' ? (uint16_t)strtoul(vector + 1, &lane, 10) : 0;
    if (parsed->mode_lanes)
        text = arena_printf(&checker->ast->arena, "%.*s%s", (int)(vector - text), text, lane);
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (feature_is_word(text, modes[i].name) &&
            (modes[i].kind != TYPE_LONG_DOUBLE ||
             checker->types.target->long_double_format == FLOAT_EXTENDED))
            parsed->mode = &modes[i];
    if (word && !parsed->mode)
        bad_argument(checker, attribute, "an integer, floating or complex machine mode");
}

static void read_vector_size(Checker *checker, const AstAttribute *attribute,
                             ParsedAttributes *parsed) {
    parsed->vector_size = integer_argument(checker, attribute);
    if (!parsed->vector_size && attribute->arguments.count == 1 &&
        !is_error(attribute->arguments.items[0]))
        bad_argument(checker, attribute, "a size that is not zero");
}

static void read_section(Checker *checker, const AstAttribute *attribute,
                         ParsedAttributes *parsed) {
    parsed->symbol.section = attribute_string_argument(checker, attribute);
}

static void read_alias(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed) {
    if (attribute->arguments.count || !feature_is_word(attribute->name->text, "weakref"))
        parsed->symbol.alias = attribute_string_argument(checker, attribute);
}

static void read_visibility(Checker *checker, const AstAttribute *attribute,
                            ParsedAttributes *parsed) {
    const Name *name = attribute_string_argument(checker, attribute);
    parsed->symbol.visibility = name ? pp_visibility_named(name) : VISIBILITY_UNSET;
    if (name && !parsed->symbol.visibility)
        bad_argument(checker, attribute, "\"default\", \"hidden\", \"internal\" or \"protected\"");
}

static void read_tls_model(Checker *checker, const AstAttribute *attribute,
                           ParsedAttributes *parsed) {
    const Name *name = attribute_string_argument(checker, attribute);
    parsed->symbol.tls_model = name ? feature_tls_model(name->text) : TLS_UNSTATED;
    if (name && !parsed->symbol.tls_model)
        bad_argument(checker, attribute, "the name of a model, such as \"initial-exec\"");
}

static void read_priority(Checker *checker, const AstAttribute *attribute,
                          ParsedAttributes *parsed) {
    uint64_t priority = attribute->arguments.count ? integer_argument(checker, attribute)
                                                   : ATTRIBUTE_DEFAULT_PRIORITY;
    if (attribute->arguments.count && priority >= ATTRIBUTE_DEFAULT_PRIORITY)
        bad_argument(checker, attribute, "a priority from 0 to 65535");
    *(feature_is_word(attribute->name->text, "constructor") ? &parsed->symbol.constructor_priority
                                                            : &parsed->symbol.destructor_priority) =
        MAX(priority, 1);
}

static void read_cleanup(Checker *checker, const AstAttribute *attribute,
                         ParsedAttributes *parsed) {
    const AstExpr *name = only_argument(checker, attribute);
    if (name && name->kind == EXPR_NAME && name->symbol && name->symbol->kind == SYMBOL_FUNCTION)
        parsed->symbol.cleanup = name->symbol;
    else if (name)
        bad_argument(checker, attribute, "the name of a function");
}

static void read_call_message(Checker *checker, const AstAttribute *attribute,
                              ParsedAttributes *parsed) {
    parsed->symbol.call_message = attribute_string_argument(checker, attribute);
}

/* Which of a function's arguments this one names, counting from 1. Gives 0 if it is faulty. */
static uint8_t position_at(Checker *checker, const AstAttribute *attribute, uint32_t index) {
    if (index >= attribute->arguments.count)
        return 0;
    AstExpr *value = check_value(checker, attribute->arguments.items[index]);
    return constant_reduce_integer(value) && value->bits[0] <= UINT8_MAX ? (uint8_t)value->bits[0]
                                                                         : 0;
}

/* Any other kind of format, or a fault in the arguments, only costs some warnings. */
static void read_format(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed) {
    AstExpr **arguments = attribute->arguments.items;
    if (!diag_wants_warnings(checker->diag) || attribute->arguments.count != 3 ||
        arguments[0]->kind != EXPR_NAME)
        return;
    const char *kind = arguments[0]->name->text;
    bool is_scanf = feature_is_word(kind, "scanf") || feature_is_word(kind, "gnu_scanf");
    if (is_scanf || feature_is_word(kind, "printf") || feature_is_word(kind, "gnu_printf"))
        parsed->symbol.format = (FormatAttribute){is_scanf, position_at(checker, attribute, 1),
                                                  position_at(checker, attribute, 2)};
}

static void read_nonnull(Checker *checker, const AstAttribute *attribute,
                         ParsedAttributes *parsed) {
    if (!attribute->arguments.count)
        parsed->symbol.nonnull = UINT64_MAX;
    for (uint32_t i = 0; i < attribute->arguments.count; i++) {
        uint32_t bit = position_at(checker, attribute, i) - 1U;
        parsed->symbol.nonnull |= bit < 64 ? UINT64_C(1) << bit : 0;
    }
}

static void read_alloc_size(Checker *checker, const AstAttribute *attribute,
                            ParsedAttributes *parsed) {
    for (uint32_t i = 0; i < COUNT_OF(parsed->symbol.size_arguments); i++)
        parsed->symbol.size_arguments[i] = position_at(checker, attribute, i);
    if (!parsed->symbol.size_arguments[0] ||
        attribute->arguments.count > 1U + !!parsed->symbol.size_arguments[1])
        bad_argument(checker, attribute, "the positions of one or two arguments");
}

/* Under the mode `none`, the size is only advice. */
static void read_access(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed) {
    Access access = {parsed->symbol.accesses, position_at(checker, attribute, 1),
                     position_at(checker, attribute, 2)};
    const AstExpr *mode = access.pointer && access.length ? attribute->arguments.items[0] : NULL;
    if (mode && mode->kind == EXPR_NAME && !feature_is_word(mode->name->text, "none"))
        parsed->symbol.accesses = arena_copy(&checker->types.arena, &access, sizeof access);
}

static void read_optimize(Checker *checker, const AstAttribute *attribute,
                          ParsedAttributes *parsed) {
    VECTOR_EACH (argument, attribute->arguments) {
        const char *list = NULL;
        if ((*argument)->kind != EXPR_STRING) {
            list = integer_value(constant_require_integer(checker, *argument, "a level")) ? "O1"
                                                                                          : "O0";
        } else {
            const Name *text = check_string_text(checker, *argument, "an option");
            list = text ? text->text : "";
        }
        feature_read_optimize(&checker->language->target->options, checker->diag,
                              attribute->location, list, &parsed->symbol.options);
    }
}

/* The start-up code of a small machine leaves these two sections as it finds them. */
static void read_lasting_section(Checker *checker, const AstAttribute *attribute,
                                 ParsedAttributes *parsed) {
    bool is_noinit = feature_is_word(attribute->name->text, "noinit");
    parsed->symbol.section =
        name_intern_string(checker->names, is_noinit ? ".noinit" : ".persistent");
}

static void read_flexibility(Checker *checker, const AstAttribute *attribute,
                             ParsedAttributes *parsed) {
    uint64_t level = integer_argument(checker, attribute);
    if (level > 3)
        bad_argument(checker, attribute, "a level from 0 to 3");
    else
        parsed->strict_flex_array = 1 + level;
}

static void read_nonstring(Checker *checker, const AstAttribute *attribute,
                           ParsedAttributes *parsed) {
    (void)checker, (void)attribute;
    parsed->symbol.is_nonstring = true;
}

static void read_layout(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed) {
    (void)checker;
    if (!parsed->layout)
        parsed->layout =
            feature_is_word(attribute->name->text, "ms_struct") ? LAYOUT_MICROSOFT : LAYOUT_USUAL;
}

static void read_version(Checker *checker, const AstAttribute *attribute,
                         ParsedAttributes *parsed) {
    VECTOR_EACH (argument, attribute->arguments) {
        const Name *name = check_string_text(checker, *argument, "a version");
        if (name && strchr(name->text, '@') && !strpbrk(name->text, "\"\n;"))
            attribute_combine(checker, &parsed->symbol,
                              &(Attributes){.versions = &(SymbolVersion){NULL, name}},
                              attribute->location);
        else if (name)
            bad_argument(checker, attribute, "the form \"name@VERSION\" or \"name@@VERSION\"");
    }
}

static void refuse(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed) {
    (void)parsed;
    REPORT(checker, attribute->location, UNSUPPORTED_ATTRIBUTE, attribute->name->text);
}

static void read_thunk_choice(Checker *checker, const AstAttribute *attribute,
                              ParsedAttributes *parsed) {
    const Name *choice = attribute_string_argument(checker, attribute);
    if (choice && strcmp(choice->text, "keep") != 0)
        refuse(checker, attribute, parsed);
}

static void report_unknown(Checker *checker, const AstAttribute *attribute,
                           ParsedAttributes *parsed) {
    (void)parsed;
    REPORT(checker, attribute->location, UNKNOWN_ATTRIBUTE, attribute->name->text);
}

/* ---- The attributes that need code ---- */

// clang-format off
#define FLAG(name, flag) {name, ATTRIBUTE_##flag, NULL, 0}
#define READ(name, reader) {name, 0, reader, 0}

static const Row rows[] = {
    {"deprecated", ATTRIBUTE_DEPRECATED, NULL, 201904}, {"fallthrough", 0, NULL, 201904},
    {"maybe_unused", ATTRIBUTE_UNUSED, NULL, 201904}, {"nodiscard", ATTRIBUTE_NODISCARD, NULL, 202003},
    {"noreturn", ATTRIBUTE_NORETURN, NULL, 202202}, {"_Noreturn", ATTRIBUTE_NORETURN, NULL, 202202},
    {"reproducible", 0, NULL, 202207}, {"unsequenced", 0, NULL, 202207},

    FLAG("always_inline", ALWAYS_INLINE), FLAG("cold", COLD), FLAG("common", COMMON),
    FLAG("const", CONST), FLAG("gnu_inline", GNU_INLINE), FLAG("may_alias", MAY_ALIAS),
    FLAG("nocommon", NOCOMMON), FLAG("noinline", NOINLINE), FLAG("noplt", NOPLT),
    FLAG("no_stack_protector", UNGUARDED), FLAG("packed", PACKED), FLAG("pure", PURE),
    FLAG("retain", RETAIN), FLAG("returns_twice", RETURNS_TWICE), FLAG("stack_protect", GUARDED),
    FLAG("transparent_union", TRANSPARENT_UNION), FLAG("unavailable", UNAVAILABLE),
    FLAG("unused", UNUSED), FLAG("used", USED), FLAG("volatile", NORETURN),
    FLAG("no_reorder", NO_REORDER), FLAG("warn_unused_result", NODISCARD), FLAG("weak", WEAK),
    {"noipa", ATTRIBUTE_NOINLINE | ATTRIBUTE_NOIPA, NULL, 0},

    {"weakref", ATTRIBUTE_WEAK_REFERENCE, read_alias, 0}, {"ifunc", ATTRIBUTE_INDIRECT, read_alias, 0},
    {"error", ATTRIBUTE_CALL_IS_ERROR, read_call_message, 0}, READ("warning", read_call_message),
    READ("access", read_access), READ("alias", read_alias), READ("aligned", read_alignment),
    READ("alloc_size", read_alloc_size), READ("cleanup", read_cleanup),
    READ("constructor", read_priority), READ("destructor", read_priority),
    READ("format", read_format), READ("mode", read_mode), READ("nonnull", read_nonnull),
    READ("optimize", read_optimize), READ("section", read_section), READ("target", cpu_read_target),
    READ("tls_model", read_tls_model), READ("vector_size", read_vector_size),
    READ("visibility", read_visibility), READ("function_return", read_thunk_choice),
    READ("indirect_branch", read_thunk_choice), READ("target_clones", cpu_read_clones),
    READ("ms_abi", convention_read), READ("sysv_abi", convention_read), READ("symver", read_version),
    READ("nocf_check", convention_read_tracking), READ("indirect_return", convention_read_tracking),
    READ("ms_struct", read_layout), READ("gcc_struct", read_layout), READ("copy", attribute_read_copy),
    READ("force_align_arg_pointer", boundary_read_realignment), FLAG("uninitialized", UNINITIALIZED),
    READ("no_instrument_function", boundary_read_exemption),
    READ("no_profile_instrument_function", boundary_read_exemption),
    READ("patchable_function_entry", boundary_read_patch_area), READ("noinit", read_lasting_section),
    READ("zero_call_used_regs", boundary_read_clearing), READ("persistent", read_lasting_section),
    READ("strict_flex_array", read_flexibility), READ("nonstring", read_nonstring),
    READ("no_sanitize", sanitizer_read_list), READ("returns_nonnull", sanitizer_read_nonnull_result),
    READ("no_sanitize_address", sanitizer_read_one), READ("no_sanitize_thread", sanitizer_read_one),
    READ("no_address_safety_analysis", sanitizer_read_one), READ("no_sanitize_undefined", sanitizer_read_one),
    READ("aarch64_vector_pcs", boundary_read_vector_convention),
    {"naked", ATTRIBUTE_NAKED | ATTRIBUTE_NOINLINE | ATTRIBUTE_NOIPA | ATTRIBUTE_UNGUARDED, NULL, 0},
};

static const Row alignas_row = READ("", read_alignment), ignored_row = READ("", NULL);
static const Row refused_row = READ("", refuse), unknown_row = READ("", report_unknown);
// clang-format on

static const Row *find_row(const char *written) {
    char name[40];
    size_t length = strlen(written);
    if (strncmp(written, "__", 2) == 0) {
        written += 2;
        length -= length > 4 && strcmp(written + length - 4, "__") == 0 ? 4 : 2;
    }
    if (length >= sizeof name)
        return &unknown_row;
    memcpy(name, written, length);
    name[length] = '\0';
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++)
        if (row->name[0] == name[0] && strcmp(row->name, name) == 0)
            return row;
    Treatment treatment = feature_treatment(FEATURE_ATTRIBUTE, name);
    return !treatment ? &unknown_row : treatment == TREATMENT_REFUSED ? &refused_row : &ignored_row;
}

/* The name may have a prefix, as in "gnu::packed". */
long attribute_exists(const char *name, bool is_standard) {
    bool is_gnu = strncmp(name, "gnu::", 5) == 0 || strncmp(name, "__gnu__::", 9) == 0;
    name = is_gnu ? strchr(name, ':') + 2 : name;
    const Row *row = find_row(name);
    if (!is_gnu && (is_standard || row->standard))
        return row->standard;
    return row != &unknown_row && row != &refused_row;
}

static const Row *row_of(Checker *checker, const AstAttribute *attribute) {
    if (!attribute->name)
        return &alignas_row;
    const Row *row = map_get(&checker->attribute_rows, (uintptr_t)attribute->name);
    if (!row) {
        row = find_row(attribute->name->text);
        /* Most prototypes in a system header have this, and it serves only checks. */
        if (row->read == read_nonnull && !diag_wants_warnings(checker->diag) &&
            !checker->language->sanitizers.enabled)
            row = &ignored_row;
        map_put(&checker->types.arena, &checker->attribute_rows, (uintptr_t)attribute->name,
                (void *)row);
    }
    if (!attribute->is_standard)
        return row;
    return (attribute->prefix ? feature_is_word(attribute->prefix->text, "gnu") : row->standard)
               ? row
               : &unknown_row;
}

bool attribute_takes_arguments(Checker *checker, const AstAttribute *attribute) {
    Reader *read = row_of(checker, attribute)->read;
    return read && read != read_nonstring;
}

void attribute_read(Checker *checker, AstAttribute *attributes, ParsedAttributes *parsed) {
    for (const AstAttribute *attribute = attributes; attribute; attribute = attribute->next) {
        const Row *row = row_of(checker, attribute);
        parsed->symbol.flags |= row->flags;
        parsed->has_any |= row->flags || row->read;
        if (row->read)
            row->read(checker, attribute, parsed);
    }
}

/* ---- Applying them ---- */

Type *attribute_vector_type(Checker *checker, Type *type, const ParsedAttributes *parsed,
                            Location location) {
    if (parsed->mode)
        type = attribute_mode_type(checker, type, parsed, location);
    return vector_of_size(checker, type, parsed->vector_size, location);
}

Type *attribute_mode_type(Checker *checker, Type *type, const ParsedAttributes *parsed,
                          Location location) {
    const Mode *mode = parsed->mode;
    if (!mode || type->kind == TYPE_ERROR ||
        (type->kind == TYPE_POINTER && mode->kind == TYPE_LONG))
        return type;
    Type *chosen = basic(checker, mode->kind);
    if (mode->is_complex           ? type->kind != TYPE_COMPLEX
        : type_is_floating(chosen) ? !type_is_floating(type)
                                   : !type_is_integer(type)) {
        REPORT(checker, location, ATTRIBUTE_MISFIT, "mode", check_type_text(checker, type));
        return type;
    }
    if (mode->is_complex)
        chosen = type_complex(&checker->types, chosen);
    else if (type_is_integer(chosen))
        chosen = basic(checker, type_kind_of_rank(type_rank(mode->kind), type->is_unsigned));
    if (parsed->mode_lanes)
        chosen = vector_of_size(checker, chosen, parsed->mode_lanes * chosen->size, location);
    return type_qualified(&checker->types, chosen, type->qualifiers);
}

Type *attribute_variant_type(Checker *checker, Type *type, const ParsedAttributes *parsed) {
    if ((parsed->symbol.flags & ATTRIBUTE_TRANSPARENT_UNION) && type->kind == TYPE_UNION)
        for (Type *variant = type->unqualified; variant; variant = variant->next_variant)
            variant->is_transparent = type->is_transparent = true;
    bool may_alias = parsed->symbol.flags & ATTRIBUTE_MAY_ALIAS;
    if ((!parsed->symbol.alignment && !may_alias) || type->kind == TYPE_ERROR)
        return type;
    type = type_variant(&checker->types, type);
    type->may_alias |= may_alias;
    if (parsed->symbol.alignment)
        type->alignment = parsed->symbol.alignment;
    return type;
}

/* C17 6.7.5p2 and p4. */
void attribute_check_alignas(Checker *checker, const ParsedAttributes *parsed, const Type *type,
                             Location location, const char *forbidden_on) {
    if (parsed->has_alignas && forbidden_on)
        REPORT(checker, location, MISPLACED_ALIGNAS, forbidden_on);
    else if (parsed->alignas_value && parsed->alignas_value < type->alignment)
        REPORT(checker, location, WEAK_ALIGNAS, check_type_text(checker, type));
}

static void merge_name(Checker *checker, Name **known, Name *added, const char *what,
                       Location location) {
    if (added && *known && added != *known)
        REPORT(checker, location, CONFLICTING_ATTRIBUTE, what, (*known)->text);
    else if (added)
        *known = added;
}

static void add_version(Checker *checker, Attributes *all, const Name *name) {
    for (const SymbolVersion *known = all->versions; known; known = known->next)
        if (known->name == name)
            return;
    all->versions = arena_copy(&checker->types.arena, &(SymbolVersion){all->versions, name},
                               sizeof(SymbolVersion));
}

void attribute_combine(Checker *checker, Attributes *all, const Attributes *added,
                       Location location) {
    all->flags |= added->flags;
    all->alignment = MAX(all->alignment, added->alignment);
    all->constructor_priority = added->constructor_priority ?: all->constructor_priority;
    all->destructor_priority = added->destructor_priority ?: all->destructor_priority;
    all->visibility = all->visibility ?: added->visibility;
    all->format = added->format.position ? added->format : all->format;
    all->tls_model = added->tls_model ?: all->tls_model;
    all->options = code_change_then(all->options, added->options);
    all->cpu = added->cpu ?: all->cpu;
    all->clones = added->clones ?: all->clones;
    all->nonnull |= added->nonnull;
    all->is_nonstring |= added->is_nonstring;
    all->returns_nonnull |= added->returns_nonnull;
    all->no_sanitize |= added->no_sanitize;
    boundary_combine(&all->boundary, added->boundary);
    if (added->size_arguments[0])
        memcpy(all->size_arguments, added->size_arguments, sizeof all->size_arguments);
    all->accesses = added->accesses ?: all->accesses;
    all->call_message = added->call_message ?: all->call_message;
    all->cleanup = added->cleanup ?: all->cleanup;
    merge_name(checker, &all->asm_label, added->asm_label, "asm label", location);
    merge_name(checker, &all->section, added->section, "section", location);
    merge_name(checker, &all->alias, added->alias, "alias", location);
    for (const SymbolVersion *version = added->versions; version; version = version->next)
        add_version(checker, all, version->name);
}

void attribute_merge(Checker *checker, Symbol *symbol, const Attributes *added, Location location) {
    Arena *arena =
        symbol->storage == STORAGE_AUTOMATIC ? &checker->ast->arena : &checker->types.arena;
    Attributes *all =
        arena_copy(arena, symbol->attributes ? symbol->attributes : &no_attributes, sizeof *all);
    attribute_combine(checker, all, added, location);
    symbol->attributes = all;
}
