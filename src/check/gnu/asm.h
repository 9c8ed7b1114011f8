/* What the three files that check an asm statement share. asm.c has the overview. */
#ifndef LRCC_CHECK_ASM_H
#define LRCC_CHECK_ASM_H

#include "check/checker.h"

enum { MOST_ASM_OPERANDS = 30 };

/* The outputs and then the inputs, numbered as the template names them. */
typedef struct AsmOperands {
    const AsmRules *rules;
    CpuFeatures features;
    uint32_t count, output_count;
    AstAsmOperand *items[MOST_ASM_OPERANDS];
    /* The stack or frame pointer, for a register variable in one of those, and otherwise 0. Such an
     * operand's `place` is another register: see AsmFrameRegisters.
     */
    uint8_t frame_registers[MOST_ASM_OPERANDS];
} AsmOperands;

/* Whether the text starts with [name]. */
bool asm_is_bracketed(const char *text, const Name *name);

/* Reads a number or a [name] and steps over it. Gives `count` or more if no operand is so named. */
uint32_t asm_read_reference(const AsmOperands *operands, const char **text);

/* Whether the two are written alike and have no effects, and so are one value or one object. */
bool asm_is_same_operand(const AstExpr *a, const AstExpr *b);

/* Sets each operand's `kind` and `place`. Gives false after reporting that it cannot be done. */
bool asm_place_operands(Checker *checker, AstAsm *assembly, AsmOperands *operands);

/* Sets the statement's `text` from its template. */
void asm_rewrite_template(Checker *checker, AstAsm *assembly, const AsmOperands *operands);

#endif
