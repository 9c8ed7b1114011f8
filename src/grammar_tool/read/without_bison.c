/* Stands in for bison.c in the playground, since WebAssembly cannot start a program, and in a
 * cross build that has no Expat.
 */
#include "grammar_tool/read/read.h"

#ifdef __wasi__
#define LACK "Bison, which the playground lacks"
#else
#define LACK "Expat, which this program was built without"
#endif

bool read_with_bison(Grammar *grammar, const Source *source) {
    (void)grammar;
    return complain("'%s' needs " LACK, source->file);
}

const char *read_c_grammar_path(Arena *arena) {
    (void)arena;
    complain("the grammar of C needs " LACK);
    return NULL;
}
