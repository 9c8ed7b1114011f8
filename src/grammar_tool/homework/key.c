/* The table that a student should arrive at, seen the same way for every method. */
#include "private.h"

bool key_make(Key *key, const Request *request) {
    Grammar *grammar = request->grammar;
    const Automaton *automaton = request->automaton;
    *key = (Key){grammar, automaton, request->ll_table,
                 .method = automaton ? listing_method(automaton) : method_title(METHOD_LL1)};
    VECTOR_EACH (symbol, grammar->symbols) {
        Symbols *list = (*symbol)->is_terminal || automaton ? &key->columns : &key->nonterminals;
        if (!(*symbol)->is_useless && *symbol != grammar->accept)
            VECTOR_PUSH(&grammar->arena, *list, *symbol);
    }
    key->row_count = automaton ? automaton->states.count : key->nonterminals.count;
    return (key->row_count <= MOST_ROWS && grammar->symbols.count <= MOST_COLUMNS) ||
           complain("the %s table has %u rows, for %u symbols; homework can have at most %d and %d",
                    key->method, key->row_count, grammar->symbols.count, MOST_ROWS, MOST_COLUMNS);
}

void key_moves(const Key *key, uint32_t row, const Symbol *symbol, Moves *moves) {
    if (key->automaton) {
        automaton_cell(key->automaton->states.items[row], symbol, moves);
        return;
    }
    moves->count = 0;
    VECTOR_EACH (rule, *ll_cell(key->table, key->nonterminals.items[row], symbol))
        VECTOR_PUSH(NULL, *moves, (Move){MOVE_REDUCE, (*rule)->number});
}
