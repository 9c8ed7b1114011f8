/* Faults that lie on some paths through a function: a variable that may be read before it is set, a
 * pointer that is used after `free`, and one that outlives what it points to.
 *
 *     int x;  if (ready) x = get();  return x;
 *
 * The main walk only finds suspects, which few functions have. Each is then followed by itself.
 */
#ifndef LRCC_CHECK_WARN_PATHS_H
#define LRCC_CHECK_WARN_PATHS_H

#include "check/warn/locals.h"

void warn_of_paths(Checker *checker, Locals *locals);

/* Gives false only if the function's own tests keep every path from reading a variable unset. */
bool warn_may_be_read_unset(Checker *checker, Locals *locals, const Local *local);

#endif
