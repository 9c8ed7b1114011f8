/* What the files of method/ share. */
#ifndef LRCC_GRAMMAR_METHOD_PRIVATE_H
#define LRCC_GRAMMAR_METHOD_PRIVATE_H

#include "method.h"

/* ---- collection.c ---- */

/* Makes the states with their items and successors: of LR(1) items under METHOD_LR1, and otherwise
 * of LR(0) items. Gives NULL, or the limit that was passed.
 */
const char *collection_build(Automaton *automaton, uint32_t most_states);

/* The search starts at position `hint`. Gives NULL if the item is not there. */
Item *state_find_in_kernel(const State *state, const Rule *rule, uint32_t dot, uint32_t hint);

/* ---- lookaheads.c. `scratch` has room for a pointer for each symbol. ---- */

/* Gives the items of a closure their look-aheads, from those of the kernel. */
void lookaheads_close(Grammar *grammar, State *state, TerminalSet *scratch);

/* Gives every item of a finished collection its look-aheads. */
void lookaheads_propagate(Automaton *automaton);

/* ---- actions.c ---- */

/* Fills in the table's moves, as the automaton's method and the precedences say. */
void actions_fill(Automaton *automaton);

/* Enters a state's reductions where no shift or earlier rule is, once precedence has had its say.
 */
void actions_add_reductions(const Grammar *grammar, State *state);

/* ---- table.c ---- */

void state_list_reductions(Grammar *grammar, State *state);

/* Once the moves are final: finds the predecessors, the conflicts and the initial state. */
void table_finish(Automaton *automaton);

#endif
