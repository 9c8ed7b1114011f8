/* What the files of method/ share. */
#ifndef LRCC_GRAMMAR_METHOD_PRIVATE_H
#define LRCC_GRAMMAR_METHOD_PRIVATE_H

#include "method.h"

/* ---- table.c ---- */

void state_list_reductions(Grammar *grammar, State *state);

/* Once the moves are final: finds the predecessors, the conflicts and the initial state. */
void table_finish(Automaton *automaton);

#endif
