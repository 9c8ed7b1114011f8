/* A second copy of the generated parser, which reports its every move.
 *
 * It is the same text as the first, with the same tables and actions, so a trace shows what an
 * ordinary compile does, and follows any edit to c.y. The first copy has no hooks to pay for.
 */
#include "grammar/parser.h"

static void observe(const Parser *parser, GrammarEvent event);
static void observe_symbol(const Parser *parser, const char *title, int symbol, int state);
static int observe_read(const Parser *parser, int symbol);
static void observe_error(const Parser *parser, int state);

#define GRAMMAR_HOOKS "grammar/hooks/traced.h"
#define YYDEBUG 1 /* for the table of the rules' lines */
#define yyparse hooks_yyparse_traced
#pragma GCC diagnostic ignored "-Wunused-function" /* the printers that the hooks replace */
#include "grammar/hooks/generated.h"

static void observe(const Parser *parser, GrammarEvent event) {
    event.token_count = parser->token_count;
    parser->input.observer->observe(parser->input.observer->context, &event);
}

static void observe_symbol(const Parser *parser, const char *title, int symbol, int state) {
    if (strcmp(title, "Shifting") == 0)
        observe(parser, (GrammarEvent){.move = GRAMMAR_SHIFT, .symbol = symbol, .state = state});
    else if (strcmp(title, "Error: popping") == 0)
        observe(parser, (GrammarEvent){.move = GRAMMAR_POP, .symbol = symbol});
    else if (strcmp(title, "Error: discarding") == 0)
        observe(parser, (GrammarEvent){.move = GRAMMAR_DISCARD});
}

static int observe_read(const Parser *parser, int symbol) {
    GrammarEvent event = {.move = GRAMMAR_READ, .symbol = symbol, .token = parser->token};
    event.is_decision = symbol == TERMINAL_TYPE || symbol == TERMINAL_VARIABLE;
    event.is_type = symbol == TERMINAL_TYPE;
    if (symbol == TERMINAL_DOUBLE_BRACKET)
        event.token.spelling = name_intern_string(parser->input.names, "[[");
    observe(parser, event);
    return symbol;
}

static void observe_error(const Parser *parser, int state) {
    int expected[YYNTOKENS], count = 0;
    for (int terminal = 0; terminal < YYNTOKENS; terminal++)
        if (hooks_expects(state, terminal))
            expected[count++] = terminal;
    observe(parser,
            (GrammarEvent){.move = GRAMMAR_ERROR, .expected = expected, .expected_count = count});
}

int hooks_parse_traced(Parser *parser, Ast *ast) {
    if (!GRAMMAR_HAS_HOOKS)
        diag_report(parser->input.diag, NO_LOCATION, DIAG_UNSUPPORTED,
                    "showing the parser's moves, in an lrcc built with this version of Bison,");
    return yyparse(parser, ast);
}

int grammar_rule_count(void) {
    return YYNRULES;
}

/* The tables count rules from 1, and the reports from 0. */
GrammarRule grammar_rule(int number) {
    return (GrammarRule){yyr1[number + 1], yyr2[number + 1], yyrline[number + 1]};
}

void grammar_write_symbol(Buffer *out, int symbol) {
    const char *name = symbol == GRAMMAR_END_SYMBOL ? "$end" : yysymbol_name(symbol);
    bool is_alias = symbol > GRAMMAR_ERROR_SYMBOL && symbol < YYNTOKENS &&
                    name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789")];
    buffer_printf(out, is_alias ? "\"%s\"" : "%s", name);
}
