/* Reads a grammar: a .y or .yy file by asking Bison, and any other in the textbooks' notation. */
#ifndef LRCC_GRAMMAR_READ_H
#define LRCC_GRAMMAR_READ_H

#include "grammar_tool/model/model.h"

/* The limits of a grammar in the textbooks' notation. */
enum { LARGEST_TEXT = 1000000, MOST_RULES = 5000, MOST_SYMBOLS = 2000, LONGEST_RULE = 200 };

typedef struct Source {
    const char *path;     /* "-" is the standard input */
    const char *file;     /* what the output calls it */
    const char *start;    /* the start symbol, or NULL for the file's first */
    bool wants_automaton; /* Bison's, of a .y file */
} Source;

/* Fills a zeroed Grammar, or complains. Either way, the caller frees it. */
bool read_grammar(Grammar *grammar, const Source *source);

/* The same for text in the textbooks' notation. The grammar has its `file` already. */
bool read_textbook(Grammar *grammar, const Buffer *text, const char *start);

/* Writes the grammar in that notation, so that it reads back the same. */
void text_grammar(Buffer *out, const Grammar *grammar);

/* Appends a file, or for "-" the standard input, or complains. */
bool read_file(const char *path, Buffer *contents);

/* By the ending of its name. */
bool read_is_bison(const char *path);

/* ---- bison.c, which WebAssembly must do without. Both complain if they fail. ---- */

bool read_with_bison(Grammar *grammar, const Source *source);

/* Where lrcc's grammar of C is, or NULL. */
const char *read_c_grammar_path(Arena *arena);

#endif
