/* object_size.c, for queries.c. */
#ifndef LRCC_OPT_OBJECT_SIZE_H
#define LRCC_OPT_OBJECT_SIZE_H

#include "opt/scalar/scalar.h"

/* What is stored in a slot that holds a pointer variable of an unoptimized function. */
typedef struct SlotContents {
    VECTOR(IrValue) stored;
    bool is_unknown;
} SlotContents;

/* By slot. */
SlotContents *list_slot_contents(Pass *pass);

/* The answer to an OBJECT_SIZE. If `can_wait`, it is IR_NONE where later passes may know more.
 * `slots` is NULL unless the function is unoptimized.
 */
IrValue find_object_size(Pass *pass, IrValue query, const SlotContents *slots, bool can_wait);

#endif
