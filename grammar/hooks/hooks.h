/* All that relies on the inside of the parser that Bison writes: its tables, its stack, its macros.
 *
 * The tables have kept their form for decades. The macros may change with any release, so the hooks
 * in fast.h and traced.h are put in only for the versions that ../CMakeLists.txt names.
 * Symbols and states have the numbers of Bison's reports.
 */
#ifndef LRCC_GRAMMAR_HOOKS_H
#define LRCC_GRAMMAR_HOOKS_H

#include "grammar/parser.h"

/* yyparse, telling the input's observer of each move. */
int hooks_parse_traced(Parser *parser, Ast *ast);

/* The ACTION table: a state to shift to, a rule to reduce by as -1 - number, or 0 for an error. */
int hooks_action(int state, int terminal);
int hooks_goto(int state, int nonterminal);

/* Whether the state has a move for this terminal in particular, and not only by default. */
bool hooks_expects(int state, int terminal);

/* The symbol on every edge that leads to the state. */
int hooks_accessing_symbol(int state);

/* For messages. A token goes by its alias, with no quotes. */
const char *hooks_symbol_name(int symbol);
int hooks_terminal_count(void);
int hooks_state_count(void);

#endif
