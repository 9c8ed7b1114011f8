/* The same rules, set up as lrcc's own scanner is. `reentrant` keeps all the state in an object, so
 * that several texts can be open at once, as with #include. `full` leaves the tables uncompressed,
 * which is faster, and then `8bit` is needed for bytes beyond ASCII.
 */
%option reentrant full 8bit prefix="reentrant_"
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

void scan_reentrant(char *text, size_t length, Visit *visit, void *context) {
    yyscan_t scanner;
    if (yylex_init(&scanner))
        abort();
    yy_scan_bytes(text, (int)length, scanner);
    for (Kind kind; (kind = yylex(scanner)) != END;)
        visit(kind, yyget_text(scanner), yyget_leng(scanner), context);
    yylex_destroy(scanner);
}
