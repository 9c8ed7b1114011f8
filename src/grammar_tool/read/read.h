/* Reads a grammar: a .y or .yy file by asking Bison, and any other in the textbooks' notation. */
#ifndef LRCC_GRAMMAR_READ_H
#define LRCC_GRAMMAR_READ_H

#include "grammar_tool/model/model.h"

typedef struct Source {
    const char *path;     /* "-" is the standard input */
    const char *file;     /* what the output calls it */
    const char *start;    /* the start symbol, or NULL for the file's first */
    bool wants_automaton; /* Bison's, of a .y file */
} Source;

/* Fills a zeroed Grammar, or complains. Either way, the caller frees it. */
bool read_grammar(Grammar *grammar, const Source *source);

/* Appends a file, or for "-" the standard input, or complains. */
bool read_file(const char *path, Buffer *contents);

/* By the ending of its name. */
bool read_is_bison(const char *path);

/* ---- bison.c, which WebAssembly must do without. Both complain if they fail. ---- */

bool read_with_bison(Grammar *grammar, const Source *source);

/* Where lrcc's grammar of C is, or NULL. */
const char *read_c_grammar_path(Arena *arena);

#endif
