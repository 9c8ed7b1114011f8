/* What the files of read/ share. */
#ifndef LRCC_GRAMMAR_READ_PRIVATE_H
#define LRCC_GRAMMAR_READ_PRIVATE_H

#include "read.h"

/* ---- report.c ---- */

/* Makes the symbols and rules, and Bison's automaton. Gives the symbols by Bison's numbers. */
bool report_read(Grammar *grammar, const Buffer *xml, Map *by_number);

#endif
