/* The commands of this folder. */
#include "explain.h"

static int conflicts_run(Buffer *out, Request *request) {
    if (!request->automaton)
        return !complain("'conflicts' needs an LR method");
    conflicts_print(out, request->automaton, &request->filter);
    return 0;
}

static int parse_run(Buffer *out, Request *request) {
    if (!request->automaton)
        return !complain("'parse' needs an LR method");
    return !parse_print(out, request->automaton, request->operands[0]);
}

const Command explain_commands[] = {
    {"conflicts", "[FILE]", "Each conflict with an example, and what precedence settled",
     NEEDS_PARSER, .options = TAKES(SYMBOL) | TAKES(STATE) | TAKES(BRIEF), .formats = WRITES(TEXT),
     .run = conflicts_run},
    {"parse", "[FILE] SENTENCE", "The parser's steps for a sentence", NEEDS_PARSER, 1, 1,
     .formats = WRITES(TEXT), .run = parse_run},
    {0}};
