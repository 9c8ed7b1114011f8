/* All that the front end and the driver know of a machine.
 *
 * Each machine has a subfolder that fills in one Target. The stages reach it through their
 * Language, and never ask which machine it is. floating/ does arithmetic in the machines' formats.
 */
#ifndef LRCC_TARGET_H
#define LRCC_TARGET_H

#include "diag/diag.h"
#include "target/asm.h"
#include "target/cpu.h"
#include "target/floating/floating.h"
#include "target/intrinsic.h"

typedef struct TargetScalar {
    uint8_t size, alignment;
} TargetScalar;

/* The basic types. Lowering takes int to be the IR's i32, and long and pointers its i64. */
typedef struct DataModel {
    TargetScalar of_short, of_int, of_long, of_long_long, of_int128, of_pointer;
    TargetScalar of_float, of_double, of_long_double, of_float128;
    const char *const *macros; /* such as __SIZEOF_INT__ and __INT64_TYPE__; ends with NULL */
} DataModel;

typedef struct VaListMember {
    const char *name;
    enum { VA_MEMBER_INT, VA_MEMBER_UNSIGNED, VA_MEMBER_POINTER } type;
} VaListMember;

enum { MOST_VA_LIST_MEMBERS = 8 };

/* A struct, whose members only the back end uses. */
typedef struct TargetVaList {
    const char *tag;
    bool is_array; /* of one such struct, so that to pass it passes its address */
    VaListMember members[MOST_VA_LIST_MEMBERS]; /* up to the first without a name */
} TargetVaList;

/* Code that loads a static chain and jumps to a nested function. Each address is one word of it. */
typedef struct TargetTrampoline {
    uint8_t size, function_offset, chain_offset;
    uint8_t bytes[32];
} TargetTrampoline;

/* What Linux's C library and tools call things. The usual folders follow from the triple. */
typedef struct TargetSystem {
    const char *dynamic_linker;
    const char *linker_emulation; /* ld's -m */
    const char *entry_counter;    /* the C library's function that -pg calls */
    bool counter_takes_caller;
    const char *assembler_option, *linker_option; /* or NULL */

    /* For a program that is made on another machine. */
    const char *emulator;
    const char *cross_binutils, *debian_name; /* as Debian's packages have them */
} TargetSystem;

/* What lrcc can do on only some machines. The driver refuses an option that asks for more. */
typedef struct TargetSupport {
    Sanitizers sanitizers;
    bool gprof;            /* -pg */
    bool flow_protection;  /* -fcf-protection */
    bool driver_m_options; /* those in the driver's own table, such as -mno-red-zone */
} TargetSupport;

/* An operand or the result of an IR_INTRINSIC. The size is 0 if there is none. */
typedef struct InstructionValue {
    uint8_t size;
    bool is_integer;
} InstructionValue;

enum { MOST_INSTRUCTION_OPERANDS = 8 };

/* For the codes by which an IR_INTRINSIC names an instruction. No code is 0. */
typedef struct InstructionRules {
    void (*write_code)(Buffer *out, uint32_t code);
    uint32_t (*code_named)(const char *text);
    bool (*is_well_typed)(uint32_t code, bool is_pure, InstructionValue result,
                          const InstructionValue *operands, uint32_t count);
    bool (*needs_constant)(uint32_t code, uint32_t operand);
} InstructionRules;

/* A macro that is defined if, of the options in `mask`, just these are on. */
typedef struct CodeMacro {
    CodeOptions mask, options;
    const char *definition;
} CodeMacro;

typedef struct Target {
    const char *name, *triple;

    const DataModel *model;
    FloatFormatId long_double_format;
    bool has_vector_convention; /* the attribute aarch64_vector_pcs */
    bool has_fp16;              /* Arm's type __fp16 */
    bool has_unsigned_char, has_unsigned_wchar;
    bool unnamed_bit_fields_align; /* their struct, as named ones do */
    bool has_whole_containers;     /* an access to a volatile bit-field has its type's width */
    bool aligns_large_arrays;      /* to 16 bytes, whichever compiler defines them */
    uint8_t largest_bit_int_alignment;
    uint8_t largest_vector_alignment; /* or 0: any vector is aligned to its size */
    uint8_t largest_aggregate_in_registers;
    bool has_homogeneous_aggregates; /* so that a vector member must be told from a float */
    TargetVaList va_list_layout;

    const char *macros;           /* lines of #define: for the machine and long double */
    const CodeMacro *code_macros; /* NULL, or up to one with no mask */
    MachineOptions options;
    const CpuRules *cpu;
    int64_t shadow_offset; /* where libasan keeps its shadow memory */
    TargetTrampoline trampoline;
    bool has_coherent_instruction_cache; /* so that new code can run without a flush */
    const AsmRules *assembly;
    const InstructionRules *instructions;
    const IntrinsicRules *intrinsics;
    TargetSystem system;
    TargetSupport supports;
} Target;

/* The machine that lrcc compiles for unless it is told otherwise: the one that it runs on. */
const Target *target_default(void);

/* By a triple such as aarch64-linux-gnu, with or without a vendor. NULL if there is none. */
const Target *target_named(const char *triple);

/* For writing macros as a system header would have them. */
#define TARGET_DEFINE(name, value) "#define " name " " value "\n"

#endif
