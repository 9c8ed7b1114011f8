/* Reads the indentation, to tell where a brace is missing.
 *
 * The grammar cannot: without one `}`, the rest of the file is a valid start of a program. But
 * people indent what they mean. Nothing here makes an error. It only offers places to repair.c.
 */
#include "grammar/errors/private.h"

enum { TAB_WIDTH = 8, DEEPEST_BLOCK = 200 };

/* The width of the blanks before a token that starts its line. */
static uint32_t indentation(Diagnostics *diag, Token token) {
    const char *text = diag_text_at(diag, token.location);
    const char *line = text - (diag_position(diag, token.location).column - 1);
    uint32_t width = 0;
    for (; line < text && (*line == ' ' || *line == '\t'); line++)
        width += *line == '\t' ? TAB_WIDTH - width % TAB_WIDTH : 1;
    return width;
}

/* Labels are often set to the left of their block. */
static bool starts_label(const Token *token) {
    return token->spelling->keyword == TERMINAL_CASE ||
           (token->kind == TOKEN_NAME && token[1].kind == TOKEN_COLON);
}

typedef struct Line {
    uint32_t first, indentation;
    bool is_label;
    bool is_definition; /* of a function, in the first column: it is hardly meant to be nested */
} Line;

typedef struct Block {
    uint32_t indentation; /* of the statement that opens it */
    bool is_indented;     /* something in it is farther right */
} Block;

typedef struct Reader {
    VECTOR(Line) lines; /* but for those that start inside parentheses */
    Block blocks[DEEPEST_BLOCK];
    int depth;
    BraceMismatch *mismatches;
    int mismatch_count;
} Reader;

/* The latest line starts with a `}`. Its `{` belongs after the last line that is as far left. */
static BraceMismatch unopened_block(const Reader *reader) {
    const Line *lines = reader->lines.items, *closing = &VECTOR_LAST(reader->lines);
    const Line *body = closing;
    while (body - 1 > lines && (body[-1].indentation > closing->indentation || body[-1].is_label))
        body--;
    return (BraceMismatch){body->first, body == closing ? TOKEN_END : TOKEN_LEFT_BRACE};
}

/* Whether the tokens go on like `int *f(void) {`. */
static bool starts_definition(const Token *token, const Token *end) {
    if (token->kind != TOKEN_NAME ||
        !(keywords_start_type(token->spelling) || token->spelling->keyword == TERMINAL_VOID ||
          token->spelling->keyword == TERMINAL_STATIC ||
          token->spelling->keyword == TERMINAL_STRUCT))
        return false;
    while (token < end && (token->kind == TOKEN_NAME || token->kind == TOKEN_STAR))
        token++;
    int parens = token < end ? paren_change(*token++) : 0;
    if (parens <= 0)
        return false;
    while (token < end && parens && !ends_statement(*token))
        parens += paren_change(*token++);
    return token < end && token->kind == TOKEN_LEFT_BRACE;
}

static void read_line(Reader *reader, Line line, bool closes) {
    VECTOR_PUSH(NULL, reader->lines, line);
    if (!reader->depth || line.is_label)
        return;
    Block *block = &reader->blocks[reader->depth - 1];
    if (closes && line.indentation > block->indentation) {
        reader->mismatches[reader->mismatch_count++] = unopened_block(reader);
        reader->blocks[reader->depth++] = (Block){0};
    } else if (line.indentation + closes > block->indentation) {
        block->is_indented = true;
    } else if (block->is_indented || line.is_definition) {
        reader->mismatches[reader->mismatch_count++] =
            (BraceMismatch){line.first, TOKEN_RIGHT_BRACE};
        reader->depth--;
    }
}

static void read_brace(Reader *reader, const Token *tokens, uint32_t index) {
    Line line = VECTOR_LAST(reader->lines);
    if (tokens[index].kind == TOKEN_LEFT_BRACE) {
        bool has_more = !(tokens[index + 1].flags & AT_LINE_START);
        reader->blocks[reader->depth++] = (Block){line.indentation, has_more};
    } else if (reader->depth) {
        Block block = reader->blocks[--reader->depth];
        bool ends_deeper_line = index != line.first && line.indentation > block.indentation;
        if (ends_deeper_line && tokens[index + 1].kind != TOKEN_SEMICOLON &&
            tokens[index + 1].kind != TOKEN_COMMA)
            reader->mismatches[reader->mismatch_count++] = (BraceMismatch){index, TOKEN_END};
    }
}

int indentation_find_mismatches(Diagnostics *diag, const Token *tokens, uint32_t count,
                                BraceMismatch *mismatches) {
    Reader reader = {.mismatches = mismatches};
    int parens = 0;
    for (uint32_t i = 0; i < count && tokens[i].kind != TOKEN_END; i++) {
        if (reader.mismatch_count + 2 > MOST_BRACE_MISMATCHES || reader.depth + 2 > DEEPEST_BLOCK)
            break;
        Token token = tokens[i];
        if (!i || (token.flags & AT_LINE_START && parens <= 0)) {
            uint32_t width = indentation(diag, token);
            Line line = {i, width, starts_label(&tokens[i]),
                         !width && starts_definition(&tokens[i], tokens + count)};
            read_line(&reader, line, token.kind == TOKEN_RIGHT_BRACE);
        }
        parens = brace_change(token) ? 0 : parens + paren_change(token);
        if (brace_change(token))
            read_brace(&reader, tokens, i);
    }
    free(reader.lines.items);
    return reader.mismatch_count;
}

static bool is_in_first_column(Diagnostics *diag, Location location) {
    Location start;
    const SourceFile *file = diag_file_at(diag, location, &start);
    return location == start || file->text[location - start - 1] == '\n';
}

/* With one `{` missing, a function ends at an indented `}`, and the next code that is not indented
 * starts with another. This looks at the text first, since in a right program, reading tokens ahead
 * could pass a #pragma too soon.
 */
uint32_t indentation_true_end(Parser *parser) {
    Diagnostics *diag = parser->input.diag;
    Token closer = parser->token;
    if (!(closer.flags & AFTER_SPACE) || parser->cannot_repair || parser->input.observer ||
        is_in_first_column(diag, closer.location) ||
        !is_in_first_column(diag, parser->tokens.items[parser->first].location))
        return 0;
    const char *start = diag_text_at(diag, closer.location), *text = start;
    while ((text = strchr(text, '\n')) && *++text && strchr(" \t\n#/", *text))
        continue;
    if (!text || *text != '}' || memmem(start, text - start, "pragma", strlen("pragma")))
        return 0;
    Location end = closer.location + (text - start);
    int depth = 0;
    for (uint32_t i = parser->next;; i++) {
        Token token = feed_look(parser, i);
        depth += brace_change(token);
        if (depth < 0)
            return i;
        if (token.kind == TOKEN_END || token.location >= end || token.location < closer.location)
            return 0;
    }
}
