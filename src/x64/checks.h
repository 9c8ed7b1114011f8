/* Part of private.h: the sanitizers' checks, from select_check.c to emit_check.c. */
#ifndef LRCC_X64_CHECKS_H
#define LRCC_X64_CHECKS_H

#include "x64/forms.h"
#include "x64/x64.h"

/* What the `immediate` of a FORM_CHECK numbers. */
typedef struct X64 X64;

typedef struct SelectedCheck {
    IrCheck check;
    uint8_t callee_mode;
    const MachineInst *inst; /* once it is written, with the label after it */
    uint32_t back;
} SelectedCheck;

typedef struct Checks {
    VECTOR(SelectedCheck) items;
    VECTOR(const SelectedCheck *) written;
    VECTOR(MachineInst) saves; /* copies to spill slots, of what a handler may change; rax first */
    uint32_t subroutines;      /* those that are needed, by bit */
    uint32_t labels[5];        /* of those */
    uint32_t next_label;
} Checks;

/* In order. Only for a function that has checks. */
void plan_checks(X64 *x64);
void number_check_labels(X64 *x64);
void emit_check(X64 *x64, const MachineInst *inst);

/* `has_frame` is what the unwinder has been told last. */
void emit_check_stubs(X64 *x64, bool has_frame);

#endif
