/* Underlines and fixes.
 *
 * Tokens and tree nodes know only where they start, which keeps them small. Where something ends is
 * worked out here from the source text, once there is a message about it.
 */
#include "private.h"

#include <ctype.h>

enum { LONGEST_UNDERLINE = 1000 };

static bool is_in_word(char character) {
    return isalnum((uint8_t)character) || character == '_' || character == '$' || character & 0x80;
}

bool diag_is_spelled_at(Diagnostics *diag, Location location, const Name *name) {
    const char *text = diag_text_at(diag, location);
    return strncmp(text, name->text, name->length) == 0 && !is_in_word(text[name->length]);
}

static size_t quoted_length(const char *text) {
    size_t length = 1;
    while (text[length] != text[0] && text[length] != '\n' && text[length])
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == text[0]);
}

void diag_know_punctuators(Diagnostics *diag, const char *const *spellings) {
    diag->punctuators = spellings;
}

size_t diag_token_length(const Diagnostics *diag, const char *text) {
    if (*text == '"' || *text == '\'')
        return quoted_length(text);
    size_t length = 0;
    while (is_in_word(text[length]) || (text[length] == '.' && isdigit((uint8_t)*text)))
        length++;
    if (length || !*text)
        return length;
    for (const char *const *spelling = diag->punctuators; *spelling; spelling++)
        if (**spelling == *text && strncmp(text, *spelling, strlen(*spelling)) == 0)
            length = MAX(length, strlen(*spelling));
    return MAX(length, 1);
}

/* `(a + b) * f(c` becomes `(a + b) * f(c)`: brackets have no nodes, and so were not counted. */
static Span with_matching_brackets(Diagnostics *diag, Span span) {
    Location file_start;
    const char *text = diag_file_at(diag, span.start, &file_start)->text;
    size_t start = span.start - file_start, end = span.end - file_start, at = start;
    int open = 0, unopened = 0;
    while (text[at] && (at < end || (open && text[at] != '\n' && at < end + LONGEST_UNDERLINE))) {
        if (strchr(")]}", text[at]))
            open ? open-- : unopened++;
        open += strchr("([{", text[at]) != NULL;
        at += diag_token_length(diag, text + at);
    }
    for (size_t before = start; unopened && before-- && strchr("( \t", text[before]);) {
        if (text[before] == '(') {
            start = before;
            unopened--;
        }
    }
    return (Span){file_start + start, file_start + (open ? end : at)};
}

static Span token_span(Diagnostics *diag, Location location) {
    return (Span){location, location + diag_token_length(diag, diag_text_at(diag, location))};
}

Location diag_end_of_token(Diagnostics *diag, Location location, const char *spelling) {
    const char *text = diag_text_at(diag, location);
    size_t length = diag_token_length(diag, text);
    if (length <= strlen(spelling) && strncmp(text, spelling, strlen(spelling)) == 0)
        return location + strlen(spelling);
    Span call = {location, location + length + (text[length] == '(')};
    return with_matching_brackets(diag, call).end;
}

void diag_underline(Diagnostics *diag, Location first, Location last) {
    if (first && first <= last && last - first < LONGEST_UNDERLINE &&
        diag_inclusion_at(diag, first) == diag_inclusion_at(diag, last))
        diag->hints.underlined =
            with_matching_brackets(diag, (Span){first, token_span(diag, last).end});
}

Span diag_message_span(Diagnostics *diag, const Message *message) {
    Span span = token_span(diag, message->location), more = message->hints.underlined;
    if (message->hints.replacement && message->hints.replaced.end == message->location &&
        !more.start)
        span.end = span.start; /* the caret shows a gap */
    if (!more.start || diag_inclusion_at(diag, more.start) != diag_inclusion_at(diag, span.start))
        return span;
    return (Span){MIN(span.start, more.start), MAX(span.end, more.end)};
}

void diag_fix(Diagnostics *diag, Location location, const char *old, const char *replacement) {
    size_t length = strlen(old);
    if (!location || (length && (diag_token_length(diag, diag_text_at(diag, location)) > length ||
                                 strncmp(diag_text_at(diag, location), old, length) != 0)))
        return;
    diag->hints.replaced = (Span){location, location + length};
    diag->hints.replacement = arena_string(&diag->arena, replacement, strlen(replacement));
}

void diag_mention(Diagnostics *diag, const char *spelling) {
    diag->hints.subject = spelling;
}

void diag_advise(Diagnostics *diag, const char *advice) {
    diag->hints.advice = advice;
}
