/* What a state knows about the values of a few variables: an interval for each, less some small
 * numbers. That is enough for flags, error codes, null pointers and a counter's first value.
 */
#include "check/constant/constant.h"
#include "check/warn/paths/private.h"

#include <stddef.h>

bool fact_can_describe(const Symbol *variable) {
    const Type *type = variable->type;
    return warn_is_private(variable) &&
           (type->kind == TYPE_POINTER || (type_is_integer(type) && type->size <= 8));
}

/* The upper half of a 64-bit unsigned type is left out, and no constant there is understood. */
static Fact any_value(const Symbol *variable) {
    ValueRange range = warn_range_of_type(variable->type, NULL);
    int64_t high = range.bits >= 63 ? INT64_MAX : ((int64_t)1 << range.bits) - 1;
    return (Fact){variable, range.may_be_negative ? ~high : 0, high, 0, false};
}

static bool keeps_value(const AstExpr *conversion) {
    const Type *to = conversion->type, *from = conversion->left->type;
    if (to->kind == TYPE_POINTER)
        return from->kind == TYPE_POINTER;
    return type_is_integer(to) && type_is_integer(from) && to->kind != TYPE_BOOL &&
           (to->is_unsigned == from->is_unsigned ? to->size >= from->size
                                                 : from->is_unsigned && to->size > from->size);
}

const Symbol *fact_variable_of(const AstExpr *value) {
    while ((value->kind == EXPR_CONVERT && keeps_value(value)) || value->kind == EXPR_ASSIGN)
        value = value->left;
    return value->kind == EXPR_NAME && fact_can_describe(value->symbol) ? value->symbol : NULL;
}

/* ---- Keeping facts ---- */

void state_copy(State *to, const State *from) {
    memcpy(to, from, offsetof(State, facts) + from->fact_count * sizeof(Fact));
}

Fact *state_find(State *state, const Symbol *variable) {
    for (uint32_t i = 0; i < state->fact_count; i++)
        if (state->facts[i].variable == variable)
            return &state->facts[i];
    return NULL;
}

bool state_is_free(State *state, const Symbol *variable) {
    const Fact *fact = state_find(state, variable);
    return fact && fact->is_free;
}

static void remove_fact(State *state, Fact *fact) {
    memmove(fact, fact + 1, (size_t)(&state->facts[--state->fact_count] - fact) * sizeof *fact);
}

void state_forget(State *state, const Symbol *variable) {
    Fact *fact = state_find(state, variable);
    if (fact)
        remove_fact(state, fact);
}

/* The oldest makes way. */
static Fact *add_fact(State *state, Fact fact) {
    if (state->fact_count == MOST_FACTS)
        remove_fact(state, state->facts);
    state->facts[state->fact_count] = fact;
    return &state->facts[state->fact_count++];
}

static bool find_constant(State *state, const AstExpr *value, int64_t *constant) {
    if (value->kind == EXPR_INTEGER) {
        *constant = (int64_t)integer_value(value);
        return *constant == integer_value(value);
    }
    const Fact *fact = state_find(state, fact_variable_of(value));
    *constant = fact ? fact->low : 0;
    return fact && fact->low == fact->high;
}

void state_assign(State *state, const Symbol *variable, const AstExpr *value) {
    Fact fact = any_value(variable);
    bool is_known = true;
    int64_t constant;
    if (!value)
        fact.is_free = true;
    else if (find_constant(state, value, &constant))
        fact.low = fact.high = constant;
    else if (value->kind == EXPR_ADDRESS)
        fact.low = 1;
    else
        is_known = false;
    state_forget(state, variable);
    if (is_known)
        add_fact(state, fact);
}

/* ---- Where paths meet ---- */

/* The values from 0 to 63 that a variable can have. */
static uint64_t small_values(const Fact *fact) {
    if (fact->high < 0 || fact->low > 63)
        return 0;
    return UINT64_MAX << MAX(fact->low, 0) & UINT64_MAX >> (63 - MIN(fact->high, 63)) &
           ~fact->excluded;
}

/* A variable that differs between two paths may be tied to whatever else does. */
static Fact either_fact(const Fact *a, const Fact *b) {
    bool is_same = a->low == b->low && a->high == b->high && small_values(a) == small_values(b);
    return (Fact){a->variable, MIN(a->low, b->low), MAX(a->high, b->high),
                  ~(small_values(a) | small_values(b)), a->is_free && b->is_free && is_same};
}

static void join_facts(State *state, const State *other) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->fact_count; i++)
        for (uint32_t j = 0; j < other->fact_count; j++)
            if (other->facts[j].variable == state->facts[i].variable) {
                state->facts[kept++] = either_fact(&state->facts[i], &other->facts[j]);
                break;
            }
    state->fact_count = kept;
}

void state_join(State *state, const State *other) {
    if (other->status == STATUS_UNREACHED)
        return;
    bool is_sure = other->is_sure && (state->is_sure || state->status == STATUS_UNREACHED);
    if (other->status > state->status) {
        state_copy(state, other);
    } else if (other->status == state->status) {
        if (other->doubts < state->doubts) {
            state->doubts = other->doubts;
            state->cause = other->cause;
            state->parting = other->parting;
        }
        if (state->alias != other->alias)
            state->alias = NULL;
        join_facts(state, other);
    }
    state->is_sure = is_sure;
}

/* ---- Tests ---- */

static AstExprKind mirrored(AstExprKind op) {
    return op == EXPR_LESS            ? EXPR_GREATER
           : op == EXPR_GREATER       ? EXPR_LESS
           : op == EXPR_LESS_EQUAL    ? EXPR_GREATER_EQUAL
           : op == EXPR_GREATER_EQUAL ? EXPR_LESS_EQUAL
                                      : op;
}

Comparison state_read_test(State *state, const AstExpr *test) {
    if (!expr_is_comparison(test->kind))
        return (Comparison){fact_variable_of(test), EXPR_NOT_EQUAL, 0};
    int64_t constant;
    if (find_constant(state, test->right, &constant))
        return (Comparison){fact_variable_of(test->left), test->kind, constant};
    if (find_constant(state, test->left, &constant))
        return (Comparison){fact_variable_of(test->right), mirrored(test->kind), constant};
    return (Comparison){0};
}

/* This and the next give false if no value is left. */
static bool keep_between(Fact *fact, __int128 low, __int128 high) {
    if (low > fact->high || high < fact->low)
        return false;
    fact->low = (int64_t)MAX(low, fact->low);
    fact->high = (int64_t)MIN(high, fact->high);
    return true;
}

static bool exclude(Fact *fact, __int128 value) {
    if (value == fact->low)
        return keep_between(fact, value + 1, INT64_MAX);
    if (value == fact->high)
        return keep_between(fact, INT64_MIN, value - 1);
    if (value >= 0 && value < 64)
        fact->excluded |= (uint64_t)1 << value;
    else if (value > fact->low && value < fact->high)
        fact->is_free = false;
    return true;
}

void state_assume(State *state, Comparison comparison, bool result) {
    if (!comparison.variable || state->status == STATUS_UNREACHED)
        return;
    Fact *fact =
        state_find(state, comparison.variable) ?: add_fact(state, any_value(comparison.variable));
    AstExprKind op = comparison.op;
    __int128 constant = comparison.constant;
    bool is_possible;
    if (expr_is_equality(op)) {
        is_possible = (op == EXPR_EQUAL) == result ? keep_between(fact, constant, constant)
                                                   : exclude(fact, constant);
    } else {
        __int128 first_above = constant + (op == EXPR_LESS_EQUAL || op == EXPR_GREATER);
        is_possible = (op == EXPR_LESS || op == EXPR_LESS_EQUAL) == result
                          ? keep_between(fact, INT64_MIN, first_above - 1)
                          : keep_between(fact, first_above, INT64_MAX);
    }
    if (!is_possible || (fact->low >= 0 && fact->high < 64 && !small_values(fact)))
        state->status = STATUS_UNREACHED;
}
