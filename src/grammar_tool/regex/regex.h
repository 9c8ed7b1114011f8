/* The `regex` command: from regular expressions to an NFA, a DFA and the minimal DFA. */
#ifndef LRCC_GRAMMAR_REGEX_H
#define LRCC_GRAMMAR_REGEX_H

#include "grammar_tool/grammar_tool.h"

extern const Command regex_commands[];

#endif
