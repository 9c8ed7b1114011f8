/* Bison's parser, with the one function that it leaves to us. It is compiled twice: by plain.c and
 * by traced.c. GRAMMAR_HOOKS names the file that generate/parser.cmake has it include.
 */
#include "grammar/hooks/hooks.h"

#include "c.tab.c" // NOLINT(bugprone-suspicious-include)

_Static_assert(sizeof(yy_state_t) == sizeof(ParserState), "ParserState must be Bison's type");
_Static_assert(YYNTOKENS < (uint8_t)TERMINAL_YYEMPTY, "a terminal must fit in a byte");

static int yyreport_syntax_error(const yypcontext_t *yyctx, Parser *parser, Ast *ast) {
    (void)ast;
    errors_report(parser, yyctx->yyssp);
    return 0;
}
