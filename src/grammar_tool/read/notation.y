/* The grammar of grammars as textbooks write them. Its actions only fill in a Draft (draft.h).
 *
 * It goes line by line, because nothing closes a rule. Without the line ends, the parser could not
 * tell whether B in `A -> a B -> b` belongs to the first rule until it had seen the arrow after it.
 */
%require "3.6"
%expect 0

/* No global variables: the scanner and the draft are passed in. */
%define api.pure full
%param {void *scanner}
%parse-param {Draft *draft}

/* The names start with notation_ and TOKEN_, and every value is a piece of the text. */
%define api.prefix {notation_}
%define api.token.prefix {TOKEN_}
%define api.value.type {Piece}

/* A syntax error says what was expected, using the names in quotes below. */
%define parse.error detailed

%code requires {
#include "grammar_tool/read/draft.h"
}

%code {
int notation_lex(Piece *value, void *scanner);

#define notation_error(scanner, draft, message) draft_error(draft, &(draft)->latest, "%s", message)

/* The draft has reported the mistake already. */
#define CHECK(call) if (!(call)) YYABORT
}

%token NAME "name" SYMBOL "terminal" ARROW "arrow" BAR "|" NEWLINE "end of line"
%token DIRECTIVE "directive" PREC "%prec"

%%

file
  : %empty
  | file line NEWLINE
  ;

line
  : %empty
  | directive declared
  | opening alternatives
  ;

/* %left + - */
directive
  : DIRECTIVE               { CHECK(draft_declaration(draft, &$DIRECTIVE)); }
  ;

declared
  : symbol                  { draft_declare(draft, &$symbol); }
  | declared symbol         { draft_declare(draft, &$symbol); }
  ;

/* A line starts a rule, or another alternative of the rule above, or goes on with the last one.
 * After a NAME, one token of look-ahead tells the first from the last.
 */
opening
  : NAME ARROW              { CHECK(draft_rule(draft, &$NAME, &$ARROW)); }
  | ARROW                   { CHECK(draft_rule(draft, NULL, &$ARROW)); }
  | bar
  | symbol                  { CHECK(draft_continue(draft, &$symbol)); }
  ;

alternatives
  : sequence
  | alternatives bar sequence
  ;

bar
  : "|"                     { CHECK(draft_alternative(draft, &$1)); }
  ;

sequence
  : %empty
  | sequence symbol         { CHECK(draft_append(draft, &$symbol)); }
  | sequence "%prec" symbol { CHECK(draft_precedence(draft, &$symbol)); }
  ;

symbol
  : NAME
  | SYMBOL
  ;
