/* Part of check.h: what the checker makes of an initializer. */
#ifndef LRCC_CHECK_INITIAL_VALUES_H
#define LRCC_CHECK_INITIAL_VALUES_H

#include "types/types.h"

/* One store into an automatic object. `value` has the type of what lies at `offset` (for a
 * bit-field, member->offset is already counted). If that is an array, `value` is a STRING: copy
 * `size` bytes of it.
 */
typedef struct InitialValue {
    uint64_t offset, size;
    const Member *bit_field; /* or NULL */
    AstExpr *value;
} InitialValue;

/* The `size` bytes at `offset` of a static object hold the address of `base` plus `addend`. The
 * base is a NAME, STRING, COMPOUND_LITERAL or LABEL_ADDRESS. If there is a `minus`, both are labels
 * and its address is subtracted; only then may the size be other than 8.
 */
typedef struct InitialAddress {
    uint64_t offset;
    uint32_t size;
    const AstExpr *base, *minus;
    int64_t addend;
} InitialAddress;

/* An initializer with its braces, designators and overrides resolved. Lists are in order of offset.
 */
struct Initializer {
    uint64_t size; /* the type's, or more if a flexible array member is given elements */

    /* An automatic object: evaluate `setup` if there is one, zero the object if `needs_zeroing`,
     * then make the stores in order. A scalar has exactly one, and no zeroing.
     */
    AstExpr *setup;
    bool needs_zeroing;
    VECTOR(InitialValue) values;

    /* A static or thread-local object, evaluated in full: `bytes`, then zeros up to `size`. Each
     * address lies within the bytes, which are zero there.
     */
    const uint8_t *bytes;
    uint64_t byte_count;
    VECTOR(InitialAddress) addresses;
};

#endif
