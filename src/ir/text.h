/* What the printer, the reader and the verifier share: the words of the IR's text, and the rules
 * for the types that it leaves out. docs/ir.md describes the text.
 */
#ifndef LRCC_IR_TEXT_H
#define LRCC_IR_TEXT_H

#include "ir/ir.h"

/* Each list is indexed by its enumeration, or by bit number for flags, and ends with NULL. */
extern const char *const ir_op_words[];
extern const char *const ir_type_words[];
extern const char *const ir_condition_words[];
extern const char *const ir_linkage_words[];
extern const char *const ir_visibility_words[];
extern const char *const ir_alias_words[];
extern const char *const ir_ordering_words[];
extern const char *const ir_call_flag_words[];
extern const char *const ir_tls_model_words[];
extern const char *const ir_option_words[];
extern const char *const ir_asm_kind_words[];
const char *const *ir_flag_words(IrOp op);

/* The operators written between their operands, by IrOp. NULL for the other operations. */
extern const char *const ir_infix_words[IR_OP_COUNT];

/* A bool of IrSymbol that one word sets. The list ends with a NULL word. */
typedef struct IrSymbolFlag {
    const char *word;
    size_t offset;
} IrSymbolFlag;

extern const IrSymbolFlag ir_symbol_flags[];

/* The index of this word in the list, or -1. */
int ir_find_word(const char *const *words, const char *text, size_t length);

/* The operation so named, or IR_NOP. */
IrOp ir_find_op(const char *text, size_t length);

bool ir_is_word_character(char character);

/* Whether the word is `letter` and a number, as the printer's own names are. */
bool ir_is_numbered(const char *text, size_t length, char letter);

/* Whether the instruction's `detail` is a type. */
bool ir_has_type_detail(IrOp op);

/* What the `offset` of an operation on vectors holds: one of these words, or else perhaps an index.
 */
const char *const *ir_offset_words(IrOp op);
bool ir_offset_is_index(IrOp op);

/* The type of the result where the text states none. */
IrType ir_implied_type(const IrFunction *function, const IrInst *inst);

/* The type of a bare integer written as this operand. */
IrType ir_implied_operand_type(const IrFunction *function, const IrInst *inst, uint32_t index);

static inline IrValue ir_operand(const IrInst *inst, uint32_t index) {
    return ir_operands((IrInst *)inst)[index];
}

/* A phi's input. The text lists them by predecessor in layout order, then by edge. */
typedef struct IrTextInput {
    uint32_t block_number, edge;
    IrValue value;
} IrTextInput;

void ir_sort_inputs(IrTextInput *inputs, uint32_t count);

bool ir_intrinsic_is_well_typed(const IrFunction *function, const IrInst *inst);
bool ir_vector_is_well_typed(const IrFunction *function, const IrInst *inst);

/* Whether an ASM's template, operands and ASM_OUTPUTs all agree. */
bool ir_asm_is_well_formed(const IrFunction *function, IrValue value);

/* Prints `value` as ir_print_function would, after the name of its block. */
void ir_print_in_context(Buffer *out, const IrFunction *function, IrValue value);
void ir_print_symbol_name(Buffer *out, const IrSymbol *symbol);

#endif
