/* A context-free grammar, and what follows from its rules alone: which symbols are useless or
 * nullable, FIRST and FOLLOW.
 *
 * A grammar comes from a reader (read/read.h), or is built in code:
 *
 *     Grammar grammar = {.file = "made up"};
 *     Symbol *list = grammar_symbol(&grammar, "L"), *a = grammar_symbol(&grammar, "a");
 *     grammar_add_rule(&grammar, list, (Symbol *[]){list, a}, 2);
 *     grammar_add_rule(&grammar, list, NULL, 0);
 *     grammar_finish(&grammar, list);
 */
#ifndef LRCC_GRAMMAR_MODEL_H
#define LRCC_GRAMMAR_MODEL_H

#include "grammar_tool/output/output.h"

typedef struct Symbol Symbol;
typedef struct Rule Rule;

typedef VECTOR(Symbol *) Symbols;
typedef VECTOR(Rule *) Rules;

/* One bit for each terminal, by its index. */
typedef uint64_t *TerminalSet;

typedef enum Associativity {
    ASSOCIATIVITY_UNSAID, /* no precedence at all, or one from %precedence */
    ASSOCIATIVITY_LEFT,
    ASSOCIATIVITY_RIGHT,
    ASSOCIATIVITY_NONE
} Associativity;

struct Symbol {
    const char *name;       /* as it is printed. In a .y file, a token with an alias goes by that */
    const char *styled;     /* the name, for a Document */
    const char *identifier; /* the name given in a .y file's %token, or NULL */
    uint32_t index;         /* in Grammar.symbols */
    uint32_t precedence;    /* 0 for none; a higher one binds more tightly */
    Associativity associativity;
    bool is_terminal;
    bool is_useless; /* no sentence needs it */
    Rules rules;     /* useless ones too */

    bool is_nullable;
    TerminalSet first, follow; /* ε is no member: see is_nullable */
    const Rule *shortest;      /* the rule that starts its shortest sentence; NULL if it has none */
};

struct Rule {
    uint32_t number;                /* in Grammar.rules */
    uint32_t line;                  /* 0 if it is in no file, or Bison found it useless */
    bool is_useless;                /* then it is in no set, state or table */
    bool has_no_default_precedence; /* by Bison's %no-default-prec */
    Symbol *left;
    Symbols right;
    const Symbol *precedence; /* its %prec, or NULL */
};

/* The two notations add the start rule, number 0, in different ways:
 *
 *     textbook   S' → S              the parser accepts on seeing `$` after S
 *     Bison      $accept → s $end    it shifts $end, and accepts in the state after that
 *
 * With `%start e t`, Bison adds a rule for each: $accept → YY_PARSE_e e $end.
 */
typedef struct Grammar {
    Arena arena; /* also holds all that is made from the grammar, such as automata */
    NameTable names;
    Map symbols_by_name;
    const char *file;
    bool is_bison;

    Symbols symbols; /* the terminals, then the nonterminals, each in the order of printing */
    uint32_t terminal_count;
    uint32_t set_words; /* the length of a TerminalSet */
    Rules rules;

    Symbol *end;            /* `$`, the last terminal; or $end, the first */
    Symbol *error;          /* Bison's token `error`, or NULL */
    Symbol *accept;         /* S' or $accept, the first nonterminal */
    Symbol *start;          /* the user's start symbol; of several, the chosen one */
    const Rule *start_rule; /* the rule of `accept` for it */

    struct Automaton *bison_automaton; /* the one that Bison made, if it was asked for */
} Grammar;

/* Prints "lrcc-grammar: error: " and the message. Gives false, for its caller to pass on. */
bool complain(const char *format, ...) PRINTF_LIKE(1);

/* ---- grammar.c ---- */

/* The symbol with this name, which is added if it is new. */
Symbol *grammar_symbol(Grammar *grammar, const char *name);

/* Copies the right side. */
Rule *grammar_add_rule(Grammar *grammar, Symbol *left, Symbol *const *right, uint32_t count);

/* Completes a grammar as the textbooks do. Symbols without rules become terminals, `$` and S' → S
 * are added, all is numbered, and the sets are worked out. If `start` derives no sentence, it is
 * marked useless, and the grammar is fit for nothing but printing.
 */
void grammar_finish(Grammar *grammar, Symbol *start);
void grammar_free(Grammar *grammar);

/* For a reader that orders the symbols itself, and then calls sets_compute. */
void grammar_index_symbols(Grammar *grammar);

/* `name` with as many primes as make it new: E', E'', <list'>. */
const char *grammar_fresh_name(Grammar *grammar, const char *name);

/* Takes a symbol's name, its identifier, or either without its quotes. Gives NULL for others. */
Symbol *grammar_lookup(const Grammar *grammar, const char *word);

/* The same, but complains of others. */
Symbol *grammar_find_symbol(const Grammar *grammar, const char *word);

/* The token that gives a rule its precedence: that of its %prec, or else its last. Or NULL. */
const Symbol *rule_precedence_token(const Rule *rule);

/* "%left" and so on. */
const char *associativity_directive(Associativity associativity);

/* Whether the rule is one of those added for the start symbols. */
static inline bool rule_is_start(const Grammar *grammar, const Rule *rule) {
    return rule->left == grammar->accept;
}

/* ---- Sets of terminals ---- */

static inline TerminalSet set_new(Grammar *grammar) {
    return ARENA_ARRAY(&grammar->arena, uint64_t, grammar->set_words);
}

static inline bool set_has(const uint64_t *set, uint32_t index) {
    return set[index / 64] >> index % 64 & 1;
}

static inline void set_add(TerminalSet set, uint32_t index) {
    set[index / 64] |= (uint64_t)1 << index % 64;
}

static inline void set_remove(TerminalSet set, uint32_t index) {
    set[index / 64] &= ~((uint64_t)1 << index % 64);
}

/* Tells whether `set` grew. */
static inline bool set_add_all(const Grammar *grammar, TerminalSet set, const uint64_t *more) {
    uint64_t added = 0;
    for (uint32_t i = 0; i < grammar->set_words; i++) {
        added |= more[i] & ~set[i];
        set[i] |= more[i];
    }
    return added;
}

/* The first member whose index is at least `index`, or NULL. */
Symbol *set_next(const Grammar *grammar, const uint64_t *set, uint32_t index);

/* Points `token` at each member in turn. */
#define SET_EACH(token, grammar, set)                         \
    for (Symbol * (token) = set_next(grammar, set, 0); token; \
         (token) = set_next(grammar, set, (token)->index + 1))

/* ---- sets.c ---- */

/* Finds the useless symbols and rules, the sets and the shortest sentences. */
void sets_compute(Grammar *grammar);

/* What one rule added to one symbol's FIRST or FOLLOW. */
typedef struct SetStep {
    uint32_t round; /* from 1. A round takes the rules in order, and uses each gain at once */
    const Symbol *symbol;
    const Rule *rule;
    uint32_t position; /* for FOLLOW: the symbol's, in the right side */
    TerminalSet added;
    bool adds_empty; /* for FIRST: the symbol is found to be nullable */
} SetStep;

typedef VECTOR(SetStep) SetSteps;

/* Works the sets out afresh, and lists the steps in the vectors that are not NULL. */
void sets_work_out(Grammar *grammar, SetSteps *first_steps, SetSteps *follow_steps);

/* Adds FIRST of the rule's right side from position `from` on. Tells whether that part is nullable.
 */
bool sets_add_first(const Grammar *grammar, TerminalSet set, const Rule *rule, uint32_t from);

/* ---- text.c: the notation that all the output shares ---- */

/* Pads the last line with spaces up to `column`, and by at least one. */
void text_tab(Buffer *out, size_t column);
size_t text_width(const char *text);

/* Adds a space and a word, on a new line that is indented if this one is full. */
void text_word(Buffer *out, size_t indent, const char *word);
void text_set(Buffer *out, size_t indent, const Grammar *grammar, const uint64_t *set);
void text_rule(Buffer *out, const Rule *rule);
void text_dotted_rule(Buffer *out, const Rule *rule, uint32_t dot);
void text_place(Buffer *out, const Grammar *grammar, const Rule *rule);
void text_count(Buffer *out, size_t count, const char *noun);

/* The same with styles, for a Document. A set's members have `separator` between them. */
void styled_rule(Buffer *out, const Rule *rule);
void styled_dotted_rule(Buffer *out, const Rule *rule, uint32_t dot);
void styled_set(Buffer *out, const Grammar *grammar, const uint64_t *set, const char *separator);

/* Moves the text into the grammar's arena, and leaves the buffer empty. */
const char *text_take(Grammar *grammar, Buffer *text);

#endif
