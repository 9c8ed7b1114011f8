/* Reads a scanner's rules from a file.
 *
 * A file with a line of %% is Flex's: definitions, then rules with their actions in C. Any other
 * has a pattern on each line, and may name its token after it.
 */
#include "private.h"

#include <ctype.h>

#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"

typedef struct RulesReader {
    Regex *regex;
    VECTOR(char *) lines;
    PatternPlace place; /* its line is NULL at the end */
} RulesReader;

static void split_lines(RulesReader *reader, char *text) {
    while (*text) {
        VECTOR_PUSH(&reader->regex->arena, reader->lines, text);
        char *end = text + strcspn(text, "\r\n");
        text = end + (!strncmp(end, "\r\n", 2) ? 2 : *end != 0);
        *end = 0;
    }
}

static bool next_line(RulesReader *reader) {
    PatternPlace *place = &reader->place;
    bool has_more = place->line_number < reader->lines.count;
    place->next = place->line = has_more ? reader->lines.items[place->line_number++] : NULL;
    return has_more;
}

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

static const char *skip_blanks(const char *text) {
    while (*text == ' ' || *text == '\t' || starts_with(text, "\u00a0"))
        output_decode(&text);
    return text;
}

/* ---- Passing over C ---- */

static bool skip_past(RulesReader *reader, const char *end) {
    PatternPlace start = reader->place;
    const char *found;
    while (!(found = strstr(reader->place.next, end)))
        if (!next_line(reader))
            return pattern_complain(&start, start.next, "this is never closed by '%s'", end);
    reader->place.next = found + strlen(end);
    return true;
}

static const char *skip_quoted(const char *text) {
    char quote = *text++;
    while (*text && *text != quote)
        text += *text == '\\' && text[1] ? 2 : 1;
    return text + (*text != 0);
}

/* To the end of the line on which its braces and comments are all closed. */
static bool skip_code(RulesReader *reader) {
    PatternPlace start = reader->place, *place = &reader->place;
    if (starts_with(place->next, "%{"))
        return skip_past(reader, "%}");
    for (int depth = 0; *place->next || depth > 0;) {
        if (!*place->next) {
            if (!next_line(reader))
                return pattern_complain(&start, start.next, "a '{' in this code is never closed");
        } else if (starts_with(place->next, "/*")) {
            if (!skip_past(reader, "*/"))
                return false;
        } else if (starts_with(place->next, "//")) {
            place->next += strlen(place->next);
        } else if (*place->next == '"' || *place->next == '\'') {
            place->next = skip_quoted(place->next);
        } else {
            depth += (*place->next == '{') - (*place->next == '}');
            place->next++;
        }
    }
    return true;
}

/* ---- Flex's two sections ---- */

static bool check_options(const PatternPlace *place) {
    const char *option = strstr(place->line, "case-insensitive");
    option = option ? option : strstr(place->line, "caseless");
    return !option || pattern_complain(place, option, "this option is not supported");
}

static bool read_definition(RulesReader *reader) {
    PatternPlace *place = &reader->place;
    const char *line = place->line;
    if (starts_with(line, "%{") || starts_with(line, "%top") ||
        starts_with(skip_blanks(line), "/*"))
        return skip_code(reader);
    if (*line == '%')
        return check_options(place);
    if (!*line || skip_blanks(line) != line)
        return true;
    size_t length = strspn(line, NAME_CHARACTERS);
    place->next = skip_blanks(line + length);
    if (place->next == line + length)
        return pattern_complain(place, line,
                                "before %%%% a line has a name, a space and a pattern");
    Arena *arena = &reader->regex->arena;
    const char *name = arena_string(arena, line, length);
    VECTOR_EACH (earlier, reader->regex->definitions)
        if (!strcmp(earlier->name, name))
            return pattern_complain(place, line, "'%s' is defined twice", name);
    VECTOR_PUSH(arena, reader->regex->definitions, (Definition){name, .place = *place});
    return true;
}

/* Leaves the place at what follows the pattern. */
static bool read_pattern(RulesReader *reader) {
    Regex *regex = reader->regex;
    const char *start = reader->place.next;
    ScanRule rule = {.pattern = pattern_read(regex, &reader->place, true)};
    if (!rule.pattern)
        return false;
    rule.text = arena_string(&regex->arena, start, reader->place.next - start);
    VECTOR_PUSH(&regex->arena, regex->rules, rule);
    reader->place.next = skip_blanks(reader->place.next);
    return true;
}

static const char *name_rule(Regex *regex, const char *name) {
    size_t length = strspn(name, NAME_CHARACTERS);
    if (length)
        VECTOR_LAST(regex->rules).name = arena_string(&regex->arena, name, length);
    return skip_blanks(name + length);
}

/* An action that starts with `return NAME;` gives the rule its name. */
static bool read_flex_rule(RulesReader *reader) {
    PatternPlace *place = &reader->place;
    const char *line = place->line;
    if (!*line || skip_blanks(line) != line || starts_with(line, "%{") ||
        starts_with(line, "<<EOF>>"))
        return skip_code(reader);
    if (*line == '<')
        return pattern_complain(place, line,
                                "start conditions are not supported; write \"<\" to match a '<'");
    if (!read_pattern(reader))
        return false;
    const char *action = skip_blanks(place->next + (*place->next == '{'));
    if (starts_with(action, "return ")) {
        const char *name = skip_blanks(action + strlen("return "));
        if (isalpha((uint8_t)*name) && name[strspn(name, NAME_CHARACTERS)] == ';')
            name_rule(reader->regex, name);
    }
    return skip_code(reader);
}

static bool read_plain_rule(RulesReader *reader) {
    PatternPlace *place = &reader->place;
    place->next = skip_blanks(place->next);
    if (!*place->next)
        return true;
    if (!read_pattern(reader))
        return false;
    const char *rest = name_rule(reader->regex, place->next);
    return !*rest || pattern_complain(place, place->next,
                                      "a space ends the pattern, and only a token's name may "
                                      "follow; a file with actions or definitions needs %%%%");
}

bool rules_read(Regex *regex, const char *file, const char *text, size_t length) {
    if (memchr(text, 0, length))
        return complain("'%s' is not text in UTF-8; it may have been saved as UTF-16", file);
    RulesReader reader = {.regex = regex, .place.file = file};
    char *copy = arena_string(&regex->arena, text, length);
    split_lines(&reader, copy + (starts_with(copy, "\ufeff") ? 3 : 0));
    bool is_flex = false;
    VECTOR_EACH (line, reader.lines)
        is_flex |= starts_with(*line, "%%");
    while (is_flex && next_line(&reader) && !starts_with(reader.place.line, "%%"))
        if (!read_definition(&reader))
            return false;
    while (next_line(&reader) && !starts_with(reader.place.line, "%%"))
        if (!(is_flex ? read_flex_rule(&reader) : read_plain_rule(&reader)))
            return false;
    return regex->rules.count || complain("'%s' has no rules", file);
}
