/* Sets up scanners, and counts the lines that were joined before they saw the text. */
#include "private.h"

#include "punctuators.h"

void lexer_init(Lexicon *lexicon, NameTable *names, Diagnostics *diag, const Language *language) {
    *lexicon = (Lexicon){.names = names, .diag = diag, .language = language};
    lexicon->is_before_c99 = !language->gnu && language->year < 1999;
    lexicon->has_digraphs = language->gnu || language->year > 1989;

#define X(identifier, spelling) spelling,
    static const char *const spellings[] = {PUNCTUATORS(X) NULL};
#undef X
#define X(identifier, spelling) TOKEN_##identifier,
    static const uint8_t kinds[] = {PUNCTUATORS(X)};
#undef X
    Name *empty = name_intern_string(names, "");
    for (TokenKind kind = 0; kind < TOKEN_KIND_COUNT; kind++)
        lexicon->spellings[kind] = empty;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        lexicon->spellings[kinds[i]] = name_intern_string(names, spellings[i]);
    diag_know_punctuators(diag, spellings);
}

static uint32_t next_joined_line(const Lexer *lexer) {
    const SourceFile *file = lexer->file;
    return lexer->next_splice < file->splices.count ? file->joined_lines.items[lexer->next_splice]
                                                    : UINT32_MAX;
}

/* A splice may be inside a token, where no rule could match it. So yylineno passes all those of a
 * line at its start, and each is recorded before any message can be about what follows it.
 */
void lexer_count_splices(Lexer *lexer) {
    SourceFile *file = lexer->file;
    for (uint32_t start = lexer->joined_line; lexer->joined_line == start;) {
        diag_note_line(lexer->lexicon->diag, file, ++*lexer->line,
                       file->splices.items[lexer->next_splice++]);
        lexer->joined_line = next_joined_line(lexer);
    }
}

Lexer *lexer_new(const Lexicon *lexicon, SourceFile *file, Location start) {
    Lexer *lexer = memory_resize(NULL, sizeof *lexer);
    *lexer = (Lexer){.lexicon = lexicon,
                     .text = file->text,
                     .end = file->text + file->length,
                     .start = start,
                     .flags = AT_LINE_START | AFTER_SPACE,
                     .file = file};
    lexer->joined_line = next_joined_line(lexer);
    scanner_start(lexer, false);
    record_line(lexer, lexer->text);
    return lexer;
}

Lexer *lexer_new_fragment(const Lexicon *lexicon, Lexer *spare, char *text, uint32_t length,
                          Location start) {
    Lexer *lexer = spare ? spare : memory_zeroed(sizeof *lexer);
    *lexer = (Lexer){.scanner = lexer->scanner, .lexicon = lexicon, .start = start};
    lexer->text = text;
    lexer->end = text + length;
    scanner_start(lexer, true);
    return lexer;
}

void lexer_free(Lexer *lexer) {
    scanner_free(lexer);
    free(lexer);
}
