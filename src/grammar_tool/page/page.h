/* The grammar's web page. */
#ifndef LRCC_GRAMMAR_PAGE_H
#define LRCC_GRAMMAR_PAGE_H

#include "grammar_tool/grammar_tool.h"

extern const Command page_commands[];

#endif
