/* The five ways to make a parser from a grammar: the LL(1) table, and four kinds of LR automaton.
 *
 * All that is made here lives in the grammar's arena.
 */
#ifndef LRCC_GRAMMAR_METHOD_H
#define LRCC_GRAMMAR_METHOD_H

#include "grammar_tool/model/model.h"

typedef enum Method {
    METHOD_LL1,
    METHOD_LR0,
    METHOD_SLR,
    METHOD_LALR,
    METHOD_LR1,
    METHOD_BISON /* Bison's own automaton: LALR(1), unless the file says `%define lr.type` */
} Method;

const char *method_option(Method method); /* "slr" */
const char *method_title(Method method);  /* "SLR(1)" */

/* ---- LR automata ---- */

typedef struct State State;

/* A rule of which the first `dot` symbols have been seen. */
typedef struct Item {
    const Rule *rule;
    uint32_t dot;
    /* The tokens that can follow the rule here. NULL in LR(0) and SLR, whose items have none. */
    TerminalSet lookaheads;
    /* In every method, the tokens on which the table reduces by this item, or would but for a
     * conflict. Those that lost by precedence are out. NULL unless the item is complete and its
     * rule is the user's.
     */
    TerminalSet reduces_on;
} Item;

typedef enum MoveKind { MOVE_ERROR, MOVE_SHIFT, MOVE_GOTO, MOVE_REDUCE, MOVE_ACCEPT } MoveKind;

/* An entry of the ACTION or GOTO table. It is packed, since a table can have millions. */
typedef struct Move {
    MoveKind kind : 4;
    uint32_t number : 28; /* of the next state, or of the rule */
} Move;

typedef VECTOR(Move) Moves;

/* A choice between a token and a rule that their precedence decided. */
typedef struct Settlement {
    const Rule *rule;
    const Symbol *token;
    const char *outcome; /* "shift", "reduce" or "error" */
    const char *reason;
} Settlement;

struct State {
    uint32_t number; /* in Automaton.states */
    /* What to print. It is the number, but for a small textbook grammar's LALR states, which are
     * named after the LR(1) states that they merge: 3 and 6 make 36.
     */
    const char *name;
    Symbol *symbol;     /* the one on every edge that leads here; NULL for state 0 */
    VECTOR(Item) items; /* the kernel, then the rest of its closure */
    uint32_t kernel_count;
    VECTOR(Item *) reductions; /* the items that have `reduces_on`, by rising rule number */
    Move *moves; /* by symbol index. In a conflict, a shift wins, or else the earliest rule */
    VECTOR(State *) successors;   /* by goto; also those whose shift lost by precedence, if known */
    VECTOR(State *) predecessors; /* by the table's shifts and gotos */
    VECTOR(Settlement) settlements;
};

/* The tokens on which one state has the same choice of moves. */
typedef struct Conflict {
    const State *state;
    Symbols tokens;
    bool can_shift; /* or accept, if the token is a textbook's `$`, which is then the only one */
    VECTOR(const Rule *) reductions; /* by rising number */
} Conflict;

typedef struct Automaton {
    Grammar *grammar;
    Method method;
    const char *bison_type; /* under METHOD_BISON, its lr.type: "lalr", "ielr" or "canonical-lr" */
    VECTOR(State *) states;
    State *initial; /* where a parse starts: state 0, or the one after Bison's YY_PARSE_ token */
    VECTOR(Conflict) conflicts; /* by state */
} Automaton;

/* Canonical LR(1) can need millions of states, and even LR(0) exponentially many. */
enum { MOST_STATES = 50000, MOST_ITEMS = 2000000, MOST_CELLS = 30000000 };

/* For any method but LL(1). Past a limit of size, it complains and gives NULL. */
Automaton *automaton_build(Grammar *grammar, Method method);

/* The same, but in place of a complaint it gives the reason. */
Automaton *automaton_try(Grammar *grammar, Method method, const char **refusal);

/* For each state of `lr1`, by number, the state of `lalr` that has the same LR(0) items. It is
 * NULL only in a .y grammar, where precedence can put a state out of reach in one and not the
 * other.
 */
State **automaton_merges(const Automaton *lalr, const Automaton *lr1);

/* For a reader that has filled in the states' items, shifts and gotos: works out the rest. */
void automaton_complete(Automaton *automaton);

/* Replaces `moves`, a vector on the heap, by all that a cell holds: the parser's choice first. */
void automaton_cell(const State *state, const Symbol *symbol, Moves *moves);

/* The state that is printed as `name`, or NULL. */
State *automaton_find_state(const Automaton *automaton, const char *name);

const char *conflict_kind(const Conflict *conflict); /* "shift/reduce" or "reduce/reduce" */
bool conflict_has_same_choice(const Conflict *a, const Conflict *b);

/* As Bison counts: one for each token and each move beyond the first. */
typedef struct ConflictCounts {
    size_t shift_reduce, reduce_reduce, settled;
} ConflictCounts;

ConflictCounts automaton_count_conflicts(const Automaton *automaton);

static inline bool item_is_kernel(const Item *item) {
    return item->dot > 0 || item->rule->left->rules.items[0]->number == 0;
}

/* The symbol after the dot, or NULL if the item is complete. */
static inline Symbol *item_next(const Item *item) {
    return item->dot < item->rule->right.count ? item->rule->right.items[item->dot] : NULL;
}

static inline bool item_reduces_on(const Item *item, const Symbol *token) {
    return item->reduces_on && set_has(item->reduces_on, token->index);
}

/* The state that a shift or goto of `symbol` leads to, or NULL. */
static inline State *state_after(const Automaton *automaton, const State *state,
                                 const Symbol *symbol) {
    Move move = state->moves[symbol->index];
    bool is_edge = move.kind == MOVE_SHIFT || move.kind == MOVE_GOTO;
    return is_edge ? automaton->states.items[move.number] : NULL;
}

static inline void text_item(Buffer *out, const Item *item) {
    text_dotted_rule(out, item->rule, item->dot);
}

/* The textbooks' short forms: s4, r2, acc, a goto's 7, nothing for an error; s9/r1 for a cell. */
void text_move(Buffer *out, const Automaton *automaton, Move move);
void text_cell(Buffer *out, const Automaton *automaton, const State *state, const Symbol *symbol);

/* ---- The LL(1) table ---- */

/* A cell with several rules. */
typedef struct LlConflict {
    const Symbol *nonterminal, *token;
} LlConflict;

/* It has no row for Grammar.accept: a parse starts with Grammar.start above Grammar.end. */
typedef struct LlTable {
    Grammar *grammar;
    Rules *cells;
    VECTOR(LlConflict) conflicts; /* row by row */
} LlTable;

LlTable *ll_build(Grammar *grammar);

/* The rules to expand `nonterminal` by when `token` is next, by rising number. */
static inline Rules *ll_cell(const LlTable *table, const Symbol *nonterminal, const Symbol *token) {
    size_t terminals = table->grammar->terminal_count;
    return &table->cells[(nonterminal->index - terminals) * terminals + token->index];
}

/* Whether `token` is in FIRST of the right side. If not, the rule is in its cell by FOLLOW. */
bool ll_starts_with(const Rule *rule, const Symbol *token);

/* The rules by which `nonterminal` derives a string that starts with itself; none if it cannot. */
Rules ll_left_recursion(Grammar *grammar, const Symbol *nonterminal);

/* ---- Classes of grammars ---- */

typedef enum Membership { MEMBER_NO, MEMBER_YES, MEMBER_UNKNOWN } Membership;

/* A grammar is in a class if the method's table has no conflict before precedence is used. */
typedef struct Verdict {
    Membership membership;
    const char *reason;    /* styled sentences; with a yes, the size of the table */
    uint32_t state_count;  /* 0 under LL(1), or if the automaton was not built */
    size_t conflict_count; /* cells with several moves that precedence does not settle */
    size_t settled_count;  /* choices that it does settle */
    const State *state;    /* where the conflict in the reason is, or NULL */
} Verdict;

/* Fills in the verdicts by Method. */
void classify(Grammar *grammar, Verdict verdicts[METHOD_BISON]);

#endif
