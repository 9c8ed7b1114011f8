/* The scanner: bytes to preprocessing tokens (C17 6.4), and the lines that they are on.
 *
 * Each rule is a regular expression and an action. Flex merges the expressions into one automaton,
 * which takes the longest match at each point, and the earliest rule if two tie. So `+=` is one
 * token, and `a+++b` is `a ++ + b`.
 *
 * There are no rules for keywords: `while` is a name until macros have been replaced, since a macro
 * may be called that. And one loose rule covers every form of constant; number.c sorts them out.
 */

/* Each open file has a scanner of its own, which counts its lines in yylineno. */
%option reentrant yylineno

/* Uncompressed tables, which are twice as fast; and a complaint if some input matches no rule. */
%option fast 8bit never-interactive nodefault warn
%option noyywrap noinput nounput noyyalloc noyyrealloc

/* Start conditions switch on more rules: from a line's first # to its end, and after #include. */
%s DIRECTIVE HEADER_NAME

%top{
#include "lexer/actions.h"
}

blank       [ \t\f\v]
letter      [A-Za-z_]
digit       [0-9]
name        {letter}({letter}|{digit})*

/* C17 6.4.8. It takes in more than constants do: `1.2.3` and `0xE+1` are each one token. */
number      \.?{digit}({letter}|{digit}|\.|[eEpP][+-])*

/* An opening quote and what follows, up to the closing quote. Any character may be escaped. */
prefix      u8|[uUL]
character   {prefix}?'([^'\\\n\0]|\\[^\n\0])*
string      {prefix}?\"([^"\\\n\0]|\\[^\n\0])*

/* `$`, \u00e9 and UTF-8 may be part of a name. It takes a table to tell, which unicode.c has. */
extended    [$\\\x80-\xff]

%%

    /* ---- White space makes no token, but the next token remembers it. ---- */

{blank}+|\0                 lexer->flags |= AFTER_SPACE;

    /* Flex has counted the newline. begin_line records where line number yylineno starts. */
<INITIAL>\n                 begin_line(lexer, yytext + 1);
<DIRECTIVE,HEADER_NAME>\n   { begin_line(lexer, yytext + 1); BEGIN(INITIAL); return TOKEN_END; }

    /* ---- Header names (6.4.7). In <a//b.h> there is no comment, and in "a\b.h" no escape. ---- */

<HEADER_NAME>{
"<"[^>\n\0]*">"             |
\"[^"\n\0]*\"               return TOKEN_HEADER_NAME;
"<"[^>\n\0]*                |
\"[^"\n\0]*                 return TOKEN_STRAY;
}

    /* ---- Names, numbers and quoted literals ---- */

{name}                      return TOKEN_NAME;
{number}                    { if (IS_C89) MATCH(skip_number); return TOKEN_NUMBER; }
{character}'                return QUOTED(TOKEN_CHARACTER);
{string}\"                  return QUOTED(TOKEN_STRING);

    /* ---- Punctuators (6.4.6). The build makes the list of tokens from these lines. ---- */

"["                         return TOKEN_LEFT_BRACKET;
"]"                         return TOKEN_RIGHT_BRACKET;
"("                         return TOKEN_LEFT_PAREN;
")"                         return TOKEN_RIGHT_PAREN;
"{"                         return TOKEN_LEFT_BRACE;
"}"                         return TOKEN_RIGHT_BRACE;
"."                         return TOKEN_DOT;
"->"                        return TOKEN_ARROW;
"++"                        return TOKEN_INCREMENT;
"--"                        return TOKEN_DECREMENT;
"&"                         return TOKEN_AMPERSAND;
"*"                         return TOKEN_STAR;
"+"                         return TOKEN_PLUS;
"-"                         return TOKEN_MINUS;
"~"                         return TOKEN_TILDE;
"!"                         return TOKEN_BANG;
"/"                         return TOKEN_SLASH;
"%"                         return TOKEN_PERCENT;
"<<"                        return TOKEN_SHIFT_LEFT;
">>"                        return TOKEN_SHIFT_RIGHT;
"<"                         return TOKEN_LESS;
">"                         return TOKEN_GREATER;
"<="                        return TOKEN_LESS_EQUAL;
">="                        return TOKEN_GREATER_EQUAL;
"=="                        return TOKEN_EQUAL;
"!="                        return TOKEN_NOT_EQUAL;
"^"                         return TOKEN_CARET;
"|"                         return TOKEN_BAR;
"&&"                        return TOKEN_AND;
"||"                        return TOKEN_OR;
"?"                         return TOKEN_QUESTION;
":"                         return TOKEN_COLON;
"::"                        return TOKEN_COLON_COLON;
";"                         return TOKEN_SEMICOLON;
"..."                       return TOKEN_ELLIPSIS;
"="                         return TOKEN_ASSIGN;
"*="                        return TOKEN_STAR_ASSIGN;
"/="                        return TOKEN_SLASH_ASSIGN;
"%="                        return TOKEN_PERCENT_ASSIGN;
"+="                        return TOKEN_PLUS_ASSIGN;
"-="                        return TOKEN_MINUS_ASSIGN;
"<<="                       return TOKEN_SHIFT_LEFT_ASSIGN;
">>="                       return TOKEN_SHIFT_RIGHT_ASSIGN;
"&="                        return TOKEN_AMPERSAND_ASSIGN;
"^="                        return TOKEN_CARET_ASSIGN;
"|="                        return TOKEN_BAR_ASSIGN;
","                         return TOKEN_COMMA;
"#"                         return TOKEN_HASH;
"##"                        return TOKEN_HASH_HASH;

    /* Other spellings. C89 has none, and takes just the first character, as the second kind. */
"<:"                        return DIGRAPH(TOKEN_LEFT_BRACKET, TOKEN_LESS);
":>"                        return DIGRAPH(TOKEN_RIGHT_BRACKET, TOKEN_COLON);
"<%"                        return DIGRAPH(TOKEN_LEFT_BRACE, TOKEN_LESS);
"%>"                        return DIGRAPH(TOKEN_RIGHT_BRACE, TOKEN_PERCENT);
"%:"                        return DIGRAPH(TOKEN_HASH, TOKEN_PERCENT);
"%:%:"                      return DIGRAPH(TOKEN_HASH_HASH, TOKEN_PERCENT);

    /* ---- Comments. Half of a typical header is comments, and skip.c finds the end of one many
     * bytes at a step, where the automaton would take them singly. It adds their lines to yylineno.
     */

"/*"                        { MATCH(skip_block_comment); lexer->flags |= AFTER_SPACE; }
"//"                        {
                                RESTORE_TEXT;
                                if (!skip_is_line_comment(lexer, yytext, YY_START == INITIAL)) {
                                    yyless(1);
                                    return TOKEN_SLASH;
                                }
                                MATCH(skip_line_comment);
                                lexer->flags |= AFTER_SPACE;
                            }

    /* ---- Beyond the basic character set ---- */

{name}?{extended}           {
                                MATCH(unicode_skip_token);
                                TokenKind kind = unicode_token_kind(lexer, yytext);
                                if (kind != UNICODE_SPACE)
                                    return kind;
                                lexer->flags |= AFTER_SPACE;
                            }

    /* ## can make a name of `10\u00b5s`, and from C23 on a quote may separate digits: 1'000'000. */
{number}({extended}|')      { MATCH(skip_number); return TOKEN_NUMBER; }

    /* ---- Unfinished tokens. Without these rules the automaton could read on, find no match, and
     * have to back up to an earlier one. Being ready for that slows every token, so the build
     * refuses a scanner that backs up: each prefix of a token must match some rule.
     */

".."                        { yyless(1); return TOKEN_DOT; }
"%:%"                       { yyless(2); return DIGRAPH(TOKEN_HASH, TOKEN_PERCENT); }

    /* The closing quote is missing, or comes after a NUL byte. */
{character}\\?              |
{string}\\?                 { MATCH(skip_literal); return skip_literal_kind(yytext, yyleng); }

.                           return TOKEN_STRAY;
<<EOF>>                     return END_OF_FILE;

%%

/* What lexer.h offers, where that needs Flex. Its macros look for the state under the name yyg. */

static void end_match_at(const char *end, yyscan_t yyscanner) {
    struct yyguts_t *yyg = yyscanner;
    int length = (int)(end - yytext);
    yyless(length);
}

uint32_t lexer_scan(Lexer *lexer, Token *tokens, uint32_t capacity) {
    struct yyguts_t *yyg = lexer->scanner;
    Token *token = tokens;
    TokenKind kind;
    do
        kind = yylex(lexer, yyg);
    while (make_token(lexer, token++, kind, yytext, yyleng) && token != tokens + capacity);
    if (token[-1].kind == TOKEN_DIRECTIVE)
        BEGIN(DIRECTIVE);
    RESTORE_TEXT;
    return token - tokens;
}

Token lexer_scan_header_name(Lexer *lexer) {
    struct yyguts_t *yyg = lexer->scanner;
    Token token;
    BEGIN(HEADER_NAME);
    lexer_scan(lexer, &token, 1);
    if (YY_START == HEADER_NAME)
        BEGIN(DIRECTIVE);
    return token;
}

static const char *position(const Lexer *lexer) {
    const struct yyguts_t *yyg = lexer->scanner;
    return MIN(yytext + yyleng, lexer->end);
}

Location lexer_location(const Lexer *lexer) {
    return location_of(lexer, position(lexer));
}

static void skip_to(Lexer *lexer, const char *line_start) {
    struct yyguts_t *yyg = lexer->scanner;
    end_match_at(line_start, lexer->scanner);
    RESTORE_TEXT;
    BEGIN(INITIAL);
    lexer->flags = AT_LINE_START | AFTER_SPACE;
}

void lexer_skip_directive(Lexer *lexer) {
    const struct yyguts_t *yyg = lexer->scanner;
    if (YY_START == DIRECTIVE)
        skip_to(lexer, skip_line(lexer, position(lexer)));
}

void lexer_skip_group(Lexer *lexer) {
    lexer_skip_directive(lexer);
    skip_to(lexer, skip_to_conditional(lexer, position(lexer)));
}

void scanner_start(Lexer *lexer, bool in_directive) {
    if (lexer->scanner)
        yypop_buffer_state(lexer->scanner);
    else
        yylex_init(&lexer->scanner);
    struct yyguts_t *yyg = lexer->scanner;
    yy_scan_buffer(lexer->text, lexer->end - lexer->text + 2, lexer->scanner);
    yyleng = 0;
    yylineno = 1;
    lexer->line = &yylineno;
    BEGIN(in_directive ? DIRECTIVE : INITIAL);
}

void scanner_free(Lexer *lexer) {
    yylex_destroy(lexer->scanner);
}

void *yyalloc(size_t size, yyscan_t scanner) {
    return yyrealloc(NULL, size, scanner);
}

void *yyrealloc(void *memory, size_t size, yyscan_t scanner) {
    (void)scanner;
    return memory_resize(memory, size);
}
