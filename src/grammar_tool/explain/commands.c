/* The commands of this folder. */
#include "private.h"

const Command explain_commands[] = {
    {"conflicts", "[FILE]", "Each conflict with its reason, a sentence to try and a remedy",
     NEEDS_PARSER, .options = TAKES(SYMBOL) | TAKES(STATE) | TAKES(BRIEF), .formats = WRITES_ALL,
     .run = conflicts_run},
    {"parse", "[FILE] SENTENCE", "The parser's steps for a sentence, and its tree", NEEDS_PARSER, 1,
     1, .options = TAKES(TREE), .formats = WRITES_ALL, .run = parse_run},
    {"examples", "[FILE]", "The shortest sentences", NEEDS_GRAMMAR, .options = TAKES(COUNT),
     .formats = WRITES_TABLES, .run = examples_run},
    {"transform", "[FILE]", "The grammar without left recursion, and left-factored", NEEDS_GRAMMAR,
     .options = TAKES(LEFT_RECURSION) | TAKES(LEFT_FACTOR), .formats = WRITES_PROSE,
     .run = transform_run},
    {0}};
