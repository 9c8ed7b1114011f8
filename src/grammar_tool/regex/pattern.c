/* Parses a regular expression, by recursive descent.
 *
 *     choice   → sequence ( '|' sequence )*
 *     sequence → repeat+
 *     repeat   → atom ( '*' | '+' | '?' | {m,n} )*
 *     atom     → character | '.' | ε | "string" | [class] | {name} | '(' choice ')'
 *
 * The syntax is Flex's. What Flex gives a meaning that an automaton alone cannot have is refused.
 */
#include "private.h"

#include <ctype.h>
#include <stdio.h>

enum { DEEPEST = 100, MOST_REPETITIONS = MOST_NFA_STATES, WIDEST_QUOTED_LINE = 200 };

typedef struct PatternReader {
    Regex *regex;
    PatternPlace *place;
    bool is_in_file;
    uint32_t depth;
} PatternReader;

static bool complain_with(const PatternPlace *place, const char *at, const char *format,
                          va_list arguments) {
    Buffer before = {0}, message = {0};
    buffer_append(&before, place->line, at - place->line);
    size_t indent = output_width(buffer_text(&before));
    buffer_printf(&message, "%s:%u:%zu: error: ", place->file, place->line_number, indent + 1);
    buffer_vprintf(&message, format, arguments);
    if (output_width(place->line) <= WIDEST_QUOTED_LINE)
        buffer_printf(&message, "\n%5u | %s\n      | %*s^", place->line_number, place->line,
                      (int)indent, "");
    before.length = 0;
    output_plain(&before, buffer_text(&message));
    fprintf(stderr, "%s\n", buffer_text(&before));
    buffer_free(&before);
    buffer_free(&message);
    return false;
}

bool pattern_complain(const PatternPlace *place, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain_with(place, at, format, arguments);
    va_end(arguments);
    return false;
}

PRINTF_LIKE(3)
static Pattern *mistake(const PatternReader *reader, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain_with(reader->place, at, format, arguments);
    va_end(arguments);
    return NULL;
}

static bool take(PatternReader *reader, const char *text) {
    size_t length = strlen(text);
    bool is_there = !strncmp(reader->place->next, text, length);
    reader->place->next += is_there ? length : 0;
    return is_there;
}

/* The next character outside quotes and brackets, or 0 at the end of the pattern. Operators copied
 * from a typeset page are given as ASCII.
 */
static uint32_t peek(PatternReader *reader) {
    for (;;) {
        const char *after = reader->place->next;
        uint32_t code = *after ? output_decode(&after) : 0;
        if (code != ' ' && code != 0xa0 && (code < '\t' || code > '\r'))
            return code == U'∗' ? '*' : code == U'∣' ? '|' : code == U'ϵ' ? U'ε' : code;
        if (reader->is_in_file)
            return 0;
        reader->regex->has_ignored_spaces |= *after != 0;
        reader->place->next = after;
    }
}

static uint32_t advance(PatternReader *reader) {
    return output_decode(&reader->place->next);
}

static Pattern *new_pattern(PatternReader *reader, PatternKind kind) {
    Pattern *pattern = ARENA_NEW(&reader->regex->arena, Pattern);
    pattern->kind = kind;
    return pattern;
}

static Pattern *new_character(PatternReader *reader, uint32_t code) {
    Pattern *pattern = new_pattern(reader, PATTERN_SET);
    VECTOR_PUSH(&reader->regex->arena, pattern->set, (CharRange){code, code});
    return pattern;
}

static bool add_part(PatternReader *reader, Pattern *whole, Pattern *part) {
    if (!part)
        return false;
    VECTOR_PUSH(&reader->regex->arena, whole->parts, part);
    whole->depth = MAX(whole->depth, part->depth + 1);
    return whole->depth <= 3 * DEEPEST ||
           mistake(reader, reader->place->next, "the pattern is nested too deeply");
}

/* ---- Characters, strings and classes ---- */

static uint32_t read_digits(PatternReader *reader, uint32_t base, int most_digits) {
    static const char digits[] = "0123456789abcdef";
    uint32_t value = 0;
    for (const char *digit;
         most_digits-- && (digit = memchr(digits, tolower((uint8_t)*reader->place->next), base));
         reader->place->next++)
        value = MIN(value * base + (uint32_t)(digit - digits), LAST_CHARACTER);
    return value;
}

/* A character, or an escape for one. */
static bool read_character(PatternReader *reader, uint32_t *code) {
    static const char letters[] = "abtnvfr"; /* in the order of their codes, from 7 */
    const char *start = reader->place->next;
    *code = advance(reader);
    if (!utf8_length(start, strnlen(start, 4)))
        return mistake(reader, start, "this byte is not UTF-8");
    if (*code != '\\')
        return true;
    uint8_t letter = (uint8_t)start[1];
    if (!letter)
        return mistake(reader, start, "nothing follows this '\\'; write \\\\ for a backslash");
    if (letter >= '0' && letter <= '7') {
        *code = read_digits(reader, 8, 3);
    } else if (letter == 'x' && isxdigit((uint8_t)start[2])) {
        advance(reader);
        *code = read_digits(reader, 16, 2);
    } else if (strchr(letters, letter)) {
        *code = '\a' + (strchr(letters, (int)advance(reader)) - letters);
    } else if (letter < 0x80 && isalnum(letter)) {
        const char *meant = tolower(letter) == 'd'   ? "0-9"
                            : tolower(letter) == 'w' ? "A-Za-z0-9_"
                            : tolower(letter) == 's' ? "[:space:]"
                                                     : NULL;
        return meant ? mistake(reader, start, "Flex has no \\%c; write [%s%s]", letter,
                               isupper(letter) ? "^" : "", meant)
                     : mistake(reader, start, "\\%c is not an escape", letter);
    } else {
        *code = advance(reader);
    }
    return true;
}

static Pattern *read_string(PatternReader *reader, const char *start) {
    Pattern *string = new_pattern(reader, PATTERN_SEQUENCE);
    for (uint32_t code; !take(reader, "\"");) {
        if (!*reader->place->next)
            return mistake(reader, start, "this '\"' is never closed");
        if (!read_character(reader, &code) ||
            !add_part(reader, string, new_character(reader, code)))
            return NULL;
    }
    return string->parts.count ? string : new_pattern(reader, PATTERN_EMPTY);
}

/* After "[:". Each class is pairs of first and last characters. */
static bool read_named_class(PatternReader *reader, CharSet *set) {
    static const char *const classes[][2] = {
        {"alnum:]", "09AZaz"}, {"alpha:]", "AZaz"}, {"blank:]", "\t\t  "},
        {"cntrl:]", NULL},     {"digit:]", "09"},   {"graph:]", "!~"},
        {"lower:]", "az"},     {"print:]", " ~"},   {"punct:]", "!/:@[`{~"},
        {"space:]", "\t\r  "}, {"upper:]", "AZ"},   {"xdigit:]", "09AFaf"}};
    Arena *arena = &reader->regex->arena;
    const char *start = reader->place->next - 2;
    bool is_negated = take(reader, "^");
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (!take(reader, classes[i][0]))
            continue;
        CharSet named = {0};
        for (const char *pair = classes[i][1]; pair && *pair; pair += 2)
            VECTOR_PUSH(arena, named, (CharRange){(uint8_t)pair[0], (uint8_t)pair[1]});
        if (!classes[i][1]) {
            VECTOR_PUSH(arena, named, (CharRange){0, 0x1f});
            VECTOR_PUSH(arena, named, (CharRange){0x7f, 0x7f});
        }
        named = is_negated ? charset_complement(arena, named) : named;
        VECTOR_EACH (range, named)
            VECTOR_PUSH(arena, *set, *range);
        return true;
    }
    return mistake(reader, start, "there is no such class; some are [:alpha:] and [:digit:]");
}

static bool is_named_class(const char *text) {
    if (strncmp(text, "[:", 2) != 0)
        return false;
    size_t length = strspn(text + 2, "^abcdefghijklmnopqrstuvwxyz");
    return length && !strncmp(text + 2 + length, ":]", 2);
}

static bool read_range(PatternReader *reader, CharSet *set) {
    const char *start = reader->place->next;
    if (is_named_class(start))
        return take(reader, "[:") && read_named_class(reader, set);
    CharRange range;
    if (!read_character(reader, &range.first))
        return false;
    range.last = range.first;
    const char *dash = reader->place->next, *after = dash;
    uint32_t code = *after ? output_decode(&after) : 0;
    if ((code == U'–' || code == U'−') && *after && *after != ']')
        return mistake(reader, dash, "this is a typeset dash; a range is written with '-'");
    if (code == '-' && *after && *after != ']' && take(reader, "-") &&
        !read_character(reader, &range.last))
        return false;
    if (range.last < range.first)
        return mistake(reader, start, "this range runs backwards");
    VECTOR_PUSH(&reader->regex->arena, *set, range);
    return true;
}

/* A ']' that comes first is a member. */
static Pattern *read_class(PatternReader *reader, const char *start) {
    if (is_named_class(start))
        return mistake(reader, start, "a named class goes inside brackets, as in [[:alpha:]]");
    Pattern *class = new_pattern(reader, PATTERN_SET);
    bool is_negated = take(reader, "^");
    do {
        if (!*reader->place->next)
            return mistake(reader, start, "this '[' is never closed");
        if (!read_range(reader, &class->set))
            return NULL;
    } while (!take(reader, "]"));
    charset_tidy(&class->set);
    if (is_negated)
        class->set = charset_complement(&reader->regex->arena, class->set);
    return class->set.count ? class : mistake(reader, start, "no character is in this class");
}

/* ---- Atoms ---- */

static Pattern *read_choice(PatternReader *reader);

static Pattern *read_whole(PatternReader *reader) {
    Pattern *pattern = read_choice(reader);
    if (pattern && peek(reader))
        return mistake(reader, reader->place->next, "this ')' closes nothing");
    return pattern;
}

static Pattern *read_definition(PatternReader *reader, Definition *definition, const char *use) {
    if (definition->pattern)
        return definition->pattern;
    if (definition->is_being_read)
        return mistake(reader, use, "'%s' is defined in terms of itself", definition->name);
    definition->is_being_read = true;
    PatternReader inner = {reader->regex, &definition->place, true, reader->depth};
    definition->pattern = read_whole(&inner);
    const char *rest = definition->place.next;
    if (definition->pattern && rest[strspn(rest, " \t")])
        return mistake(&inner, rest, "a space ends a definition; write \" \" to match one");
    return definition->pattern;
}

static Pattern *read_name(PatternReader *reader, const char *start) {
    const char *name = start + 1, *end = strchr(name, '}');
    if (!strncmp(name, "-}", 2) || !strncmp(name, "+}", 2))
        return mistake(reader, start, "Flex's %.3s is not supported; write the class out", start);
    if (!end || !(isalpha((uint8_t)*name) || *name == '_'))
        return mistake(reader, start,
                       "'{' starts a count after what is repeated, as in a{2,5}; write \\{ to "
                       "match one");
    reader->place->next = end + 1;
    size_t length = end - name;
    VECTOR_EACH (definition, reader->regex->definitions)
        if (!strncmp(definition->name, name, length) && !definition->name[length])
            return read_definition(reader, definition, start);
    return mistake(reader, start, "'%.*s' is not defined%s", (int)length, name,
                   reader->is_in_file ? "" : "; --rules reads a file that has definitions");
}

static Pattern *read_group(PatternReader *reader, const char *start) {
    if (*reader->place->next == '?')
        return mistake(reader, start, "groups that start with '(?' are not supported");
    Pattern *inside = peek(reader) ? read_choice(reader) : new_pattern(reader, PATTERN_EMPTY);
    if (inside && !take(reader, ")"))
        return mistake(reader, start, "this '(' is never closed");
    return inside;
}

static Pattern *read_literal(PatternReader *reader, const char *start, bool is_first) {
    reader->place->next = start;
    uint32_t code;
    if (!read_character(reader, &code))
        return NULL;
    if ((*start == '^' && is_first) || (*start == '$' && !peek(reader)))
        return mistake(reader, start,
                       "an automaton has no anchors, since it reads the whole text; write \\%c to "
                       "match a '%c'",
                       *start, *start);
    return new_character(reader, code);
}

static Pattern *read_atom(PatternReader *reader, bool is_first) {
    uint32_t code = peek(reader);
    const char *start = reader->place->next;
    advance(reader);
    switch (code) {
    case '(':
    case '{': {
        if (++reader->depth > DEEPEST)
            return mistake(reader, start, "the pattern is nested over %d deep", DEEPEST);
        Pattern *inside = code == '(' ? read_group(reader, start) : read_name(reader, start);
        reader->depth--;
        return inside;
    }
    case '"': return read_string(reader, start);
    case '[': return read_class(reader, start);
    case U'ε': return new_pattern(reader, PATTERN_EMPTY);
    case '.': {
        Pattern *any = new_character(reader, '\n');
        any->set = charset_complement(&reader->regex->arena, any->set);
        return any;
    }
    case '*':
    case '+':
    case '?':
        return mistake(reader, start,
                       "'%c' has nothing before it to repeat; write \\%c to match one", (char)code,
                       (char)code);
    case '/':
        return mistake(reader, start,
                       "Flex's trailing context is not supported; write \\/ to match a '/'");
    case U'“':
    case U'”': return mistake(reader, start, "this is a curly quote; a string is written with \"");
    case U'∅': return mistake(reader, start, "∅ is not supported: a pattern must match some text");
    default: return read_literal(reader, start, is_first && !reader->depth);
    }
}

/* ---- Operators ---- */

static bool read_count(PatternReader *reader, Pattern *repeat, const char *start) {
    repeat->least = repeat->most = read_digits(reader, 10, INT32_MAX);
    if (take(reader, ", ") || take(reader, ","))
        repeat->most =
            isdigit((uint8_t)*reader->place->next) ? read_digits(reader, 10, INT32_MAX) : UNBOUNDED;
    if (!take(reader, "}"))
        return mistake(reader, start, "a count is written {2}, {2,} or {2,5}");
    if (MAX(repeat->least, repeat->most == UNBOUNDED ? 0 : repeat->most) > MOST_REPETITIONS)
        return mistake(reader, start, "a count can be at most %d", MOST_REPETITIONS);
    return repeat->least <= repeat->most || mistake(reader, start, "this count runs backwards");
}

static Pattern *read_repeat(PatternReader *reader, bool is_first) {
    Pattern *pattern = read_atom(reader, is_first);
    while (pattern) {
        uint32_t code = peek(reader);
        const char *start = reader->place->next;
        bool is_count = code == '{' && isdigit((uint8_t)start[1]);
        if (!is_count && code != '*' && code != '+' && code != '?')
            break;
        advance(reader);
        Pattern *repeat = new_pattern(reader, PATTERN_REPEAT);
        repeat->least = code == '+';
        repeat->most = code == '?' ? 1 : UNBOUNDED;
        bool is_read = !is_count || read_count(reader, repeat, start);
        pattern = is_read && add_part(reader, repeat, pattern) ? repeat : NULL;
    }
    return pattern;
}

static Pattern *read_sequence(PatternReader *reader) {
    Pattern *sequence = new_pattern(reader, PATTERN_SEQUENCE);
    for (uint32_t code; (code = peek(reader)) && code != '|' && code != ')';)
        if (!add_part(reader, sequence, read_repeat(reader, !sequence->parts.count)))
            return NULL;
    if (!sequence->parts.count && peek(reader) == ')' && !reader->depth)
        return mistake(reader, reader->place->next, "this ')' closes nothing");
    if (!sequence->parts.count)
        return mistake(reader, reader->place->next,
                       "a pattern is missing here; write ε or \"\" for the empty string");
    return sequence;
}

static Pattern *read_choice(PatternReader *reader) {
    Pattern *choice = new_pattern(reader, PATTERN_CHOICE);
    do {
        if (!add_part(reader, choice, read_sequence(reader)))
            return NULL;
    } while (peek(reader) == '|' && advance(reader));
    return choice->parts.count > 1 ? choice : choice->parts.items[0];
}

Pattern *pattern_read(Regex *regex, PatternPlace *place, bool is_in_file) {
    PatternReader reader = {regex, place, is_in_file, 0};
    return read_whole(&reader);
}
