/* -Wmisleading-indentation: a statement that is laid out as part of the `if` or loop before it.
 *
 *     if (failed)
 *         report();
 *         return;
 */
#include "check/warn/warn.h"

#include <ctype.h>

enum { TAB_WIDTH = 8, LONGEST_LINE = 1000, LONGEST_GAP = 4000 };

/* Where a token stands, as an editor shows it. */
typedef struct LinePosition {
    const char *at, *line;
    uint32_t column, indentation; /* the latter is that of its line */
} LinePosition;

static uint32_t width_of(const char *text, const char *end) {
    uint32_t width = 0;
    for (; text < end; text++)
        width += *text == '\t' ? TAB_WIDTH - width % TAB_WIDTH : 1;
    return width;
}

static LinePosition position_at(const SourceFile *file, uint32_t offset) {
    const char *at = file->text + offset, *line = at;
    while (line > file->text && line[-1] != '\n' && at - line < LONGEST_LINE)
        line--;
    return (LinePosition){at, line, width_of(line, at), width_of(line, line + strspn(line, " \t"))};
}

/* A directive, a label or any other line that starts further left shows the end of the body. */
static bool is_parted(LinePosition body, LinePosition next) {
    if (next.line - body.at > LONGEST_GAP)
        return true;
    for (const char *line = strchr(body.at, '\n') + 1; line < next.line;
         line = strchr(line, '\n') + 1) {
        const char *first = line + strspn(line, " \t");
        if (*first == '#' || (*first != '\n' && width_of(line, first) < body.column))
            return true;
    }
    return false;
}

static bool is_misleading(LinePosition guard, LinePosition body, LinePosition next) {
    if (next.line == body.line)
        return guard.line != body.line || guard.column == guard.indentation;
    if (*body.at == ';')
        return body.line == guard.line && next.column == next.indentation &&
               (next.column > guard.indentation || *next.at == '{') &&
               guard.column == guard.indentation && next.line == strchr(body.at, '\n') + 1;
    return body.column == body.indentation && next.column == next.indentation &&
           next.column == body.column && body.column > guard.indentation && !is_parted(body, next);
}

/* What a macro supplies has no layout. Nor has generated code, which #line gives away. */
static bool is_laid_out(Checker *checker, const SourceFile *file, Location location) {
    const char *text = diag_text_at(checker->diag, location);
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    Location start;
    return !name_intern(checker->names, text, length)->macro &&
           diag_file_at(checker->diag, location, &start) == file &&
           diag_position(checker->diag, location).file == file->path;
}

static bool starts_with_else(const char *text) {
    return strncmp(text, "else", strlen("else")) == 0;
}

/* The tree does not say where an `else` is: just before its body, or before a comment on the line
 * above. This gives NO_LOCATION if it is in neither place.
 */
static Location find_else(const SourceFile *file, Location start, Location body) {
    uint32_t end = body - start, length = strlen("else");
    while (end && isspace((unsigned char)file->text[end - 1]))
        end--;
    if (end >= length && starts_with_else(file->text + end - length))
        return start + end - length;
    const char *first = position_at(file, end).line;
    first += strspn(first, " \t}");
    bool is_there = starts_with_else(first) && first[length + strspn(first + length, " \t")] == '/';
    return is_there ? start + (Location)(first - file->text) : NO_LOCATION;
}

static bool starts_line(const SourceFile *file, uint32_t offset) {
    while (offset && (file->text[offset - 1] == ' ' || file->text[offset - 1] == '\t'))
        offset--;
    return !offset || file->text[offset - 1] == '\n';
}

static void check_body(Checker *checker, const AstStmt *guard, const AstStmt *body,
                       const AstStmt *next) {
    Location start;
    const SourceFile *file = diag_file_at(checker->diag, guard->location, &start);
    if (guard->location >= body->location || body->location >= next->location ||
        next->location - start >= file->length)
        return;
    /* A quick way out for `if (failed) return;` on a line of its own. */
    if (file->text[body->location - start] != ';' && !starts_line(file, body->location - start) &&
        starts_line(file, next->location - start))
        return;
    bool is_else = guard->kind == STMT_IF && body == guard->otherwise;
    Location keyword = is_else ? find_else(file, start, body->location) : guard->location;
    if (!keyword ||
        !is_misleading(position_at(file, keyword - start),
                       position_at(file, body->location - start),
                       position_at(file, next->location - start)) ||
        !is_laid_out(checker, file, keyword) || !is_laid_out(checker, file, body->location) ||
        !is_laid_out(checker, file, next->location))
        return;
    REPORT(checker, keyword, MISLEADING_INDENTATION,
           is_else                   ? "else"
           : guard->kind == STMT_IF  ? "if"
           : guard->kind == STMT_FOR ? "for"
                                     : "while");
    REPORT(checker, next->location, NOT_CONTROLLED);
}

static const AstStmt *last_body(const AstStmt *statement) {
    if (statement->kind == STMT_IF && statement->otherwise)
        return statement->otherwise;
    bool has_one =
        statement->kind == STMT_IF || statement->kind == STMT_WHILE || statement->kind == STMT_FOR;
    return has_one ? statement->body : NULL;
}

void warn_of_indentation(Checker *checker, const AstStmt *statement) {
    const AstStmt *next = statement->next, *guard = statement, *body = last_body(statement);
    if (!body || next->kind == STMT_EMPTY || stmt_is_labelled(next->kind) ||
        !diag_is_on(checker->diag, DIAG_MISLEADING_INDENTATION))
        return;
    for (; last_body(body); body = last_body(body))
        guard = body;
    if (body->kind == STMT_EMPTY && guard->kind == STMT_IF &&
        diag_is_on(checker->diag, DIAG_EMPTY_BODY))
        return;
    if (body->kind != STMT_BLOCK && body->kind != STMT_SWITCH && body->kind != STMT_DO)
        check_body(checker, guard, body, next);
}
