/* Stands in for bison.c in the playground, since WebAssembly cannot start a program. */
#include "grammar_tool/read/read.h"

bool read_with_bison(Grammar *grammar, const Source *source) {
    (void)grammar;
    return complain("'%s' needs Bison, which the playground lacks", source->file);
}

const char *read_c_grammar_path(Arena *arena) {
    (void)arena;
    complain("the grammar of C needs Bison, which the playground lacks");
    return NULL;
}
