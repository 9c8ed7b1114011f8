/* The scanner for grammars as textbooks write them: E -> E + T | T.
 *
 * It is given clean text (typography.c), and cuts it into pieces. It does not decide whether `aSb`
 * is one symbol or three: that depends on which names have rules, so words.c does it afterwards.
 *
 * The same characters can mean two things: `:=` is the arrow in `S := a`, and a terminal in
 * `S -> id := E`. Start conditions keep track of how far into the line the scanner is.
 */

%option reentrant bison-bridge extra-type="Draft *" prefix="notation_"
%option 8bit nodefault noinput nounput noyywrap never-interactive nounistd warn

%top{
#include "grammar_tool/read/draft.h"
}

%{
#include "notation_parser.h"

#define YYSTYPE NOTATION_STYPE

/* Flex runs this before each action, so every token has its text and place. */
#define YY_USER_ACTION *yylval = draft_advance(yyextra, yytext, yyleng);

#define SYMBOL(piece_kind) (yylval->kind = (piece_kind), BEGIN(BODY), TOKEN_SYMBOL)
#define NAME(piece_kind)                                                            \
    (yylval->kind = (piece_kind), BEGIN(YY_START == INITIAL ? AFTER_NAME : BODY), TOKEN_NAME)
#define MISTAKE(...) (draft_error(yyextra, yylval, __VA_ARGS__), TOKEN_NOTATION_error)
%}

/* INITIAL is the start of a line, AFTER_NAME follows its first name, and BODY is the rest. */
%s AFTER_NAME BODY

blank       [ \t]

/* Beyond ASCII, Unicode's blocks of signs and arrows are signs, and all else counts as letters. */
more        [\x80-\xbf]
wide_sign   \xc2{more}|\xc3[\x97\xb7]|\xe2{more}{2}
subscript   \xe2\x82[\x80-\x9c]
wide_letter \xc3[\x80-\x96\x98-\xb6\xb8-\xbf]|[\xc4-\xdf]{more}|[\xe0\xe1\xe3-\xef]{more}{2}|[\xf0-\xf4]{more}{3}
letter      [A-Za-z0-9_]|{wide_letter}
part        {letter}({letter}|{subscript}|')*
word        {part}(-{part})*
bracketed   "<"{part}([ -]+{part})*">"
quoted      '[^'\n]*'|\"[^"\n]*\"|'\\''|\"\\\"\"

/* `<` and `/` may only start an operator, so that a name or a comment can come right after one. */
operator    [-+*/=<>!&^~?:@%\\][-+*=>!&^~?:@%\\]*|"<<"=?|"||"|"."+

arrow       -+>|→|::=
weak_arrow  :|:=|=|=+>|⇒

%%

{blank}+                       { yyextra->is_after_blank = true; }
\n                             { BEGIN(INITIAL); return TOKEN_NEWLINE; }

"/*"([^*]|"*"+[^*/])*"*"+"/"   { yyextra->is_after_blank = true; }
"/*"                           { return MISTAKE("this comment has no end"); }
<INITIAL>("#"|"//").*          { }
{blank}+("#"|"//").*|"//".*    { if (YY_START != INITIAL) draft_note_comment(yyextra, yylval); }

    /* In the first column these continue no rule, so they are other languages' comments, or a
     * Markdown fence. Elsewhere they may be terminals: habits.c looks at those.
     */
^("%"|"--"|"(*"){blank}.*      |
^"```".*                       { }

    /* The number or bullet of a rule that was copied from a book: (1) or 1. */
<INITIAL>([(\[]?[0-9]+[.):\]]|•)/{blank} { }

\\(to|rightarrow|mid|epsilon|varepsilon|lambda)/[^A-Za-z] {
                                 return MISTAKE("%s is LaTeX; write ->, | and ε or epsilon", yytext); }

<INITIAL>"%%"                  { if (yyextra->separator_count++) return TOKEN_YYEOF; }
<INITIAL>"%"(start|token|left|right|nonassoc|precedence) { BEGIN(BODY); return TOKEN_DIRECTIVE; }
<INITIAL>"%"([a-z][-a-z]*|"{") { if (!strcmp(yytext, "%empty")) { return SYMBOL(PIECE_EMPTY); }
                                 return MISTAKE("unknown directive %s; a grammar for Bison needs a "
                                                "name that ends in .y", yytext); }
"%prec"                        { return TOKEN_PREC; }
"%empty"                       { return SYMBOL(PIECE_EMPTY); }

<INITIAL,AFTER_NAME>{arrow}    { BEGIN(BODY); return TOKEN_ARROW; }
<INITIAL,AFTER_NAME>{weak_arrow} { BEGIN(BODY);
                                 return draft_takes_arrow(yyextra, yytext) ? TOKEN_ARROW
                                                                           : SYMBOL(PIECE_SIGN); }
<BODY>{arrow}                  { return MISTAKE("an arrow must come after one name, at the start of "
                                                "a line; for a terminal, write '%s'", yytext); }
"|"                            { BEGIN(BODY); return TOKEN_BAR; }

{word}                         { return NAME(PIECE_WORD); }
{bracketed}                    { return NAME(PIECE_BRACKETED); }
{quoted}                       { return SYMBOL(yyleng > 2 ? PIECE_QUOTED : PIECE_EMPTY); }
['"]                           { return MISTAKE("this quote is not closed on its line"); }
"<"/{bracketed}                { return SYMBOL(PIECE_SIGN); }
<BODY>{operator}               |
{wide_sign}|.                  { return SYMBOL(PIECE_SIGN); }

%%

bool notation_read(Draft *draft, const Buffer *text) {
    yyscan_t scanner;
    if (yylex_init_extra(draft, &scanner))
        return complain("out of memory");
    yy_scan_bytes(text->bytes, (int)text->length, scanner);
    bool is_read = !notation_parse(scanner, draft);
    yylex_destroy(scanner);
    return is_read;
}
