/* Patterns such as "adds_{epi8|epi16}": matching a name against one, and spelling one out. */
#include "target/intrinsic.h"

static const char openers[] = "{[<";

/* Which kind of bracket the character opens, or -1. */
static int bracket_of(char c) {
    return c == '{' ? PATTERN_BRACES : c == '[' ? PATTERN_SQUARE : c == '<' ? PATTERN_ANGLE : -1;
}

static bool is_closer(char c) {
    return c == '}' || c == ']' || c == '>';
}

/* For a character within an item that holds no list. */
static bool is_in_name(char c) {
    return c != '|' && !is_closer(c);
}

/* The `|` or the closing bracket that ends an item. */
static const char *end_of_item(const char *at) {
    for (int depth = 0; depth || (*at != '|' && !is_closer(*at)); at++)
        depth += (bracket_of(*at) >= 0) - is_closer(*at);
    return at;
}

/* From the end of an item to just past its list. */
static const char *leave_list(const char *at) {
    while (*at == '|')
        at = end_of_item(at + 1);
    return at + 1;
}

static const char *find_item(const char *opener, uint32_t index) {
    for (; index > 0; index--) {
        opener = end_of_item(opener + 1);
        if (*opener != '|')
            internal_error("the lists of a pattern differ in length, at \"%s\"", opener);
    }
    return opener + 1;
}

typedef struct Match {
    const char *tilde;
    PatternChoice *choice;
} Match;

/* `chosen` has a bit for each kind of bracket whose item is settled. */
static bool match_from(const Match *match, const char *at, const char *name, unsigned chosen);

/* Most items differ from the name at once, and are passed over here. */
static bool match_any_item(const Match *match, const char *at, const char *name, unsigned chosen) {
    int bracket = bracket_of(*at);
    for (uint8_t item = 0; !is_closer(*at); item++) {
        const char *rest = name;
        for (at++; *at == *rest && is_in_name(*at); at++)
            rest++;
        match->choice->item[bracket] = item;
        if (!is_in_name(*at) && match_from(match, at, rest, chosen | 1U << bracket))
            return true;
        while (is_in_name(*at))
            at++;
    }
    return false;
}

static bool match_from(const Match *match, const char *at, const char *name, unsigned chosen) {
    for (;;) {
        while (*at == *name && *name)
            at++, name++;
        int bracket = bracket_of(*at);
        if (bracket >= 0 && !(chosen >> bracket & 1))
            return match_any_item(match, at, name, chosen);
        if (bracket >= 0) {
            at = find_item(at, match->choice->item[bracket]);
        } else if (*at == '|' || is_closer(*at)) {
            at = leave_list(at);
        } else if (*at == '~' && strncmp(name, match->tilde, strlen(match->tilde)) == 0) {
            at++;
            name += strlen(match->tilde);
        } else {
            return !*name && (!*at || *at == ' ');
        }
    }
}

bool pattern_match(const char *pattern, const char *tilde, const char *name,
                   PatternChoice *choice) {
    return match_from(&(Match){tilde, choice}, pattern, name, 1U << PATTERN_ANGLE);
}

char *pattern_expand(Arena *arena, const char *pattern, PatternChoice choice) {
    char *text = arena_allocate(arena, strlen(pattern) + 1), *end = text;
    for (const char *at = pattern; *at;) {
        if (bracket_of(*at) >= 0)
            at = find_item(at, choice.item[bracket_of(*at)]);
        else if (*at == '|' || is_closer(*at))
            at = leave_list(at);
        else
            *end++ = *at++;
    }
    *end = '\0';
    return text;
}

/* How many items the lists in this kind of bracket have, or 1 if there are none. */
static uint32_t item_count(const char *pattern, int bracket) {
    const char *at = strchr(pattern, openers[bracket]);
    uint32_t count = 1;
    while (at && *(at = end_of_item(at + 1)) == '|')
        count++;
    return count;
}

bool pattern_choice(const char *pattern, uint32_t angles, uint32_t number, PatternChoice *choice) {
    uint32_t squares = item_count(pattern, PATTERN_SQUARE);
    *choice =
        (PatternChoice){{number / angles / squares, number / angles % squares, number % angles}};
    return number < item_count(pattern, PATTERN_BRACES) * squares * angles;
}
