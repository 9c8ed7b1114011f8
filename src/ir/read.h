/* The IR reader's state. read_tokens.c cuts the text into tokens, read.c reads the declarations of
 * a unit, and read_function.c reads each function.
 */
#ifndef LRCC_IR_READ_H
#define LRCC_IR_READ_H

#include "ir/text.h"

#include <setjmp.h>

enum { LARGEST_OFFSET = 1 << 28 }; /* in an instruction: see ir_is_small_offset */

typedef enum IrTokenKind {
    IR_TOKEN_END,
    IR_TOKEN_NEWLINE,
    IR_TOKEN_WORD,
    IR_TOKEN_NUMBER,
    IR_TOKEN_STRING, /* with its quotes */
    IR_TOKEN_SYMBOL, /* @name or @"name" */
    IR_TOKEN_SLOT,   /* &name */
    IR_TOKEN_ADDEND, /* +8 or -8, touching the symbol or slot before it */
    IR_TOKEN_FLAG,   /* !name */
    IR_TOKEN_PUNCTUATION
} IrTokenKind;

typedef struct IrToken {
    IrTokenKind kind;
    uint32_t length;
    const char *text;
} IrToken;

typedef struct IrReader {
    IrUnit *unit;
    const char *path, *text;
    Buffer *error;
    jmp_buf on_error;
    Arena arena;
    const IrToken *token; /* the next one */
    NameTable names;
    Map symbols;          /* by Name */
    IrFunction *function; /* being read, or NULL */
} IrReader;

/* Reports an error at the token, and abandons the text. */
_Noreturn void ir_reader_fail(IrReader *reader, const IrToken *token, const char *format, ...)
    PRINTF_LIKE(3);

/* Cuts the whole text into tokens, and points the reader at the first. */
void ir_reader_scan(IrReader *reader);

bool ir_token_is(const IrToken *token, const char *text);

/* Steps over the next token if it is this one. */
bool ir_reader_accept(IrReader *reader, const char *text);
void ir_reader_expect(IrReader *reader, const char *text);

/* Steps over the next token if it is in the list, and gives its index there, or else -1. */
int ir_reader_choose(IrReader *reader, const char *const *words);

/* Takes a token of this kind. `what` names the kind in the error. */
const IrToken *ir_reader_take(IrReader *reader, IrTokenKind kind, const char *what);
void ir_reader_end_line(IrReader *reader);

/* An integer token's value, of which the last `suffix` characters are no part. */
int64_t ir_token_integer(IrReader *reader, const IrToken *token, uint32_t suffix);
int64_t ir_read_integer(IrReader *reader, int64_t lowest, int64_t highest);
int64_t ir_read_addend(IrReader *reader, int64_t lowest, int64_t highest);
uint32_t ir_read_alignment(IrReader *reader);

/* The bytes between the token's quotes, and a NUL, in the unit's arena. */
char *ir_token_string(IrReader *reader, const IrToken *token, size_t *length);

/* A key for maps that is the same for tokens that are spelled the same. */
uint64_t ir_token_key(IrReader *reader, const IrToken *token);

IrSymbol *ir_read_symbol(IrReader *reader);
bool ir_read_attribute(IrReader *reader, IrSymbol *symbol);
IrPassing ir_read_passing(IrReader *reader);

/* Reads the text that follows the word `asm`. */
IrAsm *ir_read_asm_text(IrReader *reader);

/* Reads what follows the word `function` into reader->function. */
void ir_read_function(IrReader *reader);

#endif
