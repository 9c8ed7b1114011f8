/* What the files of explain/ share. Sentences and trees come first, then the two parsing
 * algorithms, then the searches behind a conflict's example.
 */
#ifndef LRCC_GRAMMAR_EXPLAIN_PRIVATE_H
#define LRCC_GRAMMAR_EXPLAIN_PRIVATE_H

#include "grammar_tool/explain/explain.h"

static inline Parser parser_of(const Request *request) {
    return (Parser){request->grammar, request->automaton, request->ll_table};
}

int conflicts_run(Buffer *out, Request *request);
int parse_run(Buffer *out, Request *request);
int examples_run(Buffer *out, Request *request);
int transform_run(Buffer *out, Request *request);

/* ---- heap.c: a priority queue. A zeroed one is empty. ---- */

typedef struct HeapEntry {
    double cost;
    uint32_t arrival;
    void *item;
} HeapEntry;

typedef struct Heap {
    VECTOR(HeapEntry) entries;
    uint32_t arrivals;
    int (*break_tie)(const void *a, const void *b); /* if NULL, the earlier comes first */
} Heap;

void heap_push(Arena *arena, Heap *heap, double cost, void *item);

/* The cheapest item, or NULL. */
void *heap_pop(Heap *heap);

/* ---- sentence.c ---- */

enum { LONGEST_SENTENCE = 10000 };

typedef struct Lexicon Lexicon;

typedef struct Sentence {
    Symbols tokens;         /* without the end of input */
    const Rule *start_rule; /* says which of several start symbols it is for */
    Texts notes;            /* how words that are no tokens were understood */
} Sentence;

Lexicon *lexicon_new(Grammar *grammar);

/* Gives NULL, or what is wrong with the text. */
const char *sentence_read(const Lexicon *lexicon, const char *text, Sentence *sentence);

/* Text that sentence_read takes for these tokens. */
const char *sentence_text(const Lexicon *lexicon, const Symbols *tokens);

/* ---- tree.c ---- */

/* A parse tree. A leaf has no rule, and may be a nonterminal. */
typedef struct Tree {
    const Symbol *symbol;
    const Rule *rule;
    struct Tree **children;
    bool is_lookahead; /* the token on which a conflict arises */
} Tree;

/* With a rule, the caller fills in the children. */
Tree *tree_new(Arena *arena, const Symbol *symbol, const Rule *rule);

/* One line for each rule used, from the root down. A chain of one-symbol rules shares a line. */
void tree_print(Buffer *out, size_t indent, const Tree *tree);
void tree_json(Buffer *out, const char *key, const Tree *tree);
void tree_document(Document *document, const char *caption, const Tree *tree);

/* A tree's leaves: as they are, as their shortest strings, or with brackets round each rule. */
typedef enum Detail { AS_LEAVES, AS_TOKENS, AS_GROUPS } Detail;
Texts tree_words(Arena *arena, const Tree *tree, Detail detail);

/* ---- writing.c ---- */

/* For JSON. A flag is left out unless it is set. */
void write_flag(Buffer *out, const char *key, bool flag);
void write_names(Buffer *out, const char *key, const Symbols *symbols);
void write_texts(Buffer *out, const char *key, const Texts *texts);

/* ---- driver.c ---- */

enum { MOST_STEPS = 300000 };

/* An entry of a parser's stack. It outlives its popping, so a step can keep its whole stack. */
typedef struct Frame {
    struct Frame *below;
    const State *state; /* NULL in LL(1) */
    Tree *tree;         /* NULL at the bottom of an LR stack */
    const void *popper; /* stands for the last run to pop it */
} Frame;

typedef enum Action {
    ACTION_SHIFT,
    ACTION_REDUCE,
    ACTION_EXPAND,
    ACTION_MATCH,
    ACTION_ACCEPT,
    ACTION_ERROR
} Action;

typedef struct Step {
    Frame *top;        /* before the step */
    uint32_t position; /* how many tokens have been consumed */
    Action action;
    bool is_conflict; /* the table's cell has other moves too */
    const Rule *rule;
    const State *target; /* the state that is pushed */
} Step;

typedef enum Outcome {
    OUTCOME_ACCEPTED,
    OUTCOME_REJECTED,
    OUTCOME_CIRCLES,
    OUTCOME_TOO_LONG,
    OUTCOME_UNREADABLE /* the text is no list of tokens, so there are no steps */
} Outcome;

typedef struct Trace {
    VECTOR(Step) steps;
    Outcome outcome;
    const Tree *tree; /* if accepted */
} Trace;

Trace driver_run(Arena *arena, const Parser *parser, const Sentence *sentence, uint32_t most_steps);
const char *action_name(Action action);

/* Whether a parser with this stack would come to consume the token. */
bool driver_takes(Arena *arena, const Parser *parser, Frame *top, const Symbol *token);

static inline Symbol *sentence_token(const Grammar *grammar, const Sentence *sentence,
                                     uint32_t position) {
    return position < sentence->tokens.count ? sentence->tokens.items[position] : grammar->end;
}

/* Bison's start rules end with the start symbol and $end, and a textbook's with the symbol. */
static inline Symbol *start_symbol(const Grammar *grammar, const Rule *start_rule) {
    return start_rule->right.items[start_rule->right.count - 1 - grammar->is_bison];
}

/* The token by which Bison tells several start symbols apart, or NULL. */
static inline Symbol *start_token(const Rule *start_rule) {
    return start_rule->right.items[0]->is_terminal ? start_rule->right.items[0] : NULL;
}

/* ---- context.c: whole sentences around a part of one ---- */

/* An LR stack for the searches. Its lowest entry has no tree. */
typedef struct Entry {
    const State *state;
    Tree *tree;
} Entry;

typedef struct Stack {
    Entry *entries;
    uint32_t count;
} Stack;

/* A place in a right side. */
typedef struct Use {
    const Rule *rule;
    uint32_t position;
    bool is_leading;      /* all before it is nullable */
    double before, after; /* the lengths of the shortest strings on each side */
} Use;

typedef VECTOR(Use) Uses;

/* What the searches for one parser's examples share. */
typedef struct Finder {
    Grammar *grammar;
    const Parser *parser;
    Arena *arena; /* the grammar's */
    Lexicon *lexicon;
    Rule first_rule; /* rule 0, with the end of input after it in a textbook grammar too */
    double *lengths; /* by symbol: of its shortest string */
    Uses *uses;      /* by symbol */
    Map leads;       /* by token and symbol: how its shortest string with that start begins */
    const State **approaches; /* by state: the one before it on the shortest way there */
    int64_t effort;           /* what the searches may still spend on this conflict */
} Finder;

/* What a rule's symbols after some position must derive. */
typedef enum Rest { REST_ANYTHING, REST_NOTHING, REST_TOKEN_FIRST } Rest;

/* A whole tree, and the part that shows what it is an example of. */
typedef struct Derivation {
    const Tree *whole, *focus;
} Derivation;

/* The rules on the way from a tree's root down to one node. */
typedef struct Context Context;

void finder_init(Finder *finder, const Parser *parser);

static inline const Rule *finder_rule(const Finder *finder, const Rule *rule) {
    return rule->number ? rule : &finder->first_rule;
}

/* The shortest context of a nonterminal, in which `token` follows it unless that is NULL. With a
 * stack, what is on its left must be the lowest `height` entries. Gives NULL if there is none.
 */
const Context *context_find(Finder *finder, const Stack *stack, uint32_t height,
                            const Symbol *symbol, const Symbol *token);

/* Puts a rule in a context of its left side. Its first `dot` symbols are on top of the stack.
 * Both trees are NULL if they would be too large to show.
 */
Derivation context_fill(Finder *finder, const Context *context, const Stack *stack, Item item,
                        Rest rest, const Symbol *token);

/* Appends the symbol's shortest string, but stops when `tokens`, on the heap, has `most`. */
void shortest_string(const Symbol *symbol, Symbols *tokens, uint32_t most);

/* ---- prefix.c: stacks on which a reduction is right ---- */

typedef enum Answer { ANSWER_NO, ANSWER_YES, ANSWER_UNKNOWN } Answer;

/* `upper` on top of the shortest way to its lowest state. Empty if there is no way. */
Stack prefix_below(Finder *finder, const Stack *upper);

/* Is there a stack that ends in `state`, on which both rules can be reduced with `token` next?
 * The second rule may be NULL.
 */
Answer prefix_find(Finder *finder, const State *state, const Symbol *token,
                   const Rule *const rules[2], Stack *stack);

/* ---- ambiguity.c ---- */

/* Looks for two stacks with the same states and leaves, one after each move. NULL is the shift. */
bool ambiguity_find(Finder *finder, const State *state, const Symbol *token,
                    const Rule *const moves[2], Stack stacks[2]);

/* ---- example.c ---- */

/* The first four say which method is the weakest without the conflict, in rising order. */
typedef enum Finding {
    FINDING_NO_LOOKAHEAD, /* SLR has no conflict here */
    FINDING_FOLLOW,       /* LALR has none */
    FINDING_MERGED,       /* canonical LR(1) has none */
    FINDING_UNKNOWN,      /* a search ran out of effort */
    FINDING_LOOKAHEAD,    /* one token cannot choose */
    FINDING_AMBIGUOUS,
    FINDING_LEFT_RECURSION,
    FINDING_COMMON_PREFIX
} Finding;

/* One move of a conflict, and an input for which it is right. */
typedef struct Reading {
    const Rule *rule; /* NULL for the shift */
    bool is_impossible;
    bool is_of_example; /* its input is the one that has several trees */
    Derivation derivation;
    const Sentence *sentence; /* or NULL */
} Reading;

/* A conflict of any method, and what was found out about it. */
typedef struct Example {
    const Conflict *conflict;  /* NULL in LL(1) */
    const Symbol *nonterminal; /* only in LL(1) */
    const char *kind;
    Symbols tokens;
    VECTOR(Reading) readings;   /* the parser's choice first */
    const struct Example *twin; /* an earlier one that is the same but for its state */

    /* Filled in by example_examine. */
    const Symbol *token; /* the one that the rest is about */
    Finding finding;
    Rules culprits;        /* the left recursion, or two rules with a common prefix */
    const Sentence *trial; /* to try, or NULL */
    bool is_derived;       /* the grammar derives the trial */
    bool is_met;           /* its parse comes to this conflict */
    Outcome outcome;
} Example;

void example_examine(Finder *finder, Example *example);

/* ---- advice.c: an example in words ---- */

const char *advice_finding(Finder *finder, const Example *example);
const char *advice_taken(Finder *finder, const Example *example);
const char *advice_remedy(Finder *finder, const Example *example);

/* What becomes of the trial, or NULL if there is none. */
const char *advice_outcome(const Example *example);

/* ---- causes.c ---- */

typedef enum CauseKind {
    CAUSE_UNKNOWN,
    CAUSE_NO_PRECEDENCE,    /* token */
    CAUSE_NO_ASSOCIATIVITY, /* token */
    CAUSE_NO_TOKEN,         /* rule */
    CAUSE_LONGER_FORM,      /* rule, token */
    CAUSE_EMPTY_RULE,       /* rule */
    CAUSE_SAME_RIGHT_SIDE   /* rule */
} CauseKind;

typedef struct Cause {
    CauseKind kind;
    const Rule *rule;
    const Symbol *token;
} Cause;

/* Why there is a conflict on this one of its tokens. */
Cause causes_find(const Conflict *conflict, const Symbol *token);

/* Whether one remedy serves both. Their tokens may differ. */
bool causes_are_same(Cause a, Cause b);

/* NULL if the cause is unknown. */
const char *causes_remedy(const Grammar *grammar, Cause cause);

/* The commonest causes of the automaton's conflicts, each with its usual remedy. */
void causes_print(Buffer *out, const Automaton *automaton);

/* ---- conflicts.c, for the files that print ---- */

typedef struct Report {
    Finder finder;
    const ConflictFilter *filter;
    VECTOR(Example *) examples;
    size_t left_out;   /* by --brief */
    size_t unexamined; /* listed, but past the limit on examples */
    const char *summary;
} Report;

void conflicts_text(Buffer *out, Report *report);
void conflicts_document(Document *document, Report *report, Format format);

Action reading_action(const Grammar *grammar, const Example *example, const Reading *reading);

/* The items that call for the reading's move, or in LL(1) its rule. */
typedef VECTOR(Item) Items;
Items reading_items(Grammar *grammar, const Example *example, const Reading *reading);

#endif
