/* The x86-64 back end: one IR function in, machine code or assembler text out. */
#ifndef LRCC_X64_H
#define LRCC_X64_H

#include "obj/obj.h"

typedef enum X64Addressing {
    X64_PIE,   /* a position-independent executable; also serves for -no-pie */
    X64_SHARED /* -fPIC: another module may override a visible symbol */
} X64Addressing;

typedef struct X64Options {
    ObjFormat format;
    X64Addressing addressing;
    bool optimize; /* spend time on better code */
    bool small;    /* -Os: no padding or duplication */
    bool keep_frame_pointer;
    bool no_red_zone;
    bool verify; /* run the allocation checker */
} X64Options;

/* Working memory for compiling one function at a time. */
typedef struct X64 X64;

X64 *x64_new(X64Options options);
void x64_free(X64 *x64);

/* Compiles `function`, which it may change. The result is valid until the next call. Gives NULL if
 * the stack frame would pass 2 GiB.
 */
const ObjCode *x64_compile(X64 *x64, IrFunction *function);

/* Writes every row of the instruction table, with many operands, as the body of `symbol`, so that
 * the text and the bytes can be compared. `target` is a symbol for them to refer to.
 */
const ObjCode *x64_sample_instructions(X64 *x64, const IrSymbol *symbol, IrSymbol *target);

#endif
