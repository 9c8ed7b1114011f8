/* Cuts the IR's text into tokens, and offers the reader small steps over them.
 *
 * Comments run from `#` or `//` to the end of the line. A line that ends in a comma goes on.
 */
#include "ir/read.h"

#include <errno.h>

void ir_reader_fail(IrReader *reader, const IrToken *token, const char *format, ...) {
    uint32_t line = 1;
    const char *line_start = reader->text;
    for (const char *at = reader->text; at < token->text; at++) {
        if (*at == '\n') {
            line++;
            line_start = at + 1;
        }
    }
    buffer_printf(reader->error, "%s:%u:%td: error: ", reader->path, line,
                  token->text - line_start + 1);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(reader->error, format, arguments);
    va_end(arguments);
    buffer_char(reader->error, '\n');
    longjmp(reader->on_error, 1);
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static const char *skip_word(const char *at) {
    while (ir_is_word_character(*at))
        at++;
    return at;
}

static const char *skip_number(const char *at) {
    const char *end = skip_word(at + 1);
    bool has_exponent_sign = end[-1] == 'e' && (*end == '+' || *end == '-');
    return has_exponent_sign ? skip_word(end + 1) : end;
}

static const char *skip_string(IrReader *reader, const char *quote) {
    const char *end = quote + 1 + strcspn(quote + 1, "\"\n");
    if (*end != '"')
        ir_reader_fail(reader, &(IrToken){.text = quote}, "the string has no end");
    return end + 1;
}

/* A final u is part of the operator unless it starts a name. */
static const char *skip_punctuation(const char *at) {
    static const char *const longer[] = {">>u", "<=u", ">=u", "<u", ">u", "/u", "%u",
                                         "<<",  ">>",  "<=",  ">=", "==", "!=", "->"};
    for (size_t i = 0; i < COUNT_OF(longer); i++) {
        size_t length = strlen(longer[i]);
        if (strncmp(at, longer[i], length) == 0 &&
            (at[length - 1] != 'u' || at[length] == ' ' || at[length] == '\n'))
            return at + length;
    }
    return at + 1;
}

static IrToken cut(IrTokenKind kind, const char *start, const char *end) {
    return (IrToken){kind, (uint32_t)(end - start), start};
}

static IrToken scan_token(IrReader *reader, const char *at, IrToken previous) {
    bool touches_address = previous.text + previous.length == at &&
                           (previous.kind == IR_TOKEN_SYMBOL || previous.kind == IR_TOKEN_SLOT);
    if (*at == '\0')
        return cut(IR_TOKEN_END, at, at);
    if (*at == '\n')
        return cut(IR_TOKEN_NEWLINE, at, at + 1);
    if (touches_address && (*at == '+' || *at == '-') && is_digit(at[1]))
        return cut(IR_TOKEN_ADDEND, at, skip_number(at));
    if (is_digit(at[*at == '-']))
        return cut(IR_TOKEN_NUMBER, at, skip_number(at));
    if (ir_is_word_character(*at))
        return cut(IR_TOKEN_WORD, at, skip_word(at));
    if (*at == '"')
        return cut(IR_TOKEN_STRING, at, skip_string(reader, at));
    if (*at == '@' && at[1] == '"')
        return cut(IR_TOKEN_SYMBOL, at, skip_string(reader, at + 1));
    if (strchr("@&!", *at) && ir_is_word_character(at[1]))
        return cut(*at == '@'   ? IR_TOKEN_SYMBOL
                   : *at == '&' ? IR_TOKEN_SLOT
                                : IR_TOKEN_FLAG,
                   at, skip_word(at + 1));
    return cut(IR_TOKEN_PUNCTUATION, at, skip_punctuation(at));
}

void ir_reader_scan(IrReader *reader) {
    VECTOR(IrToken) tokens = {0};
    const char *at = reader->text;
    IrToken previous = cut(IR_TOKEN_NEWLINE, at, at);
    while (previous.kind != IR_TOKEN_END) {
        at += strspn(at, " \t\r");
        if (at[0] == '#' || (at[0] == '/' && at[1] == '/'))
            at += strcspn(at, "\n");
        IrToken token = scan_token(reader, at, previous);
        at += token.length;
        if (token.kind == IR_TOKEN_NEWLINE &&
            (previous.kind == IR_TOKEN_NEWLINE || ir_token_is(&previous, ",")))
            continue;
        VECTOR_PUSH(&reader->arena, tokens, token);
        previous = token;
    }
    reader->token = tokens.items;
}

bool ir_token_is(const IrToken *token, const char *text) {
    return strlen(text) == token->length && memcmp(token->text, text, token->length) == 0;
}

bool ir_reader_accept(IrReader *reader, const char *text) {
    bool found = ir_token_is(reader->token, text);
    reader->token += found;
    return found;
}

void ir_reader_expect(IrReader *reader, const char *text) {
    if (!ir_reader_accept(reader, text))
        ir_reader_fail(reader, reader->token, "expected '%s'", text);
}

int ir_reader_choose(IrReader *reader, const char *const *words) {
    int index = ir_find_word(words, reader->token->text, reader->token->length);
    reader->token += index >= 0;
    return index;
}

const IrToken *ir_reader_take(IrReader *reader, IrTokenKind kind, const char *what) {
    if (reader->token->kind != kind)
        ir_reader_fail(reader, reader->token, "expected %s", what);
    return reader->token++;
}

void ir_reader_end_line(IrReader *reader) {
    if (reader->token->kind != IR_TOKEN_END)
        ir_reader_take(reader, IR_TOKEN_NEWLINE, "the end of the line");
}

int64_t ir_token_integer(IrReader *reader, const IrToken *token, uint32_t suffix) {
    char *end;
    errno = 0;
    int64_t value = (int64_t)strtoull(token->text, &end, 0);
    if (errno || end != token->text + token->length - suffix)
        ir_reader_fail(reader, token, "expected an integer of at most 64 bits");
    return value;
}

static int64_t read_bounded(IrReader *reader, IrTokenKind kind, int64_t lowest, int64_t highest) {
    const IrToken *token = ir_reader_take(reader, kind, "an integer");
    int64_t value = ir_token_integer(reader, token, 0);
    if (value < lowest || value > highest)
        ir_reader_fail(reader, token, "the number is out of range");
    return value;
}

int64_t ir_read_integer(IrReader *reader, int64_t lowest, int64_t highest) {
    return read_bounded(reader, IR_TOKEN_NUMBER, lowest, highest);
}

int64_t ir_read_addend(IrReader *reader, int64_t lowest, int64_t highest) {
    if (reader->token->kind != IR_TOKEN_ADDEND)
        return 0;
    return read_bounded(reader, IR_TOKEN_ADDEND, lowest, highest);
}

uint32_t ir_read_alignment(IrReader *reader) {
    ir_reader_expect(reader, "align");
    int64_t alignment = ir_read_integer(reader, 1, INT32_MAX);
    if (!is_power_of_two(alignment))
        ir_reader_fail(reader, reader->token - 1, "an alignment is a power of two");
    return (uint32_t)alignment;
}

char *ir_token_string(IrReader *reader, const IrToken *token, size_t *length) {
    char *bytes = arena_allocate(&reader->unit->arena, token->length), *out = bytes;
    for (const char *at = strchr(token->text, '"') + 1; *at != '"'; at++) {
        if (*at != '\\') {
            *out++ = *at;
        } else if (at[1] == 'n') {
            *out++ = '\n';
            at++;
        } else {
            char digits[3] = {at[1], at[2], '\0'};
            if (strspn(digits, "0123456789abcdefABCDEF") != 2)
                ir_reader_fail(reader, &(IrToken){.text = at}, "expected \\n or two hex digits");
            *out++ = (char)strtoul(digits, NULL, 16);
            at += 2;
        }
    }
    *out = '\0';
    *length = out - bytes;
    return bytes;
}

uint64_t ir_token_key(IrReader *reader, const IrToken *token) {
    uint32_t sigil = token->kind == IR_TOKEN_SLOT;
    return (uintptr_t)name_intern(&reader->names, token->text + sigil, token->length - sigil);
}
