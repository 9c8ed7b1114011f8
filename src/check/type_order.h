/* All that check and lower conclude from the order of TypeKind. */
#ifndef LRCC_CHECK_TYPE_ORDER_H
#define LRCC_CHECK_TYPE_ORDER_H

#include "types/types.h"

_Static_assert(TYPE_BOOL + 1 == TYPE_CHAR && TYPE_CHAR + 1 == TYPE_SIGNED_CHAR &&
                   TYPE_SIGNED_CHAR + 2 == TYPE_SHORT && TYPE_SHORT + 2 == TYPE_INT &&
                   TYPE_INT + 2 == TYPE_LONG && TYPE_LONG + 2 == TYPE_LONG_LONG &&
                   TYPE_LONG_LONG + 2 == TYPE_INT128,
               "integers are in order of rank, in pairs");
_Static_assert(TYPE_SIGNED_CHAR + 1 == TYPE_UNSIGNED_CHAR &&
                   TYPE_SHORT + 1 == TYPE_UNSIGNED_SHORT && TYPE_INT + 1 == TYPE_UNSIGNED_INT &&
                   TYPE_LONG + 1 == TYPE_UNSIGNED_LONG &&
                   TYPE_LONG_LONG + 1 == TYPE_UNSIGNED_LONG_LONG &&
                   TYPE_INT128 + 1 == TYPE_UNSIGNED_INT128,
               "each signed integer comes just before its unsigned twin");

/* Of an integer (C17 6.3.1.1p1): 0 for the character types, 1 for short, and so on. */
static inline int type_rank(TypeKind kind) {
    return kind == TYPE_BOOL ? -1 : kind == TYPE_CHAR ? 0 : (int)(kind - TYPE_SIGNED_CHAR) / 2;
}

static inline TypeKind type_kind_of_rank(int rank, bool is_unsigned) {
    return TYPE_SIGNED_CHAR + 2 * rank + is_unsigned;
}

/* Whether `signed` or `unsigned` may be written with the keywords that name this kind. */
static inline bool type_kind_takes_sign(TypeKind kind) {
    return kind >= TYPE_CHAR && kind <= TYPE_INT128;
}

/* Of an integer. */
static inline bool type_ranks_below_int(const Type *type) {
    return type->kind < TYPE_INT;
}

static inline bool type_is_int128(const Type *type) {
    return type->kind == TYPE_INT128 || type->kind == TYPE_UNSIGNED_INT128;
}

/* Whether `type` is floating, and more precise than the real type `other`. */
static inline bool type_is_more_precise(const Type *type, const Type *other) {
    return type_is_floating(type) && (!type_is_floating(other) ||
                                      type_format(type)->precision > type_format(other)->precision);
}

#endif
