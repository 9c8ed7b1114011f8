/* What the C files of this folder share. */
#ifndef LRCC_GRAMMAR_PAGE_PRIVATE_H
#define LRCC_GRAMMAR_PAGE_PRIVATE_H

#include "page.h"

/* data.c. Each appends one JSON object under `key`. */
void data_write_grammar(Buffer *out, const char *key, const Grammar *grammar);
void data_write_rounds(Buffer *out, const char *key, Grammar *grammar);
void data_write_automaton(Buffer *out, const char *key, const Automaton *automaton);
void data_write_ll_table(Buffer *out, const char *key, const LlTable *table);

#endif
