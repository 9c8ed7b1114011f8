/* What the driver asks of a machine's back end: one IR function in, machine code or text out. */
#ifndef LRCC_CODEGEN_H
#define LRCC_CODEGEN_H

#include "obj/obj.h"

typedef struct CodegenOptions {
    ObjFormat format;
    CodeOptions code; /* the command line's; a function has its own */
    bool is_shared;   /* -fPIC: another module may override a visible symbol */
    bool optimize;    /* spend time on better code */
    bool small;       /* -Os: no padding or duplication */
    bool debug;       /* -Og: each statement keeps its own instructions, in order */
    bool keep_frame_pointer;
    AsmRegisters fixed_registers;
    bool no_red_zone;
    bool tracks_branches, has_shadow_stack; /* -fcf-protection */
    bool traditional_tls;                   /* call __tls_get_addr, and use no descriptors */
    bool verify;                            /* run the allocation checker */
    bool tracks_source;                     /* fill in ObjCode's lines and slots */
    bool keeps_listing;                     /* for the views */
} CodegenOptions;

typedef struct CodegenError {
    Location location;
    const char *text; /* NULL if there is none */
} CodegenError;

typedef struct CodegenReport {
    CodegenError bad_asm;
    CodegenError bad_intrinsic; /* the text lasts as long as the function */
    CodegenError
        forbidden_use; /* the text names the registers, which the function's options forbid */
    CodegenError unsupported; /* the text names what this machine lacks */
    uint64_t frame_size;      /* of slots and spills: no saved registers, arguments or alloca */
    uint64_t stack_size;      /* all that it takes, with its return address, but for alloca */
    bool has_dynamic_stack;
} CodegenReport;

/* An instruction as the register allocator saw it, with virtual registers written as %v7. */
typedef struct ListedInst {
    uint32_t block; /* jumps name it as B3 */
    Location location;
    const char *text; /* NULL for a copy that coalescing removed */
} ListedInst;

/* Instruction i reads at position 2i and writes at 2i + 1. */
typedef struct ListedInterval {
    uint32_t number;      /* of the virtual register */
    const char *variable; /* its name in the source, or NULL; "a/b" if it holds two */
    const char *place;    /* a register's name, or "slot 2" */
    bool is_spilled;
    float weight; /* how often it is expected to be used */
    uint32_t range_count;
    const uint32_t (*ranges)[2]; /* each from one position up to but not including another */
} ListedInterval;

typedef struct Listing {
    VECTOR(ListedInst) insts;
    VECTOR(ListedInterval) intervals;
} Listing;

typedef struct CodeGenerator {
    const Target *target;
    const ObjMachine *obj_machine;
    const IrVectorMachine *vectors;

    /* What the object file claims of its code. NULL if nothing. */
    ObjProperty (*property)(CodegenOptions options);

    /* The state is working memory for compiling one function at a time. */
    void *(*create)(CodegenOptions options);
    void (*destroy)(void *state);

    /* May change `function`. The result is valid until the next call. Gives NULL if the report has
     * an error, or else if the stack frame would pass 2 GiB.
     */
    const ObjCode *(*compile)(void *state, IrFunction *function);

    /* These describe the latest function, while that still exists. */
    CodegenReport (*report)(const void *state);
    const Listing *(*listing)(void *state);

    IrMachineTraits traits;
} CodeGenerator;

#endif
