/* Turns the checker's types into those of ir/debug.h. For debug.c, at the end of the unit. */
#ifndef LRCC_LOWER_DEBUG_TYPES_H
#define LRCC_LOWER_DEBUG_TYPES_H

#include "lower/lower.h"

typedef struct DescribedType DescribedType;

/* The caller fills in the first three fields, and zeroes the rest. */
typedef struct TypeDescriber {
    IrUnit *unit;
    const Types *types;
    Arena *scratch;
    Map described;
    VECTOR(DescribedType *) unfinished;
} TypeDescriber;

/* `written` is the typedef that the declaration's specifiers name, or NULL. */
IrDebugType *lower_describe_type(TypeDescriber *describer, const Type *type, const Symbol *written);

/* The same, given the slots with the sizes of its variable length arrays, outermost first. */
IrDebugType *lower_describe_variable_type(TypeDescriber *describer, const Type *type,
                                          const Symbol *written, const uint32_t *size_slots);

/* Gives all the types their parts, and so describes the types of those too. */
void lower_finish_described_types(TypeDescriber *describer);

static inline IrDebugConstant lower_describe_constant(const AstExpr *integer) {
    return (IrDebugConstant){integer->bits[0], integer->type->is_unsigned};
}

static inline const char *lower_describe_name(const Name *name) {
    return name ? name->text : NULL;
}

#endif
