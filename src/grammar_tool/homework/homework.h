/* Sheets with blanks for students to fill in, and the check of their answers. */
#ifndef LRCC_GRAMMAR_HOMEWORK_H
#define LRCC_GRAMMAR_HOMEWORK_H

#include "grammar_tool/grammar_tool.h"

extern const Command homework_commands[];

#endif
