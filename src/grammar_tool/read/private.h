/* What the files of read/ share. */
#ifndef LRCC_GRAMMAR_READ_PRIVATE_H
#define LRCC_GRAMMAR_READ_PRIVATE_H

#include "read.h"

/* ---- report.c ---- */

/* Makes the symbols and rules, and perhaps the automaton, from the XML that comes from a file
 * descriptor. Fills in the symbols by Bison's numbers. Gives NULL, or what is wrong with the XML.
 */
const char *report_read(Grammar *grammar, int input, bool wants_automaton, Map *by_number);

#endif
