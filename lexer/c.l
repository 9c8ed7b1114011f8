/* The scanner: bytes to preprocessing tokens (C17 6.4).
 *
 * Each rule below is a regular expression and an action. Flex merges the expressions into one
 * deterministic automaton, which takes the longest match at each point, and the earliest rule if
 * two tie. So `+=` is one token, and `a+++b` is `a ++ + b`.
 *
 * There are no rules for keywords. `while` is a name until macros have been replaced, since a macro
 * may be called that. Nor are there rules for the many forms of constant: the standard's loose
 * "preprocessing number" covers them all, and number.c sorts them out later.
 *
 * The text comes from diag/file.c. It is all in memory, and lines that ended in a backslash have
 * been joined. A token's location is its offset in the text, from which diag/location.c finds the
 * line and column when someone asks.
 */

/* All state is in an object, so that each open file has a scanner of its own. */
%option reentrant
%option extra-type="Lexer *"

/* Flex has two kinds of full table, in which a step is a single look-up: `full` and `fast`. Its
 * default, a compressed table, takes twice as long. `fast` is the smaller, and here the quicker.
 */
%option fast 8bit never-interactive

/* Input that no rule matches is a fault in this file, and Flex should say so. */
%option nodefault warn

/* Leave out what is not used. */
%option noyywrap noinput nounput noyyalloc noyyrealloc

/* A start condition switches on more rules. This one holds just after #include. */
%s HEADER_NAME

%top{
#include "lexer/private.h"
}

%{
/* One call fills an array with tokens, which is faster than a call for each. */
#define YY_DECL static Token *scan_run(yyscan_t yyscanner, Token *token, const Token *limit)

#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, internal_error("scanner: %s", message))

/* Flex would write a NUL after each match. Messages quote the text, so it must stay whole. */
#undef YY_DO_BEFORE_ACTION
#define YY_DO_BEFORE_ACTION                                                                        \
    yytext = yy_bp;                                                                                \
    yyleng = (int)(yy_cp - yy_bp);                                                                 \
    yyg->yy_hold_char = *yy_cp;                                                                    \
    yyg->yy_c_buf_p = yy_cp;

/* Ends each action. Flex would fetch its place from memory, and make a whole match of a space. */
#define YY_BREAK                                                                                   \
    for (; *yy_cp == ' '; yy_cp++)                                                                 \
        flags |= AFTER_SPACE;                                                                      \
    yy_bp = yy_cp;                                                                                 \
    yy_current_state = start;                                                                      \
    goto yy_match;

/* Moves the end of the current match, forwards or backwards. */
#define END_AT(end)                                                                                \
    do {                                                                                           \
        int length = (int)((end) - yytext);                                                        \
        yyless(length);                                                                            \
    } while (0)

#define EMIT(kind, spelling)                                                                       \
    do {                                                                                           \
        token_write(token++, kind, flags, lexer_location_of(lexer, yytext), spelling);             \
        flags = 0;                                                                                 \
        if (token == limit)                                                                        \
            return token;                                                                          \
    } while (0)

#define EMIT_LAST(kind, spelling) do { limit = token + 1; EMIT(kind, spelling); } while (0)
#define MATCHED_TEXT name_intern_padded(lexicon->names, yytext, yyleng)
#define SPELLED(kind) EMIT(TOKEN_##kind, MATCHED_TEXT)
#define PUNCTUATOR(kind) EMIT(TOKEN_##kind, lexicon->spellings[TOKEN_##kind])

/* In C89, `<:` is two tokens. */
#define DIGRAPH(kind)                                                                              \
    do {                                                                                           \
        if (!lexicon->has_digraphs)                                                                \
            END_AT(yytext + 1);                                                                    \
        EMIT(lexicon->has_digraphs ? TOKEN_##kind : lexicon->lone_kinds[(unsigned char)*yytext],   \
             MATCHED_TEXT);                                                                        \
    } while (0)

static size_t unknown_prefix(const Language *language, const char *literal);
%}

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

%%
    Lexer *lexer = yyextra;
    const Lexicon *lexicon = lexer->lexicon;
    yy_state_type start = yy_start_state_list[yyg->yy_start];
    unsigned flags = lexer->flags; /* for the next token */
    lexer->flags = 0;
    yy_cp = yyg->yy_c_buf_p;
    YY_BREAK

    /* ---- White space makes no token, but the next token remembers it. ---- */

{blank}+|\0     flags |= AFTER_SPACE;

\n{blank}*      {
                    if (lexer->in_directive) {
                        END_AT(yytext + 1);
                        lexer->in_directive = false;
                        token_write(token++, TOKEN_END, 0, lexer_location_of(lexer, yytext),
                                    lexicon->spellings[TOKEN_END]);
                        lexer->flags = AT_LINE_START | AFTER_SPACE;
                        return token;
                    }
                    flags = AT_LINE_START | AFTER_SPACE;
                }

    /* Half of a typical header is comments. memchr finds the end of one many bytes at a step, where
     * the automaton would take them singly.
     */
"/*"|"//"       {
                    char *end = skip_comment(lexer, yytext, !lexer->in_directive);
                    END_AT(end == yytext ? yytext + 1 : end);
                    if (end == yytext)
                        PUNCTUATOR(SLASH);
                    else
                        flags |= AFTER_SPACE;
                }

    /* ---- Header names (6.4.7). In <a//b.h> there is no comment, and in "a\b.h" no escape. ---- */

<HEADER_NAME>"<"[^>\n\0]*">"   |
<HEADER_NAME>\"[^"\n\0]*\"     SPELLED(HEADER_NAME);
<HEADER_NAME>"<"[^>\n\0]*      |
<HEADER_NAME>\"[^"\n\0]*       SPELLED(STRAY);

    /* ---- Names, numbers and quoted literals ---- */

{name}          SPELLED(NAME);

    /* `$`, \u00e9 and UTF-8 may be part of a name. Which characters are takes a table to tell. */
{name}?[$\\\x80-\xff] {
                    TokenKind kind;
                    Name *spelling;
                    END_AT(unicode_scan(lexer, yytext, &kind, &spelling));
                    if (kind == TOKEN_END)
                        flags |= AFTER_SPACE;
                    else
                        EMIT(kind, spelling);
                }

{number}        {
                    if (lexicon->is_before_c99)
                        END_AT(skip_number(lexicon, yytext));
                    SPELLED(NUMBER);
                }

    /* A number takes in whatever a name may hold, so that ## can make a name of `10\u00b5s`.
     * From C23 on, a quote may separate digits, as in 1'000'000.
     */
{number}['$\\\x80-\xff] {
                    END_AT(skip_number(lexicon, yytext));
                    SPELLED(NUMBER);
                }

{character}'    |
{string}\"      {
                    size_t prefix = unknown_prefix(lexicon->language, yytext);
                    if (prefix)
                        END_AT(yytext + prefix);
                    TokenKind kind = yytext[yyleng - 1] == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
                    EMIT(prefix ? TOKEN_NAME : kind, MATCHED_TEXT);
                }

    /* Without these two rules, the automaton could read to the end of the line, find no closing
     * quote, and have to back up to the last text that did match. Being ready for that slows every
     * token, so the build refuses a scanner that backs up: each prefix of a token must match some
     * rule. A literal that holds a NUL byte also ends up here.
     */
{character}\\?  |
{string}\\?     {
                    bool is_closed;
                    char *quote = strpbrk(yytext, "'\"");
                    char *end = skip_quoted(quote, &is_closed);
                    END_AT(!is_closed && lexicon->is_assembler ? quote + 1 : end);
                    EMIT(!is_closed ? TOKEN_STRAY : *quote == '"' ? TOKEN_STRING : TOKEN_CHARACTER,
                         MATCHED_TEXT);
                }

    /* ---- Punctuators (6.4.6) ---- */

    /* Half of all tokens are these. One action for them all leaves the processor less to guess. */
[][(){}.&*+\-~!/%<>^|?:;=,] {
                    TokenKind kind = lexicon->lone_kinds[(unsigned char)*yytext];
                    EMIT(kind, lexicon->spellings[kind]);
                }

"->"            PUNCTUATOR(ARROW);
"++"            PUNCTUATOR(INCREMENT);
"--"            PUNCTUATOR(DECREMENT);
"<<"            PUNCTUATOR(SHIFT_LEFT);
">>"            PUNCTUATOR(SHIFT_RIGHT);
"<="            PUNCTUATOR(LESS_EQUAL);
">="            PUNCTUATOR(GREATER_EQUAL);
"=="            PUNCTUATOR(EQUAL);
"!="            PUNCTUATOR(NOT_EQUAL);
"&&"            PUNCTUATOR(AND);
"||"            PUNCTUATOR(OR);
"::"            PUNCTUATOR(COLON_COLON);
"..."           PUNCTUATOR(ELLIPSIS);
"*="            PUNCTUATOR(STAR_ASSIGN);
"/="            PUNCTUATOR(SLASH_ASSIGN);
"%="            PUNCTUATOR(PERCENT_ASSIGN);
"+="            PUNCTUATOR(PLUS_ASSIGN);
"-="            PUNCTUATOR(MINUS_ASSIGN);
"<<="           PUNCTUATOR(SHIFT_LEFT_ASSIGN);
">>="           PUNCTUATOR(SHIFT_RIGHT_ASSIGN);
"&="            PUNCTUATOR(AMPERSAND_ASSIGN);
"^="            PUNCTUATOR(CARET_ASSIGN);
"|="            PUNCTUATOR(BAR_ASSIGN);
"##"            PUNCTUATOR(HASH_HASH);

    /* Digraphs keep their own spelling, for the # operator. */
"<:"            DIGRAPH(LEFT_BRACKET);
":>"            DIGRAPH(RIGHT_BRACKET);
"<%"            DIGRAPH(LEFT_BRACE);
"%>"            DIGRAPH(RIGHT_BRACE);
"%:%:"          DIGRAPH(HASH_HASH);

    /* `..` and `%:%` are prefixes of tokens, but no tokens: take what is, give back the rest. */
".."            { END_AT(yytext + 1); PUNCTUATOR(DOT); }

    /* The preprocessor must obey a directive before anything after it is scanned. */
"#"|"%:"|"%:%"  {
                    if (yyleng == 3)
                        END_AT(yytext + 2);
                    if (flags & AT_LINE_START && (yyleng == 1 || lexicon->has_digraphs)) {
                        lexer->in_directive = true;
                        EMIT_LAST(TOKEN_DIRECTIVE, lexicon->spellings[TOKEN_HASH]);
                    }
                    if (yyleng == 1)
                        PUNCTUATOR(HASH);
                    else
                        DIGRAPH(HASH);
                }

.               SPELLED(STRAY);

<<EOF>>         {
                    yytext = lexer->end - (lexer->end > lexer->text);
                    EMIT_LAST(TOKEN_END, lexicon->spellings[TOKEN_END]);
                }

%%

/* The length of a literal's prefix if the dialect has no such prefix, and so reads it as a name. */
static size_t unknown_prefix(const Language *language, const char *literal) {
    if (literal[0] != 'u' && literal[0] != 'U')
        return 0;
    size_t length = literal[1] == '8' ? 2 : 1;
    int first_year = length == 2 && literal[2] == '\'' ? 2023 : language->gnu ? 1999 : 2011;
    return language->year < first_year ? length : 0;
}

void *yyalloc(size_t size, yyscan_t scanner) {
    return yyrealloc(NULL, size, scanner);
}

void *yyrealloc(void *memory, size_t size, yyscan_t scanner) {
    (void)scanner;
    return memory_resize(memory, size);
}

/* Flex has no call that moves a scanner, so this sets the fields that say where it stands. */
static void move_to(Lexer *lexer, char *at) {
    struct yyguts_t *yyg = lexer->scanner; /* Flex's macros look for the state under this name */
    YY_CURRENT_BUFFER_LVALUE->yy_buf_pos = yyg->yy_c_buf_p = at;
}

static char *position(const Lexer *lexer) {
    const struct yyguts_t *yyg = lexer->scanner;
    return yyg->yy_c_buf_p;
}

static void move_to_line_start(Lexer *lexer, char *at) {
    move_to(lexer, at);
    lexer->in_directive = false;
    lexer->flags = AT_LINE_START | AFTER_SPACE;
}

void lexer_init(Lexicon *lexicon, NameTable *names, Diagnostics *diag, const Language *language) {
    static const char spellings[TOKEN_KIND_COUNT][4] = {
#define X(identifier, spelling) [TOKEN_##identifier] = spelling,
        PUNCTUATORS(X)
#undef X
    };
    *lexicon = (Lexicon){.names = names, .diag = diag, .language = language};
    lexicon->is_before_c99 = !language->gnu && language->year < 1999;
    lexicon->has_digraphs = language->gnu || language->year > 1989;
    for (int kind = 0; kind < TOKEN_KIND_COUNT; kind++) {
        lexicon->spellings[kind] = name_intern_string(names, spellings[kind]);
        if (!spellings[kind][1])
            lexicon->lone_kinds[(unsigned char)spellings[kind][0]] = kind;
    }
}

Lexer *lexer_new(const Lexicon *lexicon, char *text, uint32_t length, Location start) {
    Lexer *lexer = memory_resize(NULL, sizeof *lexer);
    *lexer = (Lexer){.lexicon = lexicon, .text = text, .end = text + length, .start = start};
    yylex_init_extra(lexer, &lexer->scanner);
    yy_scan_buffer(text, length + 2, lexer->scanner);
    move_to_line_start(lexer, text);
    return lexer;
}

void lexer_free(Lexer *lexer) {
    yylex_destroy(lexer->scanner);
    free(lexer);
}

uint32_t lexer_scan(Lexer *lexer, Token *tokens, uint32_t capacity) {
    return scan_run(lexer->scanner, tokens, tokens + capacity) - tokens;
}

Token lexer_scan_header_name(Lexer *lexer) {
    struct yyguts_t *yyg = lexer->scanner;
    Token token;
    BEGIN(HEADER_NAME);
    lexer_scan(lexer, &token, 1);
    BEGIN(INITIAL);
    return token;
}

Location lexer_location(const Lexer *lexer) {
    return lexer_location_of(lexer, position(lexer));
}

void lexer_resume_directive(Lexer *lexer, Location location) {
    move_to(lexer, lexer->text + (location - lexer->start));
    lexer->in_directive = true;
    lexer->flags = 0;
}

void lexer_skip_directive(Lexer *lexer) {
    if (lexer->in_directive)
        move_to_line_start(lexer, skip_line(lexer, position(lexer)));
}

void lexer_skip_group(Lexer *lexer) {
    move_to_line_start(lexer, skip_to_directive(lexer, position(lexer)));
}
