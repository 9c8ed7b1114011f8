/* Runs the DFA on a text. One pattern must match all of it; a scanner cuts it into lexemes. */
#include "private.h"

static uint32_t next_state(const Regex *regex, uint32_t state, uint32_t code) {
    for (uint32_t i = 0; i < regex->symbols.count; i++)
        if (charset_has(regex->symbols.items[i], code))
            return regex->dfa.items[state].targets[i];
    return NO_STATE;
}

static const char *text_of(Regex *regex, const uint32_t *codes, uint32_t count) {
    Buffer out = {0};
    for (uint32_t i = 0; i < count; i++)
        character_text(&out, codes[i]);
    const char *text = arena_string(&regex->arena, buffer_text(&out), out.length);
    buffer_free(&out);
    return text;
}

static void trace(Regex *regex, Numbers codes) {
    Run *run = regex->run;
    uint32_t state = 0;
    VECTOR_PUSH(&regex->arena, run->steps, (RunStep){NULL, state});
    for (uint32_t i = 0; i < codes.count && state != NO_STATE; i++) {
        state = next_state(regex, state, codes.items[i]);
        VECTOR_PUSH(&regex->arena, run->steps,
                    (RunStep){text_of(regex, &codes.items[i], 1), state});
    }
}

static void judge_whole(Regex *regex) {
    Run *run = regex->run;
    RunStep last = VECTOR_LAST(run->steps);
    run->is_accepted = last.state != NO_STATE && regex->dfa.items[last.state].rule;
    if (last.state == NO_STATE)
        run->verdict = arena_printf(
            &regex->arena, "No match: state %s has no move on character %u, " AS_TERMINAL("%s") ".",
            regex->dfa.items[run->steps.items[run->steps.count - 2].state].name,
            run->steps.count - 1, last.character);
    else
        run->verdict = arena_printf(&regex->arena, "%s: the text ends in state %s, which %s.",
                                    run->is_accepted ? "A match" : "No match",
                                    regex->dfa.items[last.state].name,
                                    run->is_accepted ? "accepts" : "does not accept");
}

/* Reads on until there is no move, and goes back to the last state that accepted. */
static Lexeme longest_match(const Regex *regex, Numbers codes, uint32_t start) {
    Lexeme lexeme = {.start = start};
    for (uint32_t i = start, state = 0; i < codes.count; i++) {
        state = next_state(regex, state, codes.items[i]);
        if (state == NO_STATE)
            break;
        if (regex->dfa.items[state].rule) {
            lexeme.rule = regex->dfa.items[state].rule;
            lexeme.length = i + 1 - start;
        }
    }
    return lexeme;
}

static void scan(Regex *regex, Numbers codes) {
    Run *run = regex->run;
    for (uint32_t start = 0; start < codes.count;) {
        Lexeme lexeme = longest_match(regex, codes, start);
        if (!lexeme.length) {
            run->verdict = arena_printf(&regex->arena,
                                        "No rule matches from character %u, " AS_TERMINAL("%s") ".",
                                        start + 1, text_of(regex, &codes.items[start], 1));
            return;
        }
        lexeme.text = text_of(regex, &codes.items[start], lexeme.length);
        VECTOR_PUSH(&regex->arena, run->lexemes, lexeme);
        start += lexeme.length;
    }
    run->is_accepted = true;
    run->verdict = arena_printf(&regex->arena, "The text is %u lexeme%s.", run->lexemes.count,
                                run->lexemes.count == 1 ? "" : "s");
}

bool match_run(Regex *regex, const char *text) {
    Numbers codes = {0};
    while (*text) {
        if (!utf8_length(text, strnlen(text, 4)))
            return complain("character %u of the text to match is not UTF-8", codes.count + 1);
        VECTOR_PUSH(&regex->arena, codes, output_decode(&text));
    }
    if (codes.count > LONGEST_MATCH)
        return complain("the text to match has over %d characters", LONGEST_MATCH);
    regex->run = ARENA_NEW(&regex->arena, Run);
    trace(regex, codes);
    if (regex->is_scanner)
        scan(regex, codes);
    else
        judge_whole(regex);
    return true;
}
