/* Part of target.h: a machine's registers, and what inline assembly may say about them.
 *
 * From these rules the checker gives each operand a place, and lowering takes it there.
 */
#ifndef LRCC_TARGET_ASM_H
#define LRCC_TARGET_ASM_H

#include "diag/diag.h"

/* Registers are numbered from 0 to 63. This has one bit for each. */
typedef uint64_t AsmRegisters;

#define ASM_REGISTER_BIT(number) (UINT64_C(1) << (number))

typedef enum AsmRegisterClass {
    ASM_CLASS_GENERAL,
    ASM_CLASS_VECTOR, /* these also hold floats and doubles */
    ASM_CLASS_STACK /* a stack of long doubles, on a machine that has one; the lowest is its top */
} AsmRegisterClass;

enum {
    ASM_ALLOWS_GENERAL = 1 << 0, /* any register of that class, besides those that are listed */
    ASM_ALLOWS_MEMORY = 1 << 1,
    ASM_ALLOWS_CONSTANT = 1 << 2,
    ASM_ALLOWS_PAIR = 1 << 3 /* for an __int128 */
};

/* One letter of a constraint, or on some machines a few. */
typedef struct AsmLetter {
    char name[4];
    uint8_t flags;
    AsmRegisters registers;
} AsmLetter;

/* An operand, as far as it matters to a modifier such as the k in %k0. */
typedef struct AsmOperandShape {
    int register_number; /* or -1 */
    bool is_memory, is_constant, is_floating;
    uint64_t size;
} AsmOperandShape;

/* The frame needs the stack pointer and the frame pointer. So an operand that is a register
 * variable in one of them gets another register, and the template makes up for that.
 */
typedef struct AsmFrameRegisters {
    uint8_t stack_pointer, frame_pointer;
    const char *stack_pointer_name, *frame_pointer_name;
    AsmRegisters implied_by; /* a constraint that allows all of these allows those two as well */

    /* Formats of pieces of a template, which take the operand's number. */
    const char *exchange_frame_pointer, *copy_stack_pointer;

    /* Writes one of the two into a template. Gives what is wrong, or NULL. */
    const char *(*write)(Buffer *out, int number, char modifier, uint64_t size);
} AsmFrameRegisters;

/* The templates behind __builtin_setjmp and __builtin_longjmp. Each finds the buffer's address in
 * one register, where the first also leaves its result.
 */
typedef struct AsmJumps {
    uint8_t buffer_register;
    const char *save, *restore;
    const char *protected_save, *protected_restore; /* under -fcf-protection */
} AsmJumps;

/* The pieces of the templates that reach named address spaces. */
typedef struct AsmSpaces {
    const char *prefixes[2]; /* of an operand in memory, in the order of the keywords */
    uint8_t value_register;
    const char *load,
        *store; /* formats that take a prefix. Operand 0 is the value, 1 the memory. */
} AsmSpaces;

typedef struct AsmRules {
    uint8_t register_count;
    AsmRegisters general;            /* without the frame's two, which are never handed out */
    AsmRegisters named_only;         /* general ones that only a register variable gets */
    AsmRegisters vector, stack;      /* the other classes */
    AsmRegisters short_vector, mask; /* more, of the vector and the general class, if asked for */
    AsmRegisters preserved;          /* across a call */
    uint8_t pair_low, pair_high;
    const char *stack_name;
    AsmFrameRegisters frame;

    /* Those that can hold a value of this size, besides the general ones and the stack. */
    AsmRegisters (*others_for)(uint64_t size, CpuFeatures features);

    /* Gives -1 if there is none so named. */
    int (*register_named)(const char *name);

    /* Besides "memory" and "cc": something that lrcc keeps nothing in across an asm. */
    bool (*is_harmless_clobber)(const char *name);

    const AsmLetter *letters; /* besides those of every machine; the last has no name */
    bool (*is_in_range)(const AsmLetter *letter, __int128 value);

    /* What follows "@cc" in an output. Gives -1 if there is no such condition. */
    int (*condition_named)(const char *name, size_t length);
    uint8_t condition_count;

    /* The modifier is 0 if there is none. */
    bool (*suits_modifier)(AsmOperandShape operand, char modifier);
    char size_modifier; /* writes the operand's size instead of the operand */
    bool has_dialects;  /* so that a template may say {this|that} */

    AsmJumps jumps;
    AsmSpaces spaces;
    const char *speculation_barrier; /* a template: nothing after it runs early */
} AsmRules;

static inline AsmRegisterClass target_register_class(const AsmRules *rules, int number) {
    return rules->stack & ASM_REGISTER_BIT(number)                            ? ASM_CLASS_STACK
           : (rules->vector | rules->short_vector) & ASM_REGISTER_BIT(number) ? ASM_CLASS_VECTOR
                                                                              : ASM_CLASS_GENERAL;
}

static inline bool target_is_frame_register(const AsmRules *rules, int number) {
    return number == rules->frame.stack_pointer || number == rules->frame.frame_pointer;
}

/* Whether all code can keep off this register. Some instructions and all calls need the others. */
static inline bool target_can_fix_register(const AsmRules *rules, int number) {
    return number >= 0 && (rules->general & rules->preserved & ASM_REGISTER_BIT(number));
}

/* The letter that the text starts with, or NULL. */
const AsmLetter *target_find_letter(const AsmRules *rules, const char *text);

/* Whether a letter that allows constants allows this number. */
bool target_letter_takes(const AsmRules *rules, const AsmLetter *letter, __int128 value);

/* Those that can hold a value of this size. */
AsmRegisters target_registers_for(const AsmRules *rules, uint64_t size, bool suits_stack,
                                  CpuFeatures features);

bool target_is_harmless_clobber(const AsmRules *rules, const char *name);

#endif
