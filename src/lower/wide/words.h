/* The numbers and loops that the operations on wide integers are made of. */
#ifndef LRCC_LOWER_WIDE_WORDS_H
#define LRCC_LOWER_WIDE_WORDS_H

#include "lower/wide/wide.h"

enum { WORD_BITS = 64, WORD_BYTES = 8, LOG_WORD_BITS = 6 };

/* A number in memory. Its width need not be that of a type. */
typedef struct Wide {
    IrValue address;
    uint32_t width;
    bool is_unsigned;
} Wide;

static inline Wide wide_of(const Type *type, Value value) {
    return (Wide){value.first, type->precision, type->is_unsigned};
}

static inline int64_t wide_word_count(Wide number) {
    return ((int64_t)number.width + WORD_BITS - 1) / WORD_BITS;
}

static inline IrValue wide_word(Lowering *lower, int64_t bits) {
    return lower_constant(lower, IR_I64, bits);
}

/* ---- words.c ---- */

/* Its words are not yet set. */
Wide wide_new(Lowering *lower, uint32_t width, bool is_unsigned);

/* An i64 variable. */
IrValue wide_variable(Lowering *lower, IrValue first_value);
IrValue wide_get(Lowering *lower, Wide number, IrValue index);
void wide_set(Lowering *lower, Wide number, IrValue index, IrValue word);

/* The same memory, from one of its words on. */
Wide wide_from_word(Lowering *lower, Wide number, IrValue index);

/* -1 if the number is negative, else 0. */
IrValue wide_sign(Lowering *lower, Wide number);

/* Extends the last word from the number's width, in place. */
Wide wide_wrap(Lowering *lower, Wide number);

/* A new number, of `width` bits from `position` on. Below the lowest bit there are zeros, and above
 * the highest copies of the sign. So this both converts and shifts.
 */
Wide wide_extract(Lowering *lower, Wide number, IrValue position, uint32_t width, bool is_unsigned);
Wide wide_resize(Lowering *lower, Wide number, uint32_t width, bool is_unsigned);

/* A loop whose `index` is that of each word. */
Loop wide_begin_each(Lowering *lower, Wide number);

/* ---- arithmetic.c, multiply.c and convert.c ---- */

/* `sign` is -1 or 0. The result is unsigned, and a whole number of words. */
Wide wide_negate_if(Lowering *lower, Wide number, IrValue sign);
IrValue wide_compare(Lowering *lower, IrCondition condition, Wide a, Wide b);

/* The position of the highest one, counted from 1; or 0. */
IrValue wide_bit_length(Lowering *lower, Wide number);

Wide wide_multiply(Lowering *lower, Wide a, Wide b);
Wide wide_divide(Lowering *lower, AstExprKind op, Wide a, Wide b);

/* For an integer of any type, or a pointer. */
Wide wide_from_integer(Lowering *lower, TypedValue integer, uint32_t width, bool is_unsigned);
Value wide_to_integer(Lowering *lower, Wide number, const Type *type);

#endif
