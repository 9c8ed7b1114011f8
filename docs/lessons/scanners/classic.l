/* The scanner in the style of Lex, 1975. Its input, its place and the lexeme are global variables,
 * so a program can scan only one text at a time.
 */
%option noyywrap noinput nounput nodefault
%{
#include "scanners.h"
%}

%%
[0-9]+                  return NUMBER;
[A-Za-z_][A-Za-z_0-9]*  return IDENT;
"+"                     return PLUS;
[ \t\n]                 ;
.                       return UNKNOWN;
%%

void scan_classic(char *text, size_t length, Visit *visit, void *context) {
    yyin = fmemopen(text, length, "r");
    if (!yyin)
        YY_FATAL_ERROR("out of memory");
    for (Kind kind; (kind = yylex()) != END;)
        visit(kind, yytext, yyleng, context);
    fclose(yyin);
    yylex_destroy();
}
