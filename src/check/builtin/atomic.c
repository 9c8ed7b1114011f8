/* The __atomic and __sync builtins.
 *
 * There are some fifty, which differ in their arguments more than in what they do. Each row of the
 * table spells its arguments, and the call is rewritten into one of the BUILTIN_ATOMIC forms. Those
 * that take values by address work on any type, as an integer of the same size if there is one.
 */
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"

enum { ORDER_ACQUIRE = 2, ORDER_RELEASE = 3, ORDER_SEQUENTIAL = 5 };

/* One letter for each argument of the BuiltinId. A capital takes no argument from the call.
 *
 *   o the object's address     b the same, as one byte     v a value     p a value, by address
 *   e the address of a value   m a memory order            0 1 that value
 *   A R S the order acquire, release or sequentially consistent
 *   r is no argument of the BuiltinId: the call's says where the result goes
 *   - is none either: the call's is only evaluated
 */
typedef struct AtomicRow {
    char name[30];
    uint8_t id;
    char arguments[7];
    char result; /* t the object's type, b bool, v void */
} AtomicRow;

// clang-format off
#define UPDATE(name, ID)                                                                           \
    {"__atomic_fetch_" name,     BUILTIN_ATOMIC_FETCH_##ID,   "ovm", 't'},                         \
    {"__atomic_" name "_fetch",  BUILTIN_ATOMIC_##ID##_FETCH, "ovm", 't'},                         \
    {"__sync_fetch_and_" name,   BUILTIN_ATOMIC_FETCH_##ID,   "ovS", 't'},                         \
    {"__sync_" name "_and_fetch", BUILTIN_ATOMIC_##ID##_FETCH, "ovS", 't'}

static const AtomicRow rows[] = {
    {"__atomic_load_n",              BUILTIN_ATOMIC_LOAD,             "om",     't'},
    {"__atomic_load",                BUILTIN_ATOMIC_LOAD,             "orm",    'v'},
    {"__atomic_store_n",             BUILTIN_ATOMIC_STORE,            "ovm",    'v'},
    {"__atomic_store",               BUILTIN_ATOMIC_STORE,            "opm",    'v'},
    {"__atomic_exchange_n",          BUILTIN_ATOMIC_EXCHANGE,         "ovm",    't'},
    {"__atomic_exchange",            BUILTIN_ATOMIC_EXCHANGE,         "oprm",   'v'},
    {"__atomic_compare_exchange_n",  BUILTIN_ATOMIC_COMPARE_EXCHANGE, "oev-mm", 'b'},
    {"__atomic_compare_exchange",    BUILTIN_ATOMIC_COMPARE_EXCHANGE, "oep-mm", 'b'},
    {"__atomic_test_and_set",        BUILTIN_ATOMIC_EXCHANGE,         "b1m",    'b'},
    {"__atomic_clear",               BUILTIN_ATOMIC_STORE,            "b0m",    'v'},
    {"__atomic_thread_fence",        BUILTIN_ATOMIC_THREAD_FENCE,     "m",      'v'},
    {"__atomic_signal_fence",        BUILTIN_ATOMIC_SIGNAL_FENCE,     "m",      'v'},
    {"__atomic_always_lock_free",    BUILTIN_COUNT,                   "--",     'b'},
    {"__atomic_is_lock_free",        BUILTIN_COUNT,                   "--",     'b'},
    {"__sync_bool_compare_and_swap", BUILTIN_ATOMIC_BOOL_CAS,         "ovv",    'b'},
    {"__sync_val_compare_and_swap",  BUILTIN_ATOMIC_VALUE_CAS,        "ovv",    't'},
    {"__sync_lock_test_and_set",     BUILTIN_ATOMIC_EXCHANGE,         "ovA",    't'},
    {"__sync_lock_release",          BUILTIN_ATOMIC_STORE,            "o0R",    'v'},
    {"__sync_synchronize",           BUILTIN_ATOMIC_THREAD_FENCE,     "S",      'v'},
    UPDATE("add", ADD), UPDATE("sub", SUB), UPDATE("and", AND),
    UPDATE("or", OR),   UPDATE("xor", XOR), UPDATE("nand", NAND)};
// clang-format on

/* A name may end with the object's size, as __atomic_load_4 does. Gives that, or 0. */
static uint64_t size_in_name(const char *name) {
    static const char *const suffixes[] = {"_1", "_2", "_4", "_8", "_16"};
    const char *suffix = strrchr(name, '_');
    for (size_t i = 0; suffix && i < COUNT_OF(suffixes); i++)
        if (strcmp(suffix, suffixes[i]) == 0)
            return 1U << i;
    return 0;
}

static bool is_by_address(const AtomicRow *row) {
    return strpbrk(row->arguments, "pr");
}

/* The size takes the place of any `_n`. */
static bool is_sized_form(const AtomicRow *row, const char *name) {
    size_t stem = (size_t)(strrchr(name, '_') - name);
    return row->arguments[0] == 'o' && !is_by_address(row) && strncmp(row->name, name, stem) == 0 &&
           (!row->name[stem] || strcmp(row->name + stem, "_n") == 0);
}

const AtomicRow *atomic_find(const char *name) {
    bool is_sized = size_in_name(name);
    for (const AtomicRow *row = rows; row < rows + COUNT_OF(rows); row++)
        if (is_sized ? is_sized_form(row, name) : strcmp(row->name, name) == 0)
            return row;
    return NULL;
}

/* One call while it is being rewritten. */
typedef struct Rewrite {
    AstExpr *call;
    Type *type; /* in which the operation works */
    AstExprs arguments;
    AstExpr *effects, *destination;
} Rewrite;

static bool is_lock_free(uint64_t size) {
    return size <= 8 && is_power_of_two(size);
}

static AstExpr *check_lock_free(Checker *checker, AstExpr *call) {
    AstExpr *size = call->arguments.items[0];
    if (!constant_reduce_integer(size))
        return builtin_bad_argument(checker, call, 0, "an integer constant");
    return become_integer(call, basic(checker, TYPE_BOOL), is_lock_free(size->bits[0]));
}

/* A struct of just bytes. As a `long double`, some of them would be lost. */
static Type *opaque_type(Checker *checker, uint64_t size) {
    Tag *tag = ARENA_NEW(&checker->types.arena, Tag);
    Member *bytes = ARENA_NEW(&checker->types.arena, Member);
    tag->kind = SPECIFIER_STRUCT;
    bytes->type = type_array(&checker->types, basic(checker, TYPE_UNSIGNED_CHAR), size);
    bytes->name = name_intern_string(checker->names, "bytes");
    Type *type = type_tagged(&checker->types, tag);
    type_complete_record(&checker->types, type, bytes, 1, (Packing){0});
    return type;
}

static Type *unsigned_of_size(Checker *checker, uint64_t size) {
    return basic(checker, size > sizeof(uint64_t) ? TYPE_UNSIGNED_INT128
                                                  : type_kind_of_rank(__builtin_ctzll(size), true));
}

static Type *aliasing(Checker *checker, Type *type) {
    type = type_variant(&checker->types, type);
    type->may_alias = true;
    return type;
}

/* The type in which to work on the object. If there is none, this says what is needed. */
static Type *working_type(Checker *checker, const AtomicRow *row, AstExpr *call) {
    if (row->arguments[0] != 'o')
        return basic(checker, TYPE_UNSIGNED_CHAR);
    uint64_t size = size_in_name(call->callee->name->text);
    if (size)
        return aliasing(checker, unsigned_of_size(checker, size));
    const Type *pointer = call->arguments.items[0]->type;
    Type *type = pointer->kind == TYPE_POINTER ? pointer->base->unqualified : NULL;
    if (!type || !type->is_complete || !type->size)
        builtin_bad_argument(checker, call, 0, "a pointer to an object of a constant size");
    else if (!is_by_address(row) && !type_is_integer(type) && type->kind != TYPE_POINTER)
        builtin_bad_argument(checker, call, 0, "a pointer to an integer or a pointer");
    else if (!is_by_address(row))
        return type;
    if (call->kind == EXPR_ERROR || !type)
        return NULL;
    return aliasing(checker, is_lock_free(type->size) ? unsigned_of_size(checker, type->size)
                                                      : opaque_type(checker, type->size));
}

static AstExpr *object_at(Checker *checker, AstExpr *address) {
    return check_expr(checker,
                      ast_unary(checker->ast, address->location, EXPR_DEREFERENCE, address));
}

/* Gives false if the call's argument does not suit the letter. */
static bool take_argument(Checker *checker, Rewrite *rewrite, char letter, AstExpr *value) {
    if (strchr("obepr", letter)) {
        if (value->type->kind != TYPE_POINTER ||
            (value->type->base->qualifiers & TYPE_ADDRESS_SPACE))
            return false;
        value = convert_exactly(checker, value, type_pointer(&checker->types, rewrite->type));
    } else if (!type_is_real(value->type) && value->type->kind != TYPE_POINTER) {
        return false;
    }
    if (letter == 'r') {
        rewrite->destination = object_at(checker, value);
        return true;
    }
    /* An order that is not known yet is taken to be the strongest. */
    bool is_dropped = letter == '-' || (letter == 'm' && !constant_reduce_integer(value));
    if (is_dropped && !is_literal(value))
        rewrite->effects = make_comma(checker, rewrite->effects, value);
    if (letter == 'm')
        value = make_integer(checker, value->location, basic(checker, TYPE_INT),
                             is_dropped ? ORDER_SEQUENTIAL
                                        : MIN(value->bits[0] & 0xffff, ORDER_SEQUENTIAL));
    else if (letter == 'p')
        value = object_at(checker, value);
    else if (letter == 'v' &&
             (type_is_floating(value->type) && rewrite->type->kind == TYPE_POINTER))
        return false;
    else if (letter == 'v')
        value = convert(checker, value, rewrite->type);
    if (letter != '-')
        ast_push(checker->ast, &rewrite->arguments, value);
    return true;
}

static bool is_supplied(char letter) {
    return strchr("01ARS", letter);
}

static AstExpr *supplied_argument(Checker *checker, const Rewrite *rewrite, char letter) {
    Location location = rewrite->call->location;
    if (letter == '0' || letter == '1')
        return make_integer(checker, location, rewrite->type, letter - '0');
    return make_integer(checker, location, basic(checker, TYPE_INT),
                        letter == 'A'   ? ORDER_ACQUIRE
                        : letter == 'R' ? ORDER_RELEASE
                                        : ORDER_SEQUENTIAL);
}

static AstExpr *finish(Checker *checker, const AtomicRow *row, const Rewrite *rewrite) {
    Type *result = row->result == 't' ? rewrite->type
                                      : basic(checker, row->result == 'b' ? TYPE_BOOL : TYPE_VOID);
    bool gives_value = row->id == BUILTIN_ATOMIC_LOAD || row->id == BUILTIN_ATOMIC_EXCHANGE;
    rewrite->call->arguments = rewrite->arguments;
    AstExpr *node = builtin_node(checker, rewrite->call, row->id,
                                 gives_value ? rewrite->type->unqualified : result);
    if (rewrite->destination)
        node =
            make_node(checker, node->location, EXPR_ASSIGN, node->type, rewrite->destination, node);
    return make_comma(checker, rewrite->effects, convert(checker, node, result));
}

AstExpr *atomic_check(Checker *checker, AstExpr *call, const AtomicRow *row) {
    if (size_in_name(call->callee->name->text) && !call->callee->symbol->is_implicit)
        return NULL;
    uint32_t wanted = 0;
    for (const char *letter = row->arguments; *letter; letter++)
        wanted += !is_supplied(*letter);
    /* A __sync call may go on to list variables, which mean nothing. */
    uint32_t most = row->name[2] == 's' ? UINT32_MAX : wanted;
    if (!check_argument_count(checker, call, call->callee->name, wanted, most) ||
        !builtin_check_values(checker, call))
        return check_poison(checker, call);
    if (row->id == BUILTIN_COUNT)
        return check_lock_free(checker, call);
    Rewrite rewrite = {.call = call, .type = working_type(checker, row, call)};
    if (!rewrite.type)
        return call;
    if (builtin_is_atomic_arithmetic(row->id) && rewrite.type->kind == TYPE_BOOL)
        return builtin_bad_argument(checker, call, 0, "a pointer to an integer other than _Bool");
    uint32_t index = 0;
    for (const char *letter = row->arguments; *letter; letter++) {
        if (is_supplied(*letter))
            ast_push(checker->ast, &rewrite.arguments,
                     supplied_argument(checker, &rewrite, *letter));
        else if (!take_argument(checker, &rewrite, *letter, call->arguments.items[index++]))
            return builtin_bad_argument(checker, call, index - 1,
                                        strchr("vm-", *letter) ? "an integer or a pointer"
                                                               : "a pointer");
    }
    return finish(checker, row, &rewrite);
}
