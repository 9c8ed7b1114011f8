/* The x86-64 back end: one IR function in, machine code or assembler text out. */
#ifndef LRCC_X64_H
#define LRCC_X64_H

#include "obj/obj.h"

extern const ObjMachine x64_obj_machine;
extern const IrVectorMachine x64_vector_machine;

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
    AsmRegisters fixed_registers;
    bool no_red_zone;
    bool tracks_branches, has_shadow_stack; /* -fcf-protection */
    bool traditional_tls;                   /* call __tls_get_addr, and use no descriptors */
    bool verify;                            /* run the allocation checker */
    bool tracks_source;                     /* fill in ObjCode's lines and slots */
    bool keeps_listing;                     /* for x64_listing */
} X64Options;

/* What the object file claims of its code. */
ObjProperty x64_protection_property(X64Options options);

/* Working memory for compiling one function at a time. */
typedef struct X64 X64;

X64 *x64_new(X64Options options);
void x64_free(X64 *x64);

/* Compiles `function`, which it may change. The result is valid until the next call. Gives NULL if
 * x64_report has an error, or else if the stack frame would pass 2 GiB.
 */
const ObjCode *x64_compile(X64 *x64, IrFunction *function);

typedef struct X64Error {
    Location location;
    const char *text; /* NULL if there is none */
} X64Error;

typedef struct X64Report {
    X64Error bad_asm;
    X64Error bad_intrinsic; /* the text lasts as long as the function */
    X64Error forbidden_use; /* the text names the registers, which the function's options forbid */
    uint64_t frame_size;    /* of slots and spills: no saved registers, arguments or alloca */
    uint64_t stack_size;    /* all that it takes, with its return address, but for alloca */
    bool has_dynamic_stack;
} X64Report;

/* Describes the latest x64_compile. */
X64Report x64_report(const X64 *x64);

/* An instruction as the register allocator saw it, with virtual registers written as %v7. */
typedef struct X64ListedInst {
    uint32_t block; /* jumps name it as B3 */
    Location location;
    const char *text; /* NULL for a copy that coalescing removed */
} X64ListedInst;

/* Instruction i reads at position 2i and writes at 2i + 1. */
typedef struct X64Interval {
    uint32_t number;      /* of the virtual register */
    const char *variable; /* its name in the source, or NULL; "a/b" if it holds two */
    const char *place;    /* such as "%rbx" or "slot 2" */
    bool is_spilled;
    float weight; /* how often it is expected to be used */
    uint32_t range_count;
    const uint32_t (*ranges)[2]; /* each from one position up to but not including another */
} X64Interval;

typedef struct X64Listing {
    VECTOR(X64ListedInst) insts;
    VECTOR(X64Interval) intervals;
} X64Listing;

/* Describes the latest x64_compile, while its function still exists. Valid until the next. */
const X64Listing *x64_listing(X64 *x64);

#endif
