/* Builds LR automata. */
#include "private.h"

Automaton *automaton_build(Grammar *grammar, Method method) {
    if (method != METHOD_BISON)
        complain("only Bison's automaton can be built so far");
    return method == METHOD_BISON ? grammar->bison_automaton : NULL;
}
