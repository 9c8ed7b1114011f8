/* The builtins that count the bits of an integer of any type: `__builtin_clzg` and its kin, and
 * those behind C23's <stdbit.h>. Each is rewritten to work on 64 bits at a time.
 *
 * The operand that the helpers take is unsigned, and has been held by rewrite_hold.
 */
#include "check/builtin/builtin.h"
#include "check/builtin/table.h"
#include "check/constant/constant.h"

enum { WORD_BITS = 64 };

static Type *int_type(const Rewrite *rewrite) {
    return basic(rewrite->checker, TYPE_INT);
}

static AstExpr *small_number(const Rewrite *rewrite, int value) {
    return rewrite_number(rewrite, int_type(rewrite), value);
}

static AstExpr *plus(const Rewrite *rewrite, const AstExpr *count, int more) {
    return more ? rewrite_operator(rewrite, EXPR_ADD, count, small_number(rewrite, more))
                : (AstExpr *)count;
}

static int width_of(const AstExpr *x) {
    return (int)type_width(x->type);
}

/* An operator on the promoted x, with the result cut to x's type again. */
static AstExpr *apply(const Rewrite *rewrite, AstExprKind kind, const AstExpr *x,
                      const AstExpr *right) {
    Type *type = x->type->unqualified, *promoted = type_promoted(&rewrite->checker->types, type);
    if (right && kind != EXPR_SHIFT_LEFT && kind != EXPR_SHIFT_RIGHT)
        right = rewrite_convert(rewrite, right, promoted);
    return rewrite_convert(
        rewrite, rewrite_operator(rewrite, kind, rewrite_convert(rewrite, x, promoted), right),
        type);
}

/* The 64 bits from `low` on. */
static AstExpr *word_at(Rewrite *rewrite, const AstExpr *x, int low) {
    if (low)
        x = apply(rewrite, EXPR_SHIFT_RIGHT, x, small_number(rewrite, low));
    return rewrite_hold(rewrite,
                        rewrite_convert(rewrite, x, basic(rewrite->checker, TYPE_UNSIGNED_LONG)));
}

static AstExpr *count_ones(Rewrite *rewrite, const AstExpr *x) {
    if (type_is_wide(x->type))
        return rewrite_builtin(rewrite, BUILTIN_POPCOUNT, int_type(rewrite), x);
    AstExpr *sum = NULL;
    for (int low = 0; low < width_of(x); low += WORD_BITS) {
        AstExpr *ones =
            rewrite_builtin(rewrite, BUILTIN_POPCOUNT, int_type(rewrite), word_at(rewrite, x, low));
        sum = sum ? rewrite_operator(rewrite, EXPR_ADD, sum, ones) : ones;
    }
    return sum;
}

/* `id` is CLZ or CTZ. Starts at the far end, and lets each word that has a one overrule the answer
 * so far. `if_zero` is NULL if x cannot be 0.
 */
static AstExpr *count_zeros(Rewrite *rewrite, BuiltinId id, const AstExpr *x, AstExpr *if_zero) {
    if (type_is_wide(x->type)) {
        AstExpr *count = rewrite_builtin(rewrite, id, int_type(rewrite), x);
        return if_zero ? rewrite_choice(rewrite, x, count, if_zero) : count;
    }
    int last = (width_of(x) - 1) / WORD_BITS * WORD_BITS;
    AstExpr *answer = if_zero;
    for (int done = 0; done <= last; done += WORD_BITS) {
        int low = id == BUILTIN_CLZ ? done : last - done;
        AstExpr *word = word_at(rewrite, x, low);
        AstExpr *count = plus(rewrite, rewrite_builtin(rewrite, id, int_type(rewrite), word),
                              id == BUILTIN_CLZ ? width_of(x) - low - WORD_BITS : low);
        answer = answer ? rewrite_choice(rewrite, word, count, answer) : count;
    }
    return answer;
}

/* Counting from 1, or 0 if there is none. */
static AstExpr *first_one(Rewrite *rewrite, BuiltinId id, const AstExpr *x) {
    return plus(rewrite, count_zeros(rewrite, id, x, small_number(rewrite, -1)), 1);
}

static AstExpr *all_zeros(Rewrite *rewrite, BuiltinId id, const AstExpr *x) {
    return count_zeros(rewrite, id, x, small_number(rewrite, width_of(x)));
}

/* `factor` times the highest one of x, which is not 0. */
static AstExpr *times_highest_one(Rewrite *rewrite, const AstExpr *x, int factor) {
    AstExpr *position =
        rewrite_operator(rewrite, EXPR_SUBTRACT, small_number(rewrite, width_of(x) - 1),
                         count_zeros(rewrite, BUILTIN_CLZ, x, NULL));
    return apply(rewrite, EXPR_SHIFT_LEFT, rewrite_number(rewrite, x->type->unqualified, factor),
                 position);
}

static AstExpr *bit_ceiling(Rewrite *rewrite, const AstExpr *x) {
    AstExpr *one = rewrite_number(rewrite, x->type->unqualified, 1);
    AstExpr *less = rewrite_hold(rewrite, apply(rewrite, EXPR_SUBTRACT, x, one));
    return rewrite_choice(rewrite, apply(rewrite, EXPR_SHIFT_RIGHT, x, small_number(rewrite, 1)),
                          times_highest_one(rewrite, less, 2), one);
}

static AstExpr *answer(Rewrite *rewrite, BitQuery query, const AstExpr *x) {
    switch (query) {
    case BITS_LEADING_ZEROS: return all_zeros(rewrite, BUILTIN_CLZ, x);
    case BITS_TRAILING_ZEROS: return all_zeros(rewrite, BUILTIN_CTZ, x);
    case BITS_FIRST_LEADING_ONE: return first_one(rewrite, BUILTIN_CLZ, x);
    case BITS_FIRST_TRAILING_ONE: return first_one(rewrite, BUILTIN_CTZ, x);
    case BITS_COUNT_ONES: return count_ones(rewrite, x);
    case BITS_PARITY:
        return rewrite_operator(rewrite, EXPR_BIT_AND, count_ones(rewrite, x),
                                small_number(rewrite, 1));
    case BITS_HAS_SINGLE:
        return rewrite_operator(rewrite, EXPR_EQUAL, count_ones(rewrite, x),
                                small_number(rewrite, 1));
    case BITS_WIDTH:
        return rewrite_operator(rewrite, EXPR_SUBTRACT, small_number(rewrite, width_of(x)),
                                all_zeros(rewrite, BUILTIN_CLZ, x));
    case BITS_FLOOR: return rewrite_choice(rewrite, x, times_highest_one(rewrite, x, 1), x);
    case BITS_CEILING: return bit_ceiling(rewrite, x);
    case BITS_OF_COMPLEMENT: break;
    }
    internal_error("bit query %d has no answer", query);
}

/* The first argument is not promoted, so its width counts. */
static bool has_operand(const Call *call, bool is_unsigned) {
    const Type *type = call->arguments[0]->type;
    return type_is_integer(type) && type->kind != TYPE_BOOL && !type->tag &&
           type->is_unsigned == is_unsigned;
}

static AstExpr *bad_operand(Checker *checker, const Call *call, bool is_unsigned) {
    return builtin_bad_argument(checker, call->expr, 0,
                                is_unsigned ? "an unsigned integer" : "a signed integer");
}

static AstExpr *hold_operand(Rewrite *rewrite, const Call *call) {
    AstExpr *x = call->arguments[0];
    const Member *field = convert_bit_field_of(x);
    return rewrite_hold(
        rewrite,
        field ? rewrite_convert(rewrite, x, type_of_bit_field(&rewrite->checker->types, field))
              : x);
}

AstExpr *builtin_standard_bits(Checker *checker, const Call *call) {
    if (!has_operand(call, true))
        return bad_operand(checker, call, true);
    Rewrite *rewrite = &(Rewrite){checker, call->expr->location, NULL};
    BitQuery query = call->row->detail & ~BITS_OF_COMPLEMENT;
    AstExpr *x = hold_operand(rewrite, call);
    if (call->row->detail & BITS_OF_COMPLEMENT)
        x = rewrite_hold(rewrite, apply(rewrite, EXPR_COMPLEMENT, x, NULL));
    Type *type = query == BITS_FLOOR || query == BITS_CEILING ? x->type->unqualified
                 : query == BITS_HAS_SINGLE                   ? basic(checker, TYPE_BOOL)
                                                              : basic(checker, TYPE_UNSIGNED_INT);
    return rewrite_finish(rewrite, answer(rewrite, query, x), type);
}

/* popcountg and parityg. */
AstExpr *builtin_generic_ones(Checker *checker, const Call *call) {
    if (!has_operand(call, true))
        return bad_operand(checker, call, true);
    Rewrite *rewrite = &(Rewrite){checker, call->expr->location, NULL};
    return rewrite_finish(rewrite, answer(rewrite, call->row->detail, hold_operand(rewrite, call)),
                          int_type(rewrite));
}

/* clzg and ctzg. A second argument is the result for 0. */
AstExpr *builtin_generic_zeros(Checker *checker, const Call *call) {
    bool allows_zero = call->expr->arguments.count == 2;
    if (!has_operand(call, true))
        return bad_operand(checker, call, true);
    if (allows_zero && !type_is_integer(call->arguments[1]->type))
        return builtin_bad_argument(checker, call->expr, 1, "an int");
    Rewrite *rewrite = &(Rewrite){checker, call->expr->location, NULL};
    AstExpr *x = hold_operand(rewrite, call), *if_zero = NULL;
    if (allows_zero)
        if_zero =
            rewrite_hold(rewrite, rewrite_convert(rewrite, call->arguments[1], int_type(rewrite)));
    return rewrite_finish(rewrite, count_zeros(rewrite, call->row->detail, x, if_zero),
                          int_type(rewrite));
}

/* ffsg and clrsbg. The copies of the sign are the leading zeros once a negative x is inverted. */
AstExpr *builtin_generic_signed(Checker *checker, const Call *call) {
    if (!has_operand(call, false))
        return bad_operand(checker, call, false);
    Rewrite *rewrite = &(Rewrite){checker, call->expr->location, NULL};
    AstExpr *x = hold_operand(rewrite, call);
    bool counts_signs = call->row->detail == BUILTIN_CLRSB;
    if (counts_signs)
        x = apply(rewrite, EXPR_BIT_XOR, x,
                  apply(rewrite, EXPR_SHIFT_RIGHT, x, small_number(rewrite, width_of(x) - 1)));
    x = rewrite_hold(
        rewrite, rewrite_convert(rewrite, x, type_bit_precise(&checker->types, width_of(x), true)));
    return rewrite_finish(rewrite,
                          counts_signs ? plus(rewrite, all_zeros(rewrite, BUILTIN_CLZ, x), -1)
                                       : first_one(rewrite, BUILTIN_CTZ, x),
                          int_type(rewrite));
}

AstExpr *builtin_swap_16_bytes(Checker *checker, const Call *call) {
    Rewrite *rewrite = &(Rewrite){checker, call->expr->location, NULL};
    AstExpr *x = rewrite_hold(rewrite, call->arguments[0]), *halves[2];
    for (int i = 0; i < 2; i++) {
        AstExpr *word = word_at(rewrite, x, i * WORD_BITS);
        halves[i] = rewrite_convert(
            rewrite, rewrite_builtin(rewrite, BUILTIN_BSWAP, word->type, word), call->result);
    }
    AstExpr *high = apply(rewrite, EXPR_SHIFT_LEFT, halves[0], small_number(rewrite, WORD_BITS));
    return rewrite_finish(rewrite, apply(rewrite, EXPR_BIT_OR, high, halves[1]), call->result);
}
