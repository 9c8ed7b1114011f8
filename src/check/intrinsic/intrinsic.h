/* The machine's intrinsics, each declared when the program first uses it. */
#ifndef LRCC_CHECK_INTRINSIC_H
#define LRCC_CHECK_INTRINSIC_H

#include "check/checker.h"

/* For a function that is used without a declaration. Gives false if it is no intrinsic, or one
 * whose header has not been included; the next message then names that header.
 */
bool intrinsic_declare(Checker *checker, Symbol *symbol, Location location);

/* For an external function that the program has declared. It may have declared an intrinsic. */
void intrinsic_recognize(Checker *checker, Symbol *symbol);

/* For __has_builtin: whether it is one that needs no header, and the options allow it. */
bool intrinsic_is_builtin(const Language *language, const char *name);

#endif
