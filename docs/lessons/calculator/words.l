/* The calculator's scanner. Every match moves the location on, so each token knows its columns. */
%option noyywrap noinput nounput nodefault
%{
#include "calculator.h"
#define YY_DECL int scan(void)
#define YY_USER_ACTION \
    yylloc.first_column = yylloc.last_column + 1; yylloc.last_column += yyleng;
%}

%%
[0-9]+("."[0-9]+)?  { yylval.NUMBER = strtod(yytext, NULL); return NUMBER; }
[-+*/()]            { return *yytext; }
[ \t\r\n]+          { }
.                   { return YYUNDEF; }
<<EOF>>             { yylloc.first_column = yylloc.last_column + 1; return YYEOF; }
%%

void scan_text(const char *text) {
    yylex_destroy();
    yylloc.last_column = 0;
    if (text)
        yy_scan_string(text);
}
