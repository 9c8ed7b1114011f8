/* Faults that lie on some paths through a function: a variable that may be read before it is set, a
 * pointer that is used after `free`, and one that outlives what it points to.
 *
 *     int x;  if (ready) x = get();  return x;
 *
 * The main walk only finds suspects, which few functions have. Each is then followed by itself.
 */
#ifndef LRCC_CHECK_WARN_PATHS_H
#define LRCC_CHECK_WARN_PATHS_H

#include "check/warn/warn.h"

void warn_of_paths(Checker *checker, const Locals *locals);

#endif
