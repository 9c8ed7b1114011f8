/* The `regex` command: reads its patterns, and builds as much as it is asked to show. */
#include "private.h"

static bool read_stages(const Request *request, Stage *stages) {
    const char *name = request->options[OPTION_AUTOMATON];
    *stages = !name                      ? STAGE_ALL
              : !strcmp(name, "nfa")     ? STAGE_NFA
              : !strcmp(name, "dfa")     ? STAGE_DFA
              : !strcmp(name, "minimal") ? STAGE_MINIMAL
                                         : 0;
    if (!*stages)
        return complain("unknown automaton '%s': choose nfa, dfa or minimal", name);
    bool is_picture = request->format == FORMAT_SVG || request->format == FORMAT_DOT;
    if (is_picture && (request->options[OPTION_STEPS] || request->options[OPTION_MATCH]))
        return complain("--format=%s draws only the automata, so it cannot show %s",
                        format_name(request->format),
                        request->options[OPTION_STEPS] ? "--steps" : "--match");
    return *stages != STAGE_NFA || !request->options[OPTION_STEPS] ||
           complain("--steps shows how the two DFAs are made, so it needs one of them");
}

static bool read_operands(Regex *regex, const Request *request) {
    for (uint32_t i = 0; i < request->operand_count; i++) {
        const char *text = request->operands[i];
        PatternPlace place = {"<pattern>", i + 1, text, text};
        ScanRule rule = {.text = text, .pattern = pattern_read(regex, &place, false)};
        if (!rule.pattern)
            return false;
        VECTOR_PUSH(&regex->arena, regex->rules, rule);
    }
    return regex->rules.count || complain("'regex' needs a pattern, or --rules; see --help");
}

static bool read_rules(Regex *regex, const Request *request) {
    const char *file = request->options[OPTION_RULES];
    regex->is_scanner = file || request->operand_count > 1;
    if (!file)
        return read_operands(regex, request);
    if (request->operand_count)
        return complain("give either patterns or --rules, not both");
    Buffer contents = {0};
    bool is_read = request_read(request, file, &contents) &&
                   rules_read(regex, strcmp(file, "-") ? file : "<stdin>", buffer_text(&contents),
                              contents.length);
    buffer_free(&contents);
    return is_read;
}

static bool build(Regex *regex, Stage stages, const char *text) {
    if (!thompson_build(regex))
        return false;
    if (stages == STAGE_NFA && !text)
        return true;
    return alphabet_build(regex) && subsets_build(regex) &&
           (!(stages & STAGE_MINIMAL) || minimize(regex)) && (!text || match_run(regex, text));
}

static int regex_run(Buffer *out, Request *request) {
    Regex regex = {.has_steps = request->options[OPTION_STEPS]};
    Stage stages;
    bool is_done = read_stages(request, &stages) && read_rules(&regex, request) &&
                   build(&regex, stages, request->options[OPTION_MATCH]);
    if (is_done && request->format == FORMAT_JSON) {
        report_json(out, &regex, stages);
    } else if (is_done) {
        Document document = {0};
        report_build(&document, &regex, stages, request->format);
        is_done = request_write(request, &document, out);
    }
    is_done = is_done && (!regex.run || regex.run->is_accepted);
    arena_free(&regex.arena);
    return !is_done;
}

const Command regex_commands[] = {
    {"regex", "PATTERN...", "A regular expression's NFA, DFA and minimal DFA", NEEDS_NOTHING, 0,
     UINT32_MAX, .options = TAKES(STEPS) | TAKES(AUTOMATON) | TAKES(MATCH) | TAKES(RULES),
     .formats = WRITES_ALL, .run = regex_run},
    {0}};
