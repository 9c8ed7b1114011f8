/* Sets of characters, and the DFA's input symbols.
 *
 * Characters that are in all the same sets, as the digits are in [0-9]+, act alike in every state.
 * So they are one input symbol, with one column of the table. Flex calls it an equivalence class.
 */
#include "private.h"

enum { MOST_RANGES = 4000 };

static int compare_ranges(const void *a, const void *b) {
    return (int)((const CharRange *)a)->first - (int)((const CharRange *)b)->first;
}

void charset_tidy(CharSet *set) {
    if (!set->count)
        return;
    qsort(set->items, set->count, sizeof(CharRange), compare_ranges);
    CharRange *kept = set->items;
    VECTOR_EACH (range, *set) {
        if (range->first > kept->last + 1)
            *++kept = *range;
        kept->last = MAX(kept->last, range->last);
    }
    set->count = kept + 1 - set->items;
}

CharSet charset_complement(Arena *arena, CharSet set) {
    CharSet others = {0};
    uint32_t next = 0;
    VECTOR_EACH (range, set) {
        if (range->first > next)
            VECTOR_PUSH(arena, others, (CharRange){next, range->first - 1});
        next = range->last + 1;
    }
    if (next <= LAST_CHARACTER)
        VECTOR_PUSH(arena, others, (CharRange){next, LAST_CHARACTER});
    return others;
}

bool charset_has(CharSet set, uint32_t code) {
    uint32_t low = 0, high = set.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (set.items[middle].last < code)
            low = middle + 1;
        else
            high = middle;
    }
    return low < set.count && set.items[low].first <= code;
}

/* ---- As text ---- */

void character_text(Buffer *out, uint32_t code) {
    if (code >= '\a' && code <= '\r')
        buffer_printf(out, "\\%c", "abtnvfr"[code - '\a']);
    else if (code < ' ' || (code >= 0x7f && code <= 0xa0))
        buffer_printf(out, "\\x%02X", code);
    else if (code == U'ε' || code == U'␣')
        buffer_string(out, code == U'ε' ? "\\ε" : "\\␣"); /* themselves, not what they stand for */
    else
        output_encode(out, code == ' ' ? U'␣' : code);
}

static void member_text(Buffer *out, uint32_t code) {
    if (code && code < 0x80 && strchr("\\]^-", (int)code))
        buffer_char(out, '\\');
    character_text(out, code);
}

const char *charset_text(Arena *arena, CharSet set) {
    Buffer out = {0};
    if (set.count == 1 && set.items[0].first == set.items[0].last) {
        character_text(&out, set.items[0].first);
    } else if (set.count == 1 && !set.items[0].first && set.items[0].last == LAST_CHARACTER) {
        buffer_string(&out, "any");
    } else {
        bool is_negated = charset_has(set, LAST_CHARACTER);
        set = is_negated ? charset_complement(arena, set) : set;
        buffer_string(&out, is_negated ? "[^" : "[");
        VECTOR_EACH (range, set) {
            member_text(&out, range->first);
            buffer_string(&out, range->last > range->first + 1 ? "-" : "");
            if (range->last > range->first)
                member_text(&out, range->last);
        }
        buffer_char(&out, ']');
    }
    const char *text = arena_string(arena, out.bytes, out.length);
    buffer_free(&out);
    return text;
}

/* ---- Input symbols ---- */

static void add_to_symbol(Regex *regex, CharSet *symbol, CharRange range) {
    if (symbol->count && VECTOR_LAST(*symbol).last + 1 == range.first)
        VECTOR_LAST(*symbol).last = range.last;
    else
        VECTOR_PUSH(&regex->arena, *symbol, range);
}

typedef VECTOR(const CharSet *) CharSets;

/* Cuts the characters wherever a set starts or ends. */
static CharSet cut_into_pieces(Regex *regex, CharSets sets) {
    CharSet cuts = {0};
    Map is_cut = {0};
    VECTOR_EACH (set, sets) {
        VECTOR_EACH (range, **set) {
            for (int is_end = 0; is_end < 2; is_end++) {
                uint32_t cut = is_end ? range->last + 1 : range->first;
                if (cut <= LAST_CHARACTER && !map_get(&is_cut, cut + 1)) {
                    map_put(&regex->arena, &is_cut, cut + 1, regex);
                    VECTOR_PUSH(&regex->arena, cuts, (CharRange){cut, LAST_CHARACTER});
                }
            }
        }
    }
    if (cuts.count)
        qsort(cuts.items, cuts.count, sizeof(CharRange), compare_ranges);
    for (uint32_t i = 1; i < cuts.count; i++)
        cuts.items[i - 1].last = cuts.items[i].first - 1;
    return cuts;
}

/* Pieces that are in the same sets get the same number, which is 0 for those that are in none. */
static uint32_t *classify_pieces(Regex *regex, CharSets sets, CharSet pieces) {
    uint32_t *classes = ARENA_ARRAY(&regex->arena, uint32_t, pieces.count);
    uint32_t *renamed = ARENA_ARRAY(&regex->arena, uint32_t, 2 * (pieces.count + 1));
    VECTOR_EACH (set, sets) {
        memset(renamed, 0, 2 * (pieces.count + 1) * sizeof *renamed);
        for (uint32_t i = 0, count = 0; i < pieces.count; i++) {
            uint32_t key = 2 * classes[i] + charset_has(**set, pieces.items[i].first);
            if (key && !renamed[key])
                renamed[key] = ++count;
            classes[i] = renamed[key];
        }
    }
    return classes;
}

static void make_symbols(Regex *regex, CharSet pieces, const uint32_t *classes) {
    for (uint32_t i = 0; i < pieces.count; i++) {
        if (classes[i] > regex->symbols.count)
            VECTOR_PUSH(&regex->arena, regex->symbols, (CharSet){0});
        if (classes[i])
            add_to_symbol(regex, &regex->symbols.items[classes[i] - 1], pieces.items[i]);
    }
    /* The symbol for all other characters goes last. */
    for (uint32_t i = 1; i < regex->symbols.count; i++)
        if (charset_has(regex->symbols.items[i - 1], LAST_CHARACTER))
            SWAP(regex->symbols.items[i - 1], regex->symbols.items[i]);
}

bool alphabet_build(Regex *regex) {
    CharSets sets = {0};
    Map is_listed = {0};
    VECTOR_EACH (state, regex->nfa) {
        if (state->set && !map_get(&is_listed, (uintptr_t)state->set)) {
            map_put(&regex->arena, &is_listed, (uintptr_t)state->set, regex);
            VECTOR_PUSH(&regex->arena, sets, state->set);
        }
    }
    CharSet pieces = cut_into_pieces(regex, sets);
    if (pieces.count > MOST_RANGES)
        return complain("the patterns name over %d ranges of characters", MOST_RANGES);
    make_symbols(regex, pieces, classify_pieces(regex, sets, pieces));
    if (regex->symbols.count > MOST_INPUT_SYMBOLS)
        return complain("the DFA would have over %d input symbols", MOST_INPUT_SYMBOLS);
    VECTOR_EACH (state, regex->nfa)
        for (uint32_t i = 0; state->set && i < regex->symbols.count; i++)
            if (charset_has(*state->set, regex->symbols.items[i].items[0].first))
                VECTOR_PUSH(&regex->arena, state->symbols, i);
    return true;
}
