/* Functions that are compiled for particular processors. */
#ifndef LRCC_CHECK_CPU_H
#define LRCC_CHECK_CPU_H

#include "check/checker.h"

/* target.c */
void cpu_read_target(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed);

/* clones.c */
void cpu_read_clones(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed);
void cpu_check_clones(Checker *checker, const AstFunction *function);

#endif
