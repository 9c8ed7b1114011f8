/* The stages of `regex`. Their algorithms, and the names of their states, are those of Aho, Lam,
 * Sethi and Ullman's Compilers, chapter 3.
 *
 *   pattern.c, rules.c   text becomes a tree for each rule
 *   thompson.c           the trees become one NFA
 *   alphabet.c           characters that the NFA cannot tell apart become one input symbol
 *   subsets.c            the NFA becomes a DFA
 *   minimize.c           states that no text tells apart are merged
 *   match.c              runs the DFA
 *
 * A function that gives false or NULL has complained.
 */
#ifndef LRCC_GRAMMAR_REGEX_PRIVATE_H
#define LRCC_GRAMMAR_REGEX_PRIVATE_H

#include "regex.h"

#define NO_STATE UINT32_MAX

enum {
    LAST_CHARACTER = 0x10ffff,
    MOST_NFA_STATES = 5000,
    MOST_DFA_STATES = 2000,
    MOST_STATES_WITH_STEPS = 300,
    MOST_INPUT_SYMBOLS = 256,
    LONGEST_MATCH = 1000
};

typedef VECTOR(uint32_t) Numbers;

/* ---- Patterns ---- */

typedef struct CharRange {
    uint32_t first, last;
} CharRange;

/* Once tidied, its ranges ascend and do not touch. */
typedef VECTOR(CharRange) CharSet;

typedef enum PatternKind {
    PATTERN_EMPTY,
    PATTERN_SET,
    PATTERN_SEQUENCE,
    PATTERN_CHOICE,
    PATTERN_REPEAT
} PatternKind;

#define UNBOUNDED UINT32_MAX

typedef struct Pattern {
    PatternKind kind;
    CharSet set;
    VECTOR(struct Pattern *) parts;
    uint32_t least, most; /* repetitions */
    uint32_t depth;
} Pattern;

/* Where a pattern is: `next` points into `line`, which ends with a NUL. */
typedef struct PatternPlace {
    const char *file;
    uint32_t line_number;
    const char *line, *next;
} PatternPlace;

/* A name for a pattern, in a Flex file. It is parsed when it is first used. */
typedef struct Definition {
    const char *name;
    PatternPlace place;
    Pattern *pattern;
    bool is_being_read;
} Definition;

typedef struct ScanRule {
    const char *text, *name; /* the name may be NULL */
    Pattern *pattern;
} ScanRule;

/* ---- Automata. Rules count from 1, and a state whose rule is 0 does not accept. ---- */

/* In Thompson's NFA a state reads one set of characters, or has only ε moves. */
typedef struct NfaState {
    const CharSet *set;
    Numbers symbols; /* that make up the set */
    Numbers targets;
    uint32_t rule;
} NfaState;

typedef struct DfaState {
    const char *name;
    Numbers members;   /* the NFA's states, or in the minimal DFA the DFA's, ascending */
    uint32_t *targets; /* by input symbol. There is no dead state: NO_STATE stands for it */
    uint32_t rule;
} DfaState;

typedef VECTOR(DfaState) Dfa;

typedef struct SubsetStep {
    uint32_t from, symbol, to;
    Numbers moved; /* before the ε-closure */
    bool is_new;
} SubsetStep;

/* `state` left the group of `first`, since on `symbol` they go to different groups. */
typedef struct Split {
    uint32_t first, state, symbol;
} Split;

typedef struct Partition {
    uint32_t *group_of; /* each DFA state's; groups are in the order of their first states */
    uint32_t group_count;
    VECTOR(Split) splits; /* that made it from the last */
} Partition;

/* ---- Runs ---- */

typedef struct RunStep {
    const char *character; /* NULL at the start */
    uint32_t state;        /* of the DFA, or NO_STATE once it is stuck */
} RunStep;

typedef struct Lexeme {
    const char *text;       /* with escapes for what cannot be seen */
    uint32_t start, length; /* in characters */
    uint32_t rule;
} Lexeme;

typedef struct Run {
    VECTOR(RunStep) steps;  /* from the start of the text, for as long as there is a move */
    VECTOR(Lexeme) lexemes; /* of a scanner */
    bool is_accepted;
    const char *verdict;
} Run;

/* ---- All that is known of the patterns. A zeroed one is empty. ---- */

typedef struct Regex {
    Arena arena;
    VECTOR(Definition) definitions;
    VECTOR(ScanRule) rules;
    bool is_scanner;         /* it has several rules, or they came from a file */
    bool has_ignored_spaces; /* in a pattern */
    bool has_steps;          /* whether to keep `steps` and `rounds` */
    VECTOR(NfaState) nfa;    /* each automaton starts in its first state */
    VECTOR(CharSet) symbols;
    Dfa dfa, minimal;
    VECTOR(SubsetStep) steps;
    VECTOR(Partition) rounds;
    uint32_t *minimal_of; /* each DFA state */
    Run *run;
} Regex;

typedef enum Stage { STAGE_NFA = 1, STAGE_DFA = 2, STAGE_MINIMAL = 4, STAGE_ALL = 7 } Stage;

/* pattern.c. In a file a space ends the pattern, and the place is left there. */
Pattern *pattern_read(Regex *regex, PatternPlace *place, bool is_in_file);
bool pattern_complain(const PatternPlace *place, const char *at, const char *format, ...)
    PRINTF_LIKE(3);

/* rules.c: a Flex file, or a pattern on each line. */
bool rules_read(Regex *regex, const char *file, const char *text, size_t length);

/* alphabet.c */
void charset_tidy(CharSet *set);
CharSet charset_complement(Arena *arena, CharSet set);
bool charset_has(CharSet set, uint32_t code);
const char *charset_text(Arena *arena, CharSet set);
void character_text(Buffer *out, uint32_t code);
bool alphabet_build(Regex *regex);

bool thompson_build(Regex *regex);
bool subsets_build(Regex *regex);
bool minimize(Regex *regex);
bool match_run(Regex *regex, const char *text);

/* minimize.c */
Numbers partition_group(Regex *regex, const Partition *partition, uint32_t group);

/* report.c */
#define REPORT_SPACES_NOTE "Spaces are ignored. Write " AS_TERMINAL("\" \"") " to match one."
void report_build(Document *document, Regex *regex, Stage stages, Format format);
const char *report_first_groups(const Regex *regex);
const char *report_split(Regex *regex, Split split);

/* json.c */
void report_json(Buffer *out, Regex *regex, Stage stages);

#endif
