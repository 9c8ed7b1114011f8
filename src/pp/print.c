/* Writes the preprocessed tokens as text, for -E.
 *
 * Each token stays on its line, and a marker such as `# 12 "a.h" 1` says where lines come from, so
 * that compiling the text gives messages about the original files.
 */
#include "private.h"

enum { LONGEST_GAP = 8 }; /* blank lines, before a marker is shorter */

struct Printer {
    Buffer *out;
    PpOutput output;
    Position position;                 /* of the line being written */
    Token previous;                    /* on that line, or TOKEN_END */
    bool joins[TOKEN_KIND_COUNT][256]; /* a punctuator, and a first character after it */
};

static void end_line(Printer *printer) {
    if (printer->previous.kind == TOKEN_END)
        return;
    if (printer->previous.kind == TOKEN_STRAY && is_spelled(printer->previous, "\\"))
        buffer_string(printer->out, "/**/"); /* or it would join the lines */
    buffer_char(printer->out, '\n');
    printer->position.line++;
    printer->previous.kind = TOKEN_END;
}

static void write_marker(Preprocessor *pp, Location location, FileChange change) {
    static const char *const flags[] = {[FILE_RENAMED] = "", [FILE_ENTERED] = " 1", " 2"};
    Printer *printer = pp->printer;
    printer->position = diag_position(pp->diag, location);
    buffer_string(printer->out, "# ");
    buffer_decimal(printer->out, printer->position.line);
    buffer_char(printer->out, ' ');
    pp_quote(printer->out, printer->position.file);
    buffer_string(printer->out, flags[change]);
    buffer_string(printer->out, diag_in_system_header(pp->diag, location) ? " 3 4\n" : "\n");
}

/* Starts the output line for a location, and gives its column. */
static uint32_t start_line(Preprocessor *pp, Location location) {
    Printer *printer = pp->printer;
    end_line(printer);
    Position wanted = diag_position(pp->diag, location);
    if (printer->output != PP_MARKED_TEXT)
        return wanted.column;
    if (wanted.file != printer->position.file || wanted.line - printer->position.line > LONGEST_GAP)
        write_marker(pp, location, FILE_RENAMED);
    for (; printer->position.line != wanted.line; printer->position.line++)
        buffer_char(printer->out, '\n');
    return wanted.column;
}

void pp_print_file_change(Preprocessor *pp, FileChange change) {
    if (!pp->printer || pp->printer->output != PP_MARKED_TEXT)
        return;
    const OpenFile *file = pp_current_file(pp);
    Location location = lexer_location(file->lexer);
    if (change == FILE_ENTERED) /* readers take the line before the marker as the #include's */
        start_line(pp, lexer_location(file[-1].lexer) - 1);
    end_line(pp->printer);
    write_marker(pp, location,
                 change == FILE_RESUMED && !file->token_count ? FILE_RENAMED : change);
}

void pp_print_directive(Preprocessor *pp, Location location, const char *name,
                        const Token *tokens) {
    Printer *printer = pp->printer;
    if (!printer || printer->output == PP_MACROS)
        return;
    start_line(pp, location);
    buffer_printf(printer->out, "#%s ", name);
    pp_spell(printer->out, tokens);
    buffer_char(printer->out, '\n');
    printer->position.line++;
}

/* A punctuator joins with a character if the two start a longer one, a comment or a number. */
static void list_joins(Printer *printer) {
#define X(identifier, spelling) {TOKEN_##identifier, spelling},
    static const struct {
        TokenKind kind;
        const char *text;
    } all[] = {PUNCTUATORS(X) DIGRAPHS(X)};
#undef X
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        size_t length = strlen(all[i].text);
        for (size_t j = 0; j < COUNT_OF(all); j++)
            if (*all[i].text == *all[j].text && strncmp(all[i].text, all[j].text, length) == 0)
                printer->joins[all[i].kind][(unsigned char)all[j].text[length]] = true;
        printer->joins[all[i].kind]['\0'] = false;
    }
    printer->joins[TOKEN_SLASH]['/'] = printer->joins[TOKEN_SLASH]['*'] = true;
    memset(&printer->joins[TOKEN_DOT]['0'], true, 10);
}

/* Whether two tokens that macros have brought together could be read back as something else. */
static bool would_join(const Printer *printer, Token right) {
    Token left = printer->previous;
    unsigned char first = right.spelling->text[0];
    bool is_word = right.kind == TOKEN_NAME || (right.kind == TOKEN_NUMBER && first != '.');
    bool is_literal = right.kind == TOKEN_STRING || right.kind == TOKEN_CHARACTER;
    if (left.kind == TOKEN_NAME)
        return is_word || is_literal;
    if (left.kind != TOKEN_NUMBER)
        return printer->joins[left.kind][first];
    bool ends_in_exponent = strchr("eEpP", left.spelling->text[left.spelling->length - 1]);
    return is_word || is_literal || first == '.' ||
           (ends_in_exponent && (first == '+' || first == '-'));
}

static void write_token(Preprocessor *pp, Token token) {
    Printer *printer = pp->printer;
    if (token.flags & AT_LINE_START || printer->previous.kind == TOKEN_END) {
        uint32_t column = start_line(pp, pp->line_start ? pp->line_start : token.location);
        pp->line_start = NO_LOCATION;
        uint32_t indent = token.flags & AT_LINE_START ? column - 1 : 0;
        memset(buffer_reserve(printer->out, indent), ' ', indent);
        printer->out->length += indent;
        if (token.kind == TOKEN_HASH && pp->input_kind != PP_ASSEMBLER)
            buffer_char(printer->out, ' ');
    } else if (token.flags & AFTER_SPACE || would_join(printer, token)) {
        buffer_char(printer->out, ' ');
    }
    pp_spell_name(printer->out, token.spelling);
    printer->previous = token;
}

static void write_definitions(Preprocessor *pp, Buffer *out) {
    VECTOR_EACH (definition, pp->definitions)
        if (definition->name->macro == definition->macro)
            pp_spell_definition(pp, out, *definition);
}

void pp_keep_definitions(Preprocessor *pp) {
    pp->keeps_definitions = true;
}

void pp_print_definition(Preprocessor *pp, Token name) {
    Printer *printer = pp->printer;
    Definition definition = {name.spelling, name.spelling->macro};
    if (pp->history)
        pp_note_definition(pp, definition, name.location);
    if (printer && printer->output == PP_MACROS && definition.macro) {
        VECTOR_PUSH(&pp->arena, pp->definitions, definition);
    } else if (printer && printer->output != PP_MACROS && pp->keeps_definitions) {
        start_line(pp, name.location);
        pp_spell_definition(pp, printer->out, definition);
        printer->position.line++;
    }
}

void pp_print(Preprocessor *pp, PpOutput output, Buffer *out) {
    Printer printer = {.out = out, .output = output};
    list_joins(&printer);
    pp->printer = &printer;
    if (output == PP_MARKED_TEXT)
        write_marker(pp, lexer_location(pp->open_files.items->lexer), FILE_RENAMED);
    for (Token token; (token = pp_expand(pp)).kind != TOKEN_END;)
        if (output != PP_MACROS)
            write_token(pp, token);
    end_line(&printer);
    if (output == PP_MACROS)
        write_definitions(pp, out);
    pp->printer = NULL;
}
