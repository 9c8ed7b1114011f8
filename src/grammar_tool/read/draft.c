/* Gathers what the scanner and the parser find, and reports mistakes at their places. */
#include "draft.h"

#include <stdio.h>

enum { MOST_WARNINGS = 10, LONGEST_WORD = 1000, WIDEST_QUOTATION = 200 };

/* ---- Messages ---- */

static void report(const Draft *draft, const Piece *place, const char *severity, const char *format,
                   va_list arguments) {
    fprintf(stderr, "%s:%u:%u: %s: ", draft->grammar->file, place->line, place->column, severity);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    const char *line = draft->text;
    for (uint32_t number = 1; number < place->line; number++)
        line = strchr(line, '\n') + 1;
    int length = (int)strcspn(line, "\n");
    if (!length || length > WIDEST_QUOTATION)
        return;
    fprintf(stderr, "%5u | %.*s\n      | ", place->line, length, line);
    for (uint32_t column = 1; column < place->column; column++) {
        fputc(*line == '\t' ? '\t' : ' ', stderr);
        line += MAX(utf8_length(line, 4), 1);
    }
    fputs("^\n", stderr);
}

bool draft_error(Draft *draft, const Piece *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(draft, place, "error", format, arguments);
    va_end(arguments);
    return false;
}

void draft_warn(Draft *draft, const Piece *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (draft->warning_count++ < MOST_WARNINGS)
        report(draft, place, "warning", format, arguments);
    va_end(arguments);
}

/* ---- For the scanner ---- */

const char *draft_intern(Draft *draft, const char *text, size_t length) {
    return name_intern(&draft->grammar->names, text, length)->text;
}

Piece draft_advance(Draft *draft, const char *text, size_t length) {
    draft->latest = (Piece){.text = draft_intern(draft, text, length),
                            .line = draft->line + 1,
                            .column = draft->column + 1,
                            .is_after_blank = draft->is_after_blank || !draft->column};
    draft->is_after_blank = false;
    for (size_t i = 0; i < length; i++) {
        draft->line += text[i] == '\n';
        draft->column = text[i] == '\n' ? 0 : draft->column + ((text[i] & 0xc0) != 0x80);
    }
    return draft->latest;
}

void draft_note_comment(Draft *draft, const Piece *comment) {
    Piece noted = *comment;
    size_t blanks = strspn(noted.text, " \t");
    noted.text += blanks;
    noted.column += blanks;
    VECTOR_PUSH(&draft->grammar->arena, draft->comments, noted);
}

bool draft_takes_arrow(const Draft *draft, const char *sign) {
    return !draft->arrow || !strcmp(draft->arrow, sign);
}

/* ---- For the parser ---- */

/* Anything but an arrow after a lone name shows that the name's line was no rule. */
static bool check_no_lone_name(Draft *draft) {
    const Piece *name = &draft->lone_name;
    return !name->text ||
           draft_error(draft, name, "expected an arrow after %s, as in %s -> a b%s", name->text,
                       name->text,
                       draft->alternatives.count
                           ? "; to go on with the rule above, indent this line or start it with |"
                           : "");
}

bool draft_declaration(Draft *draft, const Piece *directive) {
    VECTOR_PUSH(&draft->grammar->arena, draft->declarations,
                (Declaration){.directive = *directive});
    return check_no_lone_name(draft);
}

void draft_declare(Draft *draft, const Piece *symbol) {
    Arena *arena = &draft->grammar->arena;
    Declaration *declaration = &VECTOR_LAST(draft->declarations);
    VECTOR_PUSH(arena, declaration->symbols, *symbol);
    if (strcmp(declaration->directive.text, "%start") != 0)
        map_put(arena, &draft->tokens, (uintptr_t)symbol->text, draft);
}

static bool add_alternative(Draft *draft, Piece left, const Piece *opening) {
    Arena *arena = &draft->grammar->arena;
    if (draft->alternatives.count == MOST_RULES)
        return draft_error(draft, opening, "more than %d rules, the limit", MOST_RULES);
    VECTOR_PUSH(arena, draft->alternatives, (Alternative){.left = left, .opening = *opening});
    map_put(arena, &draft->nonterminals, (uintptr_t)left.text, draft);
    return true;
}

bool draft_rule(Draft *draft, const Piece *left, const Piece *arrow) {
    draft->arrow = draft->arrow ? draft->arrow : arrow->text;
    if (left)
        return check_no_lone_name(draft) && add_alternative(draft, *left, arrow);
    Piece name = draft->lone_name;
    draft->lone_name.text = NULL;
    return name.text ? add_alternative(draft, name, arrow) : draft_alternative(draft, arrow);
}

bool draft_alternative(Draft *draft, const Piece *bar) {
    if (!check_no_lone_name(draft))
        return false;
    if (!draft->alternatives.count)
        return draft_error(draft, bar, "expected a name before %s, as in S -> a b", bar->text);
    const Alternative *last = &VECTOR_LAST(draft->alternatives);
    /* Some people put a bar before the first alternative too, or at both ends of a line. */
    if (!last->right.count && last->opening.line < bar->line && !draft_is_yacc(draft))
        draft_warn(draft, &last->opening,
                   "nothing follows this, so %s can be empty; write ε if that is meant",
                   last->left.text);
    return add_alternative(draft, last->left, bar);
}

bool draft_continue(Draft *draft, const Piece *symbol) {
    if (!check_no_lone_name(draft))
        return false;
    Alternative *last = draft->alternatives.count ? &VECTOR_LAST(draft->alternatives) : NULL;
    if (last && !last->is_closed && (piece_is(symbol, ";") || piece_is(symbol, "."))) {
        /* habits.c takes it off again, unless more follows. */
        VECTOR_PUSH(&draft->grammar->arena, last->right, *symbol);
        last->is_closed = true;
        return true;
    }
    bool is_after_declaration =
        last && draft->declarations.count &&
        VECTOR_LAST(draft->declarations).directive.line > last->opening.line;
    if (last && symbol->column > last->left.column && !is_after_declaration)
        return draft_append(draft, symbol);
    if (symbol->kind != PIECE_WORD && symbol->kind != PIECE_BRACKETED)
        return draft_error(draft, symbol, "a rule starts with a name and an arrow, as in S -> a b");
    draft->lone_name = *symbol;
    return true;
}

bool draft_append(Draft *draft, const Piece *symbol) {
    if (!check_no_lone_name(draft))
        return false;
    Alternative *last = &VECTOR_LAST(draft->alternatives);
    if (strlen(symbol->text) > LONGEST_WORD)
        return draft_error(draft, symbol, "more than %d bytes without a space, the limit",
                           LONGEST_WORD);
    last->is_closed = false;
    VECTOR_PUSH(&draft->grammar->arena, last->right, *symbol);
    return true;
}

bool draft_precedence(Draft *draft, const Piece *symbol) {
    if (!check_no_lone_name(draft))
        return false;
    Alternative *last = &VECTOR_LAST(draft->alternatives);
    if (last->precedence.text)
        return draft_error(draft, symbol, "a second %%prec in one alternative");
    last->precedence = *symbol;
    return true;
}

bool draft_end(Draft *draft) {
    return check_no_lone_name(draft) &&
           (draft->alternatives.count ||
            draft_error(draft, &(Piece){.line = 1, .column = 1},
                        "there are no rules; write some, such as S -> a S b | ε"));
}
