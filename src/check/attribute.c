/* Attributes: GNU C's `__attribute__((...))`, C23's `[[...]]`, and _Alignas.
 *
 * One that changes layout, linkage or behaviour is obeyed or refused. One that only advises the
 * optimizer or asks for warnings may be ignored. An unknown one gets a warning, as from gcc.
 */
#include "check/checker.h"

enum { LARGEST_ALIGNMENT = 1 << 28, DEFAULT_ALIGNMENT = 16 };

const Attributes no_attributes = {0};

typedef enum Action {
    SETS_FLAG,    /* or, with no flag, is advice that lrcc does without */
    IS_TOLERATED, /* is ignored safely, but __has_attribute should not invite its use */
    IS_REFUSED,
    IS_UNKNOWN,
    READS_ALIGNMENT,
    READS_MODE,
    READS_VECTOR_SIZE,
    READS_SECTION,
    READS_ALIAS,
    READS_VISIBILITY,
    READS_CONSTRUCTOR,
    READS_DESTRUCTOR,
    READS_CLEANUP,
    READS_FORMAT,
    READS_TLS_MODEL,
    READS_OPTIONS
} Action;

typedef struct Row {
    char name[27];
    uint8_t action;
    uint32_t flag;
    uint32_t standard; /* the date that __has_c_attribute gives, if ISO C has it */
} Row;

#define FLAG(name, flag) \
    { name, SETS_FLAG, ATTRIBUTE_##flag, 0 }
#define ACTION(name, action) \
    { name, action, 0, 0 }
#define ADVICE(name) ACTION(name, SETS_FLAG)
#define TOLERATED(name) ACTION(name, IS_TOLERATED)
#define REFUSED(name) ACTION(name, IS_REFUSED)

// clang-format off
static const Row rows[] = {
    {"deprecated", SETS_FLAG, ATTRIBUTE_DEPRECATED, 201904}, {"fallthrough", SETS_FLAG, 0, 201904},
    {"maybe_unused", SETS_FLAG, ATTRIBUTE_UNUSED, 201904},
    {"nodiscard", SETS_FLAG, ATTRIBUTE_NODISCARD, 202003},
    {"noreturn", SETS_FLAG, ATTRIBUTE_NORETURN, 202202},
    {"_Noreturn", SETS_FLAG, ATTRIBUTE_NORETURN, 202202}, {"reproducible", SETS_FLAG, 0, 202207},
    {"unsequenced", SETS_FLAG, 0, 202207},

    FLAG("always_inline", ALWAYS_INLINE), FLAG("cold", COLD), FLAG("common", COMMON),
    FLAG("const", CONST), FLAG("gnu_inline", GNU_INLINE), FLAG("may_alias", MAY_ALIAS),
    FLAG("nocommon", NOCOMMON), FLAG("noinline", NOINLINE), FLAG("noipa", NOINLINE | ATTRIBUTE_NOIPA), FLAG("retain", RETAIN), FLAG("noplt", NOPLT), ACTION("tls_model", READS_TLS_MODEL),
    FLAG("no_stack_protector", UNGUARDED),
    FLAG("packed", PACKED), FLAG("pure", PURE), FLAG("returns_twice", RETURNS_TWICE),
    FLAG("transparent_union", TRANSPARENT_UNION), FLAG("unused", UNUSED), FLAG("used", USED),
    FLAG("volatile", NORETURN), FLAG("warn_unused_result", NODISCARD), FLAG("weak", WEAK),

    {"weakref", READS_ALIAS, ATTRIBUTE_WEAK_REFERENCE, 0},
    {"ifunc", READS_ALIAS, ATTRIBUTE_INDIRECT, 0},
    ACTION("alias", READS_ALIAS), ACTION("aligned", READS_ALIGNMENT),
    ACTION("cleanup", READS_CLEANUP), ACTION("constructor", READS_CONSTRUCTOR),
    ACTION("destructor", READS_DESTRUCTOR), ACTION("mode", READS_MODE),
    ACTION("optimize", READS_OPTIONS), ACTION("section", READS_SECTION),
    ACTION("format", READS_FORMAT),
    ACTION("vector_size", READS_VECTOR_SIZE), ACTION("visibility", READS_VISIBILITY),

    ADVICE("access"), ADVICE("alloc_align"), ADVICE("alloc_size"), ADVICE("artificial"),
    ADVICE("assume"), ADVICE("assume_aligned"), ADVICE("counted_by"), ADVICE("designated_init"),
    ADVICE("externally_visible"), ADVICE("fd_arg"), ADVICE("flatten"),
    ADVICE("format_arg"), ADVICE("gcc_struct"), ADVICE("hot"), ADVICE("leaf"), ADVICE("malloc"),
    ADVICE("no_address_safety_analysis"), ADVICE("no_icf"), ADVICE("no_instrument_function"),
    ADVICE("no_reorder"), ADVICE("no_sanitize"), ADVICE("no_sanitize_address"),
    ADVICE("no_sanitize_thread"), ADVICE("no_sanitize_undefined"), ADVICE("no_split_stack"),
    ADVICE("nocf_check"), ADVICE("noclone"), ADVICE("nonnull"),
    ADVICE("nonstring"), ADVICE("nothrow"), ADVICE("returns_nonnull"),
    ADVICE("sentinel"), ADVICE("sysv_abi"), ADVICE("warn_if_not_aligned"),

    TOLERATED("cdecl"), TOLERATED("error"), TOLERATED("fastcall"), TOLERATED("regparm"),
    TOLERATED("simd"), TOLERATED("stdcall"), TOLERATED("target"), TOLERATED("target_clones"),
    TOLERATED("unavailable"), TOLERATED("warning"),

    REFUSED("copy"), REFUSED("force_align_arg_pointer"), REFUSED("hardbool"),
    REFUSED("interrupt"), REFUSED("ms_abi"), REFUSED("ms_hook_prologue"), REFUSED("ms_struct"),
    REFUSED("naked"), REFUSED("no_caller_saved_registers"), REFUSED("noinit"),
    REFUSED("patchable_function_entry"), REFUSED("persistent"),
    REFUSED("scalar_storage_order"), REFUSED("symver"),
    REFUSED("zero_call_used_regs"),
};
// clang-format on

static const Row unknown_row = ACTION("", IS_UNKNOWN);

/* Every word in an attribute may also be written as `__word__`. */
static bool is_word(const char *text, const char *word) {
    size_t length = strlen(word);
    if (text[0] == '_' && text[1] == '_' && strncmp(text + 2, word, length) == 0)
        return !text[2 + length] || strcmp(text + 2 + length, "__") == 0;
    return strcmp(text, word) == 0;
}

static const Row *find_row(const char *name) {
    char initial = name[name[0] == '_' && name[1] == '_' ? 2 : 0];
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++)
        if (row->name[0] == initial && is_word(name, row->name))
            return row;
    return &unknown_row;
}

/* The name may have a prefix, as in "gnu::packed". */
long attribute_exists(const char *name, bool is_standard) {
    bool is_gnu = strncmp(name, "gnu::", 5) == 0 || strncmp(name, "__gnu__::", 9) == 0;
    const Row *row = find_row(is_gnu ? strchr(name, ':') + 2 : name);
    if (!is_gnu && (is_standard || row->standard))
        return row->standard;
    return row->action == SETS_FLAG || (row->action > IS_UNKNOWN && row->action != READS_OPTIONS &&
                                        row->action != READS_VECTOR_SIZE);
}

static const Row *row_of(Checker *checker, const AstAttribute *attribute) {
    const Row *row = map_get(&checker->attribute_rows, (uintptr_t)attribute->name);
    if (!row) {
        row = find_row(attribute->name->text);
        map_put(&checker->types.arena, &checker->attribute_rows, (uintptr_t)attribute->name,
                (void *)row);
    }
    if (!attribute->is_standard)
        return row;
    return (attribute->prefix ? is_word(attribute->prefix->text, "gnu") : row->standard)
               ? row
               : &unknown_row;
}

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
                             {"TC", TYPE_FLOAT128, true}};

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

static Name *string_argument(Checker *checker, const AstAttribute *attribute) {
    AstExpr *value = only_argument(checker, attribute);
    return value ? check_string_text(checker, value, "the argument of this attribute") : NULL;
}

static void read_alignment(Checker *checker, const AstAttribute *attribute, Said *said) {
    uint64_t alignment =
        attribute->arguments.count ? integer_argument(checker, attribute) : DEFAULT_ALIGNMENT;
    if (alignment && (!is_power_of_two(alignment) || alignment > LARGEST_ALIGNMENT)) {
        bad_argument(checker, attribute, "a power of two, up to 2 to the 28th");
        return;
    }
    said->symbol.alignment = MAX(said->symbol.alignment, alignment);
    if (!attribute->name) {
        said->has_alignas = true;
        said->alignas_value = MAX(said->alignas_value, alignment);
    }
}

static const Mode *read_mode(Checker *checker, const AstAttribute *attribute) {
    const AstExpr *word = only_argument(checker, attribute);
    for (size_t i = 0; word && word->kind == EXPR_NAME && i < COUNT_OF(modes); i++)
        if (is_word(word->name->text, modes[i].name))
            return &modes[i];
    if (word)
        bad_argument(checker, attribute, "an integer, floating or complex machine mode");
    return NULL;
}

static Visibility read_visibility(Checker *checker, const AstAttribute *attribute) {
    const Name *name = string_argument(checker, attribute);
    Visibility visibility = name ? pp_visibility_named(name) : VISIBILITY_UNSET;
    if (name && !visibility)
        bad_argument(checker, attribute, "\"default\", \"hidden\", \"internal\" or \"protected\"");
    return visibility;
}

static TlsModel read_tls_model(Checker *checker, const AstAttribute *attribute) {
    static const char *const words[] = {"", "global-dynamic", "local-dynamic", "initial-exec",
                                        "local-exec"};
    const Name *name = string_argument(checker, attribute);
    for (TlsModel model = TLS_GLOBAL_DYNAMIC; name && model <= TLS_LOCAL_EXEC; model++)
        if (strcmp(name->text, words[model]) == 0)
            return model;
    if (name)
        bad_argument(checker, attribute, "the name of a model, such as \"initial-exec\"");
    return TLS_UNSTATED;
}

static uint32_t read_priority(Checker *checker, const AstAttribute *attribute) {
    if (!attribute->arguments.count)
        return ATTRIBUTE_DEFAULT_PRIORITY;
    uint64_t priority = integer_argument(checker, attribute);
    if (priority >= ATTRIBUTE_DEFAULT_PRIORITY)
        bad_argument(checker, attribute, "a priority from 0 to 65535");
    return MAX(priority, 1);
}

static Symbol *read_cleanup(Checker *checker, const AstAttribute *attribute) {
    const AstExpr *name = only_argument(checker, attribute);
    if (name && name->kind == EXPR_NAME && name->symbol && name->symbol->kind == SYMBOL_FUNCTION)
        return name->symbol;
    if (name)
        bad_argument(checker, attribute, "the name of a function");
    return NULL;
}

/* Any other kind of format, or a fault in the arguments, only costs some warnings. */
static FormatPlace read_format(Checker *checker, const AstAttribute *attribute) {
    AstExpr **arguments = attribute->arguments.items;
    if (!diag_wants_warnings(checker->diag) || attribute->arguments.count != 3 ||
        arguments[0]->kind != EXPR_NAME)
        return (FormatPlace){0};
    const char *kind = arguments[0]->name->text;
    bool is_scanf = is_word(kind, "scanf") || is_word(kind, "gnu_scanf");
    if (!is_scanf && !is_word(kind, "printf") && !is_word(kind, "gnu_printf"))
        return (FormatPlace){0};
    const AstExpr *position = check_value(checker, arguments[1]);
    const AstExpr *first = check_value(checker, arguments[2]);
    if (position->kind != EXPR_INTEGER || first->kind != EXPR_INTEGER ||
        (position->bits[0] | first->bits[0]) > UINT8_MAX)
        return (FormatPlace){0};
    return (FormatPlace){is_scanf, (uint8_t)position->bits[0], (uint8_t)first->bits[0]};
}

/* Most options only tune. These change what a function means. */
static void read_options(Checker *checker, const AstAttribute *attribute, Said *said) {
    VECTOR_EACH (option, attribute->arguments) {
        const Name *text = (*option)->kind == EXPR_STRING
                               ? check_string_text(checker, *option, "an option")
                               : NULL;
        if (text && (strstr(text->text, "wrapv") || strstr(text->text, "no-strict-overflow")))
            said->symbol.flags |= ATTRIBUTE_WRAPS;
        if (text && strstr(text->text, "no-strict-aliasing"))
            said->symbol.flags |= ATTRIBUTE_ANY_ALIAS;
    }
}

static void read_arguments(Checker *checker, const AstAttribute *attribute, Action action,
                           Said *said) {
    switch (action) {
    case IS_REFUSED:
        REPORT(checker, attribute->location, UNSUPPORTED_ATTRIBUTE, attribute->name->text);
        break;
    case IS_UNKNOWN:
        REPORT(checker, attribute->location, UNKNOWN_ATTRIBUTE, attribute->name->text);
        break;
    case READS_ALIGNMENT: read_alignment(checker, attribute, said); break;
    case READS_MODE: said->mode = read_mode(checker, attribute); break;
    case READS_VECTOR_SIZE: said->vector_size = integer_argument(checker, attribute); break;
    case READS_SECTION: said->symbol.section = string_argument(checker, attribute); break;
    case READS_ALIAS:
        if (attribute->arguments.count || !is_word(attribute->name->text, "weakref"))
            said->symbol.alias = string_argument(checker, attribute);
        break;
    case READS_VISIBILITY: said->symbol.visibility = read_visibility(checker, attribute); break;
    case READS_CONSTRUCTOR:
        said->symbol.constructor_priority = read_priority(checker, attribute);
        break;
    case READS_DESTRUCTOR:
        said->symbol.destructor_priority = read_priority(checker, attribute);
        break;
    case READS_CLEANUP: said->symbol.cleanup = read_cleanup(checker, attribute); break;
    case READS_TLS_MODEL: said->symbol.tls_model = read_tls_model(checker, attribute); break;
    case READS_FORMAT: said->symbol.format = read_format(checker, attribute); break;
    default: read_options(checker, attribute, said);
    }
}

void attribute_read(Checker *checker, AstAttribute *attributes, Said *said) {
    for (const AstAttribute *attribute = attributes; attribute; attribute = attribute->next) {
        static const Row alignas_row = ACTION("", READS_ALIGNMENT);
        const Row *row = attribute->name ? row_of(checker, attribute) : &alignas_row;
        said->symbol.flags |= row->flag;
        said->is_anything |= row->flag || row->action > IS_UNKNOWN;
        if (row->action > IS_TOLERATED)
            read_arguments(checker, attribute, row->action, said);
    }
}

/* ---- Applying them ---- */

Type *attribute_vector_type(Checker *checker, Type *type, const Said *said, Location location) {
    uint64_t size = said->vector_size;
    if (!size || type->kind == TYPE_ERROR)
        return type;
    if (type_is_real(type) && size >= type->size && size <= LARGEST_ALIGNMENT &&
        is_power_of_two(size))
        return type_qualified(&checker->types,
                              type_vector(&checker->types, type->unqualified, size),
                              type->qualifiers);
    REPORT(checker, location, ATTRIBUTE_MISFIT, "vector_size", check_type_text(checker, type));
    return type;
}

Type *attribute_mode_type(Checker *checker, Type *type, const Said *said, Location location) {
    const Mode *mode = said->mode;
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
    chosen = mode->is_complex ? type_complex(&checker->types, chosen)
                              : basic(checker, mode->kind + type->is_unsigned);
    return type_qualified(&checker->types, chosen, type->qualifiers);
}

Type *attribute_variant_type(Checker *checker, Type *type, const Said *said) {
    if ((said->symbol.flags & ATTRIBUTE_TRANSPARENT_UNION) && type->kind == TYPE_UNION)
        for (Type *variant = type->unqualified; variant; variant = variant->next_variant)
            variant->is_transparent = type->is_transparent = true;
    bool may_alias = said->symbol.flags & ATTRIBUTE_MAY_ALIAS;
    if ((!said->symbol.alignment && !may_alias) || type->kind == TYPE_ERROR)
        return type;
    type = type_variant(&checker->types, type);
    type->may_alias |= may_alias;
    if (said->symbol.alignment)
        type->alignment = said->symbol.alignment;
    return type;
}

/* C17 6.7.5p2 and p4. */
void attribute_check_alignas(Checker *checker, const Said *said, const Type *type,
                             Location location, const char *forbidden_on) {
    if (said->has_alignas && forbidden_on)
        REPORT(checker, location, MISPLACED_ALIGNAS, forbidden_on);
    else if (said->alignas_value && said->alignas_value < type->alignment)
        REPORT(checker, location, WEAK_ALIGNAS, check_type_text(checker, type));
}

static void merge_name(Checker *checker, Name **known, Name *added, const char *what,
                       Location location) {
    if (added && *known && added != *known)
        REPORT(checker, location, CONFLICTING_ATTRIBUTE, what, (*known)->text);
    else if (added)
        *known = added;
}

void attribute_merge(Checker *checker, Symbol *symbol, const Attributes *added, Location location) {
    Arena *arena =
        symbol->storage == STORAGE_AUTOMATIC ? &checker->ast->arena : &checker->types.arena;
    Attributes *all =
        arena_copy(arena, symbol->attributes ? symbol->attributes : &no_attributes, sizeof *all);
    all->flags |= added->flags;
    all->alignment = MAX(all->alignment, added->alignment);
    all->constructor_priority = added->constructor_priority ?: all->constructor_priority;
    all->destructor_priority = added->destructor_priority ?: all->destructor_priority;
    all->visibility = all->visibility ?: added->visibility;
    all->format = added->format.position ? added->format : all->format;
    all->tls_model = added->tls_model ?: all->tls_model;
    all->cleanup = added->cleanup ?: all->cleanup;
    merge_name(checker, &all->asm_label, added->asm_label, "asm label", location);
    merge_name(checker, &all->section, added->section, "section", location);
    merge_name(checker, &all->alias, added->alias, "alias", location);
    symbol->attributes = all;
}
