/* lrcc-grammar: explains a grammar and the parsers that can be made from it.
 *
 *   read/      a file, in textbook notation or Bison's, becomes
 *   model/     a grammar with its FIRST and FOLLOW sets, from which
 *   method/    builds an LL(1) table or an LR automaton
 *   output/    writes documents in each format
 *
 * The commands are in this folder and the remaining ones. Each folder lists its own in a table.
 * main.c reads the command line into a Request, loads what the command needs, and runs it.
 */
#ifndef LRCC_GRAMMAR_TOOL_H
#define LRCC_GRAMMAR_TOOL_H

#include "grammar_tool/method/method.h"
#include "grammar_tool/output/output.h"

/* options.c has their names. Every command takes -o, and --format if it has several. */
typedef enum Option {
    OPTION_METHOD,
    OPTION_FORMAT,
    OPTION_FRAGMENT,
    OPTION_START,
    OPTION_STEPS,
    OPTION_SYMBOL,
    OPTION_STATE,
    OPTION_BRIEF,
    OPTION_TREE,
    OPTION_COUNT,
    OPTION_LEFT_RECURSION,
    OPTION_LEFT_FACTOR,
    OPTION_BLANKS,
    OPTION_SEED,
    OPTION_ANSWERS,
    OPTION_AUTOMATON,
    OPTION_MATCH,
    OPTION_RULES,
    OPTION_PART,
    OPTION_OUTPUT,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_LIMIT
} Option;

#define TAKES(option) (1U << OPTION_##option)
#define WRITES(format) (1U << FORMAT_##format)

enum {
    WRITES_PROSE = WRITES(TEXT) | WRITES(MARKDOWN) | WRITES(LATEX) | WRITES(JSON),
    WRITES_TABLES = WRITES_PROSE | WRITES(CSV) | WRITES(SVG),
    WRITES_ALL = WRITES_TABLES | WRITES(DOT)
};

/* What is loaded before a command runs. With either of the last two, an operand beyond the
 * command's own comes first, and is the grammar's file; without one, the grammar is C's.
 */
typedef enum Needs {
    NEEDS_NOTHING,
    NEEDS_GRAMMAR, /* it takes --start */
    NEEDS_PARSER   /* it takes --method too, and gets an automaton or an LL(1) table */
} Needs;

typedef struct Request Request;

typedef struct Command {
    const char *name;
    const char *synopsis, *summary; /* for --help */
    Needs needs;
    uint32_t least_operands, most_operands; /* not counting a file that `needs` loads */
    uint32_t options, formats;              /* of TAKES and WRITES */
    int error_status;                       /* if the command cannot be run; 0 stands for 1 */
    /* Gives the exit status. Whatever it appends is written out, whatever the status. */
    int (*run)(Buffer *out, Request *request);
} Command;

/* What the options ask to see. */
typedef struct Filter {
    const Symbol *symbol;
    const State *state;
    bool is_brief;
} Filter;

struct Request {
    const Command *command;
    const char *options[OPTION_LIMIT]; /* as typed; "" for a switch; NULL if not given */
    const char *const *operands;
    uint32_t operand_count;
    Format format;
    Method method; /* by default, Bison's for a .y file and LALR for another */

    Grammar *grammar;
    Automaton *automaton; /* NULL under LL(1) */
    LlTable *ll_table;    /* NULL under the other methods */
    Filter filter;
};

/* ---- request.c. Each of these complains if it gives false. ---- */

/* For a command that loads for itself: fills a zeroed Grammar, which the caller frees, from `file`
 * or for NULL from C's. Obeys --start, and settles the default of `method`.
 */
bool request_load(Request *request, Grammar *grammar, const char *file);

/* Sets `automaton` or `ll_table`, from `grammar` and `method`. */
bool request_build_parser(Request *request);

/* Reads another input, unless -o would overwrite it. */
bool request_read(const Request *request, const char *path, Buffer *contents);

/* Leaves `number` as it is if the option was not given. */
bool request_number(const Request *request, Option option, uint32_t most, uint32_t *number);

/* Appends the document in the format asked for, and frees it. */
bool request_write(const Request *request, Document *document, Buffer *out);

/* ---- options.c ---- */

/* Fills a zeroed Request from the command line, or complains. It has no command after --help or
 * --version. May reorder the arguments.
 */
bool options_read(Request *request, int count, char **arguments);
const char *options_name(Option option);
void options_print_help(Buffer *out);

/* ---- listing.c ---- */

bool listing_shows(const Filter *filter, const State *state);

/* "LALR(1)" and so on, for Bison's automata too. */
const char *listing_method(const Automaton *automaton);

/* The look-aheads to show beside an item, or NULL. */
const uint64_t *listing_lookaheads(const Automaton *automaton, const Item *item);

/* Replaces the text by an item as the book writes it, `C → c • C, c/d`, with styles. */
const char *listing_item(Buffer *text, const Automaton *automaton, const Item *item);

void listing_rules(Document *document, const Grammar *grammar);
void listing_items(Document *document, const Automaton *automaton, const State *state);

/* With an empty filter, the nodes have the states' numbers. */
void listing_graph(Document *document, const Automaton *automaton, const Filter *filter);
void listing_print_moves(Buffer *out, const Automaton *automaton, const State *state);

/* A flag must not be the first member of its object. */
void listing_json_flag(Buffer *out, const char *key, bool flag);
void listing_json_set(Buffer *out, const char *key, const Grammar *grammar, const uint64_t *set);
void listing_json_rules(Buffer *out, const Grammar *grammar);
void listing_json_moves(Buffer *out, const Automaton *automaton, const State *state);

/* ---- The commands of this folder ---- */

/* An array with an object for each class. */
void classify_json(Buffer *out, const char *key, Grammar *grammar);

int classify_run(Buffer *out, Request *request);
int sets_run(Buffer *out, Request *request);
int states_run(Buffer *out, Request *request);
int table_run(Buffer *out, Request *request);
int diff_run(Buffer *out, Request *request);

#endif
