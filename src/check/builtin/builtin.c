/* GNU C's built-in functions, but for the atomic ones and those that are just library calls.
 *
 * Many take arguments of any type, so each row of the table names a function that checks the call.
 * That turns it into a constant, into ordinary operators, or into one of the few BuiltinIds.
 */
#include "check/builtin/builtin.h"
#include "check/builtin/table.h"
#include "check/constant/constant.h"
#include "check/vector/vector.h"

/* What a name turned out to be. */
typedef struct CachedLookup {
    const Builtin *row;
    const struct AtomicRow *atomic;
    Type *function;
} CachedLookup;

AstExpr *builtin_node(Checker *checker, AstExpr *call, BuiltinId id, Type *type) {
    call->kind = EXPR_BUILTIN;
    call->op = id;
    call->type = type;
    call->callee = NULL;
    bool is_constant = true;
    VECTOR_EACH (argument, call->arguments)
        is_constant &= is_literal(*argument);
    return is_constant ? constant_fold(checker, call) : call;
}

AstExpr *builtin_bad_argument(Checker *checker, AstExpr *call, uint32_t index, const char *wanted) {
    REPORT(checker, call->arguments.items[index]->location, BUILTIN_ARGUMENT, index + 1,
           call->callee->name->text, wanted);
    return check_poison(checker, call);
}

/* Drops the arguments from `count` on, but keeps their side effects. */
AstExpr *builtin_drop_arguments(Checker *checker, AstExpr *call, uint32_t count) {
    AstExpr *effects = NULL;
    for (uint32_t i = count; i < call->arguments.count; i++)
        if (!is_literal(call->arguments.items[i]))
            effects = make_comma(checker, effects, call->arguments.items[i]);
    call->arguments.count = MIN(count, call->arguments.count);
    return effects;
}

static AstExpr *check_plain(Checker *checker, const Call *call) {
    AstExpr *effects = builtin_drop_arguments(checker, call->expr, call->row->least);
    return make_comma(checker, effects,
                      builtin_node(checker, call->expr, call->row->detail, call->result));
}

/* A hint whose value is its first argument. */
static AstExpr *check_first(Checker *checker, const Call *call) {
    return make_comma(checker, builtin_drop_arguments(checker, call->expr, 1),
                      convert_exactly(checker, call->arguments[0], call->result));
}

/* One that the target has no need of. */
static AstExpr *check_nothing(Checker *checker, const Call *call) {
    AstExpr *zero = make_integer(checker, call->expr->location, basic(checker, TYPE_INT), 0);
    return convert_exactly(
        checker, make_comma(checker, builtin_drop_arguments(checker, call->expr, 0), zero),
        call->result);
}

static AstExpr *check_level(Checker *checker, const Call *call) {
    return constant_reduce_integer(call->arguments[0])
               ? check_plain(checker, call)
               : builtin_bad_argument(checker, call->expr, 0, "an integer constant");
}

void builtin_note_alloca(Checker *checker) {
    for (Guard *guard = checker->guard; guard && !guard->holds_alloca; guard = guard->outer)
        guard->holds_alloca = true;
}

static AstExpr *check_alloca(Checker *checker, const Call *call) {
    builtin_note_alloca(checker);
    return check_plain(checker, call);
}

static AstExpr *check_setjmp(Checker *checker, const Call *call) {
    if (checker->function)
        checker->function->calls_setjmp = true;
    return check_plain(checker, call);
}

static AstExpr *check_longjmp(Checker *checker, const Call *call) {
    if (!constant_reduce_integer(call->arguments[1]) || integer_value(call->arguments[1]) != 1)
        return builtin_bad_argument(checker, call->expr, 1, "the constant 1");
    call->expr->arguments.count = 1;
    return check_plain(checker, call);
}

static AstExpr *check_clear_padding(Checker *checker, const Call *call) {
    const Type *pointer = call->arguments[0]->type, *type = pointer->base;
    if (pointer->kind != TYPE_POINTER || !type->is_complete ||
        (type->qualifiers & (TYPE_CONST | TYPE_ATOMIC)))
        return builtin_bad_argument(
            checker, call->expr, 0,
            "a pointer to a complete type that is neither const nor atomic");
    if (type->qualifiers & TYPE_ADDRESS_SPACE)
        return FAIL(checker, call->expr, UNSUPPORTED, "clearing padding in a named address space");
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    if (type_is_record(type) && type->record->has_flexible_array) /* it may overlap the padding */
        return builtin_bad_argument(checker, call->expr, 0,
                                    "a pointer to a type without a flexible array member");
    return builtin_node(checker, call->expr, BUILTIN_CLEAR_PADDING, basic(checker, TYPE_VOID));
}

/* ---- Variable arguments ---- */

static bool is_plain_list(const Types *types, const Type *type) {
    return type->unqualified == types->va_list_struct && !(type->qualifiers & TYPE_ADDRESS_SPACE);
}

/* Gives NULL for anything but a va_list. One that is an array has become its address already. */
static AstExpr *address_of_va_list(Checker *checker, AstExpr *value) {
    Types *types = &checker->types;
    if (types->va_list_type->kind == TYPE_ARRAY) {
        bool is_list = value->type->kind == TYPE_POINTER && is_plain_list(types, value->type->base);
        return is_list ? value : NULL;
    }
    if (!value->is_lvalue || !is_plain_list(types, value->type))
        return NULL;
    convert_note_address_taken(value);
    return make_node(checker, value->location, EXPR_ADDRESS, type_pointer(types, value->type),
                     value, NULL);
}

bool builtin_can_start_list(Checker *checker, const AstExpr *call, bool is_microsoft) {
    const AstFunction *function = checker->function;
    if (!function || !ast_own_parameters(ast_first_declarator(function->declaration))->is_variadic)
        REPORT(checker, call->location, VA_START_WITH_FIXED_PARAMETERS);
    else if (function->symbol->type && function->symbol->type->is_microsoft != is_microsoft)
        REPORT(checker, call->location, UNSUPPORTED,
               "starting a va_list of another calling convention than the function's");
    else
        return true;
    return false;
}

static AstExpr *check_va_list_operation(Checker *checker, const Call *call) {
    BuiltinId id = call->row->detail;
    if (id == BUILTIN_VA_START && !builtin_can_start_list(checker, call->expr, false))
        return check_poison(checker, call->expr);
    call->expr->arguments.count = call->row->least;
    for (uint32_t i = 0; i < call->row->least; i++) {
        AstExpr *address = address_of_va_list(checker, call->arguments[i]);
        if (!address)
            return builtin_bad_argument(checker, call->expr, i, "a va_list");
        call->arguments[i] = address;
    }
    return builtin_node(checker, call->expr, id, basic(checker, TYPE_VOID));
}

AstExpr *builtin_check_va_arg(Checker *checker, AstExpr *expr) {
    AstExpr *sizes, *list = check_value(checker, expr->left);
    Type *type = check_type_name(checker, expr->type_name, &sizes)->unqualified;
    if (is_error(list) || type->kind == TYPE_ERROR)
        return check_poison(checker, expr);
    AstExpr *address = address_of_va_list(checker, list);
    if (!address && !builtin_is_microsoft_list(checker, list))
        return FAIL(checker, list, BUILTIN_ARGUMENT, 1, "va_arg", "a va_list");
    if (!type->is_complete || type->kind == TYPE_ARRAY)
        return FAIL(checker, expr, BUILTIN_ARGUMENT, 2, "va_arg", "a type that can be passed");
    Type *passed = type_promoted_argument(&checker->types, type);
    if (passed->kind != type->kind)
        REPORT(checker, expr->location, VA_ARG_PROMOTED, check_type_text(checker, type),
               check_type_text(checker, passed));
    if (!address) {
        expr = builtin_microsoft_va_arg(checker, list, passed->kind == type->kind ? type : passed);
        return make_comma(checker, sizes, convert(checker, expr, type));
    }
    expr->arguments = *ast_push(checker->ast, NULL, address);
    builtin_node(checker, expr, BUILTIN_VA_ARG, passed->kind == type->kind ? type : passed);
    return make_comma(checker, sizes, convert(checker, expr, type));
}

/* glibc's inline wrappers pass their arguments on with this. */
static AstExpr *check_va_arg_pack(Checker *checker, const Call *call) {
    if (!checker->function || !checker->function->symbol->is_inline_only ||
        !checker->function->symbol->type->is_variadic)
        return FAIL(checker, call->expr, UNSUPPORTED,
                    "__builtin_va_arg_pack outside a variadic 'extern inline' function");
    return builtin_node(checker, call->expr, call->row->detail, call->result);
}

/* ---- Queries about an expression, which is not evaluated ---- */

static AstExpr *check_constant_p(Checker *checker, const Call *call) {
    return builtin_constant_p(checker, call->expr);
}

static AstExpr *check_choose_expr(Checker *checker, const Call *call) {
    if (!constant_reduce_integer(call->arguments[0]))
        return builtin_bad_argument(checker, call->expr, 0, "an integer constant");
    return call->arguments[integer_value(call->arguments[0]) ? 1 : 2];
}

/* The numbers that <tgmath.h> expects. */
static AstExpr *check_classify_type(Checker *checker, const Call *call) {
    const Type *type = call->arguments[0]->type;
    static const uint8_t classes[TYPE_VECTOR + 1] = {[TYPE_POINTER] = 5,
                                                     [TYPE_COMPLEX] = 9,
                                                     [TYPE_STRUCT] = 12,
                                                     [TYPE_UNION] = 13,
                                                     [TYPE_VECTOR] = 19};
    bool is_bit_precise = type->precision && !type->is_field_type;
    int class = is_bit_precise           ? 18
                : type_is_integer(type)  ? 1
                : type_is_floating(type) ? 8
                                         : classes[type->kind];
    return become_integer(call->expr, basic(checker, TYPE_INT), class);
}

static AstExpr *check_object_size(Checker *checker, const Call *call) {
    return builtin_object_size(checker, call->expr, call->row->detail);
}

static AstExpr *check_line(Checker *checker, const Call *call) {
    return become_integer(call->expr, call->result,
                          diag_position(checker->diag, call->expr->location).line);
}

static AstExpr *check_file(Checker *checker, const Call *call) {
    Location location = call->expr->location;
    return make_text(checker, location,
                     diag_map_prefix(&checker->ast->arena, &checker->language->macro_prefixes,
                                     diag_position(checker->diag, location).file));
}

static AstExpr *check_enclosing_name(Checker *checker, const Call *call) {
    return make_text(checker, call->expr->location,
                     checker->function ? checker->function->symbol->name->text : "");
}

static AstExpr *check_shuffle(Checker *checker, const Call *call) {
    return (call->row->detail == BUILTIN_SHUFFLE ? vector_check_shuffle
                                                 : vector_check_shufflevector)(checker, call->expr);
}

/* ---- The table ---- */

// clang-format off
#define BITS(name, id, plain, l, ll)                                                               \
    {name,      check_plain, 1, 1, id, "i" plain, false},                                          \
    {name "l",  check_plain, 1, 1, id, "i" l, false},                                              \
    {name "ll", check_plain, 1, 1, id, "i" ll, false},                                             \
    {name "imax", check_plain, 1, 1, id, "i" l, false}

#define STANDARD_BITS(name, query) {"stdc_" name, builtin_standard_bits, 1, 1, query, NULL, false}

#define CARRY(name, op)                                                                            \
    {name,      builtin_with_carry, 4, 4, op, "uuuu.", false},                                     \
    {name "l",  builtin_with_carry, 4, 4, op, "zzzz.", false},                                     \
    {name "ll", builtin_with_carry, 4, 4, op, "QQQQ.", false}

#define OVERFLOW(name, id)                                                                         \
    {name "_overflow",       builtin_overflow,       3, 3, id, NULL,   false},                       \
    {name "_overflow_p",     builtin_overflow_p,     3, 3, id, NULL,   false},                       \
    {"s" name "_overflow",   builtin_typed_overflow, 3, 3, id, "bii.", false},                       \
    {"s" name "l_overflow",  builtin_typed_overflow, 3, 3, id, "bll.", false},                       \
    {"s" name "ll_overflow", builtin_typed_overflow, 3, 3, id, "bqq.", false},                       \
    {"u" name "_overflow",   builtin_typed_overflow, 3, 3, id, "buu.", false},                       \
    {"u" name "l_overflow",  builtin_typed_overflow, 3, 3, id, "bzz.", false},                       \
    {"u" name "ll_overflow", builtin_typed_overflow, 3, 3, id, "bQQ.", false}

/* The first few are also what the library functions of these names do. */
enum { LIBRARY_BUILTIN_COUNT = 6 };

static const Builtin builtins[] = {
    {"alloca",   check_alloca,             1, 1, BUILTIN_ALLOCA,   "pz",  false},
    {"fabs",     check_plain,              1, 1, BUILTIN_FABS,     "rr",  true},
    {"copysign", check_plain,              2, 2, BUILTIN_COPYSIGN, "rrr", true},
    {"creal",    builtin_complex_operator, 1, 1, EXPR_REAL,        "rc",  true},
    {"cimag",    builtin_complex_operator, 1, 1, EXPR_IMAGINARY,   "rc",  true},
    {"conj",     builtin_complex_operator, 1, 1, EXPR_COMPLEMENT,  "cc",  true},

    {"expect",                  check_plain,   2, 2, BUILTIN_EXPECT,         "lll",  false},
    {"expect_with_probability", check_first,   3, 3, 0,                      "llld", false},
    {"assume_aligned",          check_first,   2, 3, 0,                      "pPz.", false},
    {"extract_return_addr",     check_first,   1, 1, 0,                      "pp",   false},
    {"frob_return_addr",        check_first,   1, 1, 0,                      "pp",   false},
    {"__clear_cache",           check_nothing, 2, 2, 0,                      "vpp",  false},
    {"unreachable",             check_plain,   0, 0, BUILTIN_UNREACHABLE,    "v",    false},
    {"trap",                    check_plain,   0, 0, BUILTIN_TRAP,           "v",    false},
    {"prefetch",                check_plain,   1, 3, BUILTIN_PREFETCH,       "vP.",  false},
    {"setjmp",                  check_setjmp,  1, 1, BUILTIN_SETJMP,         "ip",   false},
    {"longjmp",                 check_longjmp, 2, 2, BUILTIN_LONGJMP,        "vpi",  false},
    {"unwind_init",             check_plain,   0, 0, BUILTIN_UNWIND_INIT,    "v",    false},
    {"frame_address",           check_level,   1, 1, BUILTIN_FRAME_ADDRESS,  "pu",   false},
    {"return_address",          check_level,   1, 1, BUILTIN_RETURN_ADDRESS, "pu",   false},
    {"stack_address",           check_plain,   0, 0, BUILTIN_STACK_ADDRESS,  "p",    false},
    {"thread_pointer",          check_plain,   0, 0, BUILTIN_THREAD_POINTER, "p",    false},

    {"alloca_with_align",         builtin_aligned_alloca,         2, 2, 0, "pzz",  false},
    {"alloca_with_align_and_max", builtin_aligned_alloca,         3, 3, 0, "pzzz", false},
    {"assoc_barrier",             builtin_association_barrier,    1, 1, 0, NULL,   false},
    {"clear_padding",             check_clear_padding,            1, 1, 0, NULL,   false},
    {"speculation_safe_value",    builtin_speculation_safe_value, 1, 2, 0, NULL,   false},

    {"cpu_init",     check_plain,       0, 0, BUILTIN_CPU_INIT,     "i",  false},
    {"cpu_supports", builtin_cpu_query, 1, 1, BUILTIN_CPU_SUPPORTS, "iS", false},
    {"cpu_is",       builtin_cpu_query, 1, 1, BUILTIN_CPU_IS,       "iS", false},

    {"va_start",        check_va_list_operation, 1, 2, BUILTIN_VA_START, NULL, false},
    {"c23_va_start",    check_va_list_operation, 1, 2, BUILTIN_VA_START, NULL, false},
    {"va_end",          check_va_list_operation, 1, 1, BUILTIN_VA_END,   NULL, false},
    {"va_copy",         check_va_list_operation, 2, 2, BUILTIN_VA_COPY,  NULL, false},
    {"sysv_va_start",   check_va_list_operation, 1, 2, BUILTIN_VA_START, NULL, false},
    {"sysv_va_end",     check_va_list_operation, 1, 1, BUILTIN_VA_END,   NULL, false},
    {"sysv_va_copy",    check_va_list_operation, 2, 2, BUILTIN_VA_COPY,  NULL, false},
    {"ms_va_start",     builtin_microsoft_list_operation, 1, 2, BUILTIN_VA_START, NULL, false},
    {"ms_va_end",       builtin_microsoft_list_operation, 1, 1, BUILTIN_VA_END,   NULL, false},
    {"ms_va_copy",      builtin_microsoft_list_operation, 2, 2, BUILTIN_VA_COPY,  NULL, false},
    {"va_arg_pack",     check_va_arg_pack,       0, 0, BUILTIN_VA_PACK,  "i",  false},
    {"va_arg_pack_len", check_va_arg_pack,       0, 0, BUILTIN_VA_COUNT, "i",  false},

    {"shuffle",       check_shuffle, 2, 3,         BUILTIN_SHUFFLE,          NULL, false},
    {"shufflevector", check_shuffle, 3, UINT8_MAX, BUILTIN_CONSTANT_SHUFFLE, NULL, false},

    {"constant_p",          check_constant_p,     1, 1, 0, NULL,  false},
    {"choose_expr",         check_choose_expr,    3, 3, 0, NULL,  false},
    {"classify_type",       check_classify_type,  1, 1, 0, NULL,  false},
    {"object_size",         check_object_size,    2, 2, 0, "zPi", false},
    {"dynamic_object_size", check_object_size,    2, 2, 1, "zPi", false},
    {"LINE",                check_line,           0, 0, 0, "i",   false},
    {"FILE",                check_file,           0, 0, 0, "S",   false},
    {"FUNCTION",            check_enclosing_name, 0, 0, 0, "S",   false},

    BITS("clz",      BUILTIN_CLZ,      "u", "z", "Q"),
    BITS("ctz",      BUILTIN_CTZ,      "u", "z", "Q"),
    BITS("popcount", BUILTIN_POPCOUNT, "u", "z", "Q"),
    BITS("parity",   BUILTIN_PARITY,   "u", "z", "Q"),
    BITS("clrsb",    BUILTIN_CLRSB,    "i", "l", "q"),
    BITS("ffs",      BUILTIN_FFS,      "i", "l", "q"),
    {"bswap16", check_plain, 1, 1, BUILTIN_BSWAP, "hh", false},
    {"bswap32", check_plain, 1, 1, BUILTIN_BSWAP, "uu", false},
    {"bswap64", check_plain, 1, 1, BUILTIN_BSWAP, "zz", false},
    {"bswap128", builtin_swap_16_bytes, 1, 1, 0,    "OO", false},

    {"clzg",      builtin_generic_zeros,  1, 2, BUILTIN_CLZ,     NULL, false},
    {"ctzg",      builtin_generic_zeros,  1, 2, BUILTIN_CTZ,     NULL, false},
    {"popcountg", builtin_generic_ones,   1, 1, BITS_COUNT_ONES, NULL, false},
    {"parityg",   builtin_generic_ones,   1, 1, BITS_PARITY,     NULL, false},
    {"clrsbg",    builtin_generic_signed, 1, 1, BUILTIN_CLRSB,   NULL, false},
    {"ffsg",      builtin_generic_signed, 1, 1, BUILTIN_FFS,     NULL, false},
    STANDARD_BITS("leading_zeros",       BITS_LEADING_ZEROS),
    STANDARD_BITS("leading_ones",        BITS_LEADING_ZEROS | BITS_OF_COMPLEMENT),
    STANDARD_BITS("trailing_zeros",      BITS_TRAILING_ZEROS),
    STANDARD_BITS("trailing_ones",       BITS_TRAILING_ZEROS | BITS_OF_COMPLEMENT),
    STANDARD_BITS("first_leading_one",   BITS_FIRST_LEADING_ONE),
    STANDARD_BITS("first_leading_zero",  BITS_FIRST_LEADING_ONE | BITS_OF_COMPLEMENT),
    STANDARD_BITS("first_trailing_one",  BITS_FIRST_TRAILING_ONE),
    STANDARD_BITS("first_trailing_zero", BITS_FIRST_TRAILING_ONE | BITS_OF_COMPLEMENT),
    STANDARD_BITS("count_ones",          BITS_COUNT_ONES),
    STANDARD_BITS("count_zeros",         BITS_COUNT_ONES | BITS_OF_COMPLEMENT),
    STANDARD_BITS("has_single_bit",      BITS_HAS_SINGLE),
    STANDARD_BITS("bit_width",           BITS_WIDTH),
    STANDARD_BITS("bit_floor",           BITS_FLOOR),
    STANDARD_BITS("bit_ceil",            BITS_CEILING),

    OVERFLOW("add", BUILTIN_ADD_OVERFLOW),
    OVERFLOW("sub", BUILTIN_SUB_OVERFLOW),
    OVERFLOW("mul", BUILTIN_MUL_OVERFLOW),
    CARRY("addc", EXPR_ADD),
    CARRY("subc", EXPR_SUBTRACT),

    {"huge_val",       builtin_infinity,         0, 0, 0,                     "r",  true},
    {"inf",            builtin_infinity,         0, 0, 0,                     "r",  true},
    {"nan",            builtin_nan,              1, 1, false,                 "rS", true},
    {"nans",           builtin_nan,              1, 1, true,                  "rS", true},
    {"tgmath",         builtin_tgmath,           3, UINT8_MAX, 0,             NULL, false},
    {"complex",        builtin_complex,          2, 2, 0,                     NULL, false},
    {"signbit",        builtin_classification,   1, 1, BUILTIN_SIGNBIT,       NULL, false},
    {"signbit",        builtin_classification,   1, 1, BUILTIN_SIGNBIT,       "ir", true},
    {"isnan",          builtin_classification,   1, 1, BUILTIN_ISNAN,         NULL, false},
    {"isnan",          builtin_classification,   1, 1, BUILTIN_ISNAN,         "ir", true},
    {"isinf",          builtin_isinf,            1, 1, BUILTIN_ISINF_SIGN,    NULL, false},
    {"isinf",          builtin_isinf,            1, 1, BUILTIN_ISINF_SIGN,    "ir", true},
    {"isinf_sign",     builtin_classification,   1, 1, BUILTIN_ISINF_SIGN,    NULL, false},
    {"isfinite",       builtin_classification,   1, 1, BUILTIN_ISFINITE,      NULL, false},
    {"finite",         builtin_classification,   1, 1, BUILTIN_ISFINITE,      "ir", true},
    {"isnormal",       builtin_classification,   1, 1, BUILTIN_ISNORMAL,      NULL, false},
    {"fpclassify",     builtin_classification,   6, 6, BUILTIN_FPCLASSIFY,    NULL, false},
    {"issignaling",    builtin_classification,   1, 1, BUILTIN_ISSIGNALING,   NULL, false},
    {"iseqsig",        builtin_signaling_equality, 2, 2, 0,                   NULL, false},
    {"isunordered",    builtin_quiet_comparison, 2, 2, BUILTIN_ISUNORDERED,   NULL, false},
    {"islessgreater",  builtin_quiet_comparison, 2, 2, BUILTIN_ISLESSGREATER, NULL, false},
    {"isless",         builtin_quiet_comparison, 2, 2, BUILTIN_ISLESS,        NULL, false},
    {"isgreater",      builtin_quiet_comparison, 2, 2, BUILTIN_ISGREATER,     NULL, false},
    {"islessequal",    builtin_quiet_comparison, 2, 2, BUILTIN_ISLESSEQUAL,   NULL, false},
    {"isgreaterequal", builtin_quiet_comparison, 2, 2, BUILTIN_ISGREATEREQUAL, NULL, false}};
// clang-format on

const char *builtin_plain_name(const char *name) {
    static const char prefix[] = "__builtin_";
    return strncmp(name, prefix, sizeof prefix - 1) == 0 ? name + sizeof prefix - 1 : name;
}

/* Builtins also have the suffix q, for __float128. */
static TypeKind variant_kind(const char *name, const Builtin *row) {
    size_t length = strlen(row->name);
    if (row->has_variants && strncmp(name, row->name, length) == 0 &&
        strcmp(name + length, "q") == 0)
        return TYPE_FLOAT128;
    TypeKind kind = library_math_variant(name, row->name);
    return row->has_variants || kind == TYPE_DOUBLE ? kind : TYPE_ERROR;
}

static const Builtin *find_row(const char *plain_name, size_t row_count, TypeKind *real) {
    for (const Builtin *row = builtins; row < builtins + row_count; row++) {
        *real = row->name[0] == plain_name[0] ? variant_kind(plain_name, row) : TYPE_ERROR;
        if (*real != TYPE_ERROR)
            return row;
    }
    return NULL;
}

bool builtin_exists(const char *name) {
    const char *plain = builtin_plain_name(name);
    TypeKind real;
    if (plain == name)
        return atomic_find(name) || library_has(name);
    return find_row(plain, COUNT_OF(builtins), &real) || library_has(plain) ||
           library_is_power(plain) || strcmp(plain, "va_arg") == 0 ||
           strcmp(plain, "convertvector") == 0 || strcmp(plain, "offsetof") == 0 ||
           strcmp(plain, "has_attribute") == 0 || strcmp(plain, "types_compatible_p") == 0;
}

static const CachedLookup *find(Checker *checker, const Name *name) {
    CachedLookup *found = map_get(&checker->builtin_rows, (uintptr_t)name);
    if (found)
        return found;
    found = ARENA_NEW(&checker->types.arena, CachedLookup);
    map_put(&checker->types.arena, &checker->builtin_rows, (uintptr_t)name, found);
    const char *plain = builtin_plain_name(name->text);
    TypeKind real = TYPE_DOUBLE;
    if (plain == name->text)
        found->atomic = atomic_find(name->text);
    else
        found->row = find_row(plain, COUNT_OF(builtins), &real);
    if (found->row && found->row->check == check_nothing &&
        !checker->types.target->has_coherent_instruction_cache)
        found->row = NULL; /* so it is a call of libgcc's function */
    if (found->row && strncmp(found->row->name, "cpu_", 4) == 0 &&
        !checker->types.target->cpu->detection)
        found->row = NULL;
    if (found->row && found->row->signature)
        found->function = library_signature_type(checker, found->row->signature, real);
    return found;
}

bool builtin_check_values(Checker *checker, AstExpr *call) {
    bool is_valid = true;
    VECTOR_EACH (argument, call->arguments) {
        *argument = check_value(checker, *argument);
        is_valid &= !is_error(*argument);
    }
    return is_valid;
}

AstExpr *builtin_check(Checker *checker, AstExpr *call, Name *name) {
    const CachedLookup *found = find(checker, name);
    const Builtin *row = found->row;
    if (!row)
        return found->atomic ? atomic_check(checker, call, found->atomic) : NULL;
    bool is_valid = check_argument_count(checker, call, name, row->least,
                                         row->most == UINT8_MAX ? UINT32_MAX : row->most);
    if (is_valid && row->check == check_choose_expr) {
        /* The chosen arm stays an lvalue or an array. */
        VECTOR_EACH (argument, call->arguments)
            is_valid &= !is_error(*argument = check_expr(checker, *argument));
    } else if (is_valid) {
        is_valid = found->function ? check_arguments(checker, call, found->function, name)
                                   : builtin_check_values(checker, call);
    }
    if (!is_valid)
        return check_poison(checker, call);
    return row->check(checker, &(Call){row, call, call->arguments.items, name,
                                       found->function ? found->function->base : NULL});
}

/* gcc does these in line at every level, so programs that use them are linked without -lm. */
AstExpr *builtin_check_library_call(Checker *checker, AstExpr *call, const Symbol *function) {
    TypeKind real;
    const Name *name = check_link_name(function);
    const Builtin *row = find_row(name->text, LIBRARY_BUILTIN_COUNT, &real);
    if (!row || function->is_defined || call->arguments.count != row->least)
        return call;
    if (row->check == check_alloca)
        call->arguments.items[0] = convert_as_assigned(checker, call->arguments.items[0],
                                                       basic(checker, TYPE_UNSIGNED_LONG),
                                                       &(Purpose){.argument = 1, .callee = name});
    return row->check(checker, &(Call){row, call, call->arguments.items, name, call->type});
}
