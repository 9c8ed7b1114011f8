/* The copy of the generated parser that an ordinary compile runs, and access to its tables. */
#define GRAMMAR_HOOKS "grammar/hooks/fast.h"
#pragma GCC diagnostic ignored "-Wunused-function" /* hooks_expects does the work of one */
#include "grammar/hooks/generated.h"

/* Bison overlaps the tables' rows, and yycheck says whether an entry is this row's. Else -1. */
static int find_entry(int row, int column) {
    int index = row + column;
    return index >= 0 && index <= YYLAST && yycheck[index] == column ? index : -1;
}

static int find_action(int state, int terminal) {
    return yypact_value_is_default(yypact[state]) ? -1 : find_entry(yypact[state], terminal);
}

int hooks_action(int state, int terminal) {
    int index = find_action(state, terminal);
    if (index < 0)
        return -yydefact[state];
    return yytable_value_is_error(yytable[index]) ? 0 : yytable[index];
}

int hooks_goto(int state, int nonterminal) {
    int index = find_entry(yypgoto[nonterminal - YYNTOKENS], state);
    return index < 0 ? yydefgoto[nonterminal - YYNTOKENS] : yytable[index];
}

bool hooks_expects(int state, int terminal) {
    return terminal != YYSYMBOL_YYerror && find_action(state, terminal) >= 0 &&
           hooks_action(state, terminal);
}

int hooks_accessing_symbol(int state) {
    return YY_ACCESSING_SYMBOL(state);
}

const char *hooks_symbol_name(int symbol) {
    return yysymbol_name(symbol);
}

int hooks_terminal_count(void) {
    return YYNTOKENS;
}

int hooks_state_count(void) {
    return YYNSTATES;
}
