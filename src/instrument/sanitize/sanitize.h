/* Part of instrument.h: -fsanitize=address and -fsanitize=thread, for libasan and libtsan.
 *
 * Every load and store gets its CHECK before the optimizer sees it, so that no level hides a fault.
 * The optimizer drops the checks that cannot fail. Only then is it known which variables need red
 * zones, and which calls are left to enter and leave, so the rest waits for the back end.
 */
#ifndef LRCC_INSTRUMENT_SANITIZE_H
#define LRCC_INSTRUMENT_SANITIZE_H

#include "ir/ir.h"

typedef struct Sanitizer Sanitizer;

/* It lives in the unit's arena. Unless it `makes_code`, it is only to add checks. */
Sanitizer *sanitizer_new(IrUnit *unit, const SanitizerChoices *choices, Diagnostics *diag,
                         bool makes_code);

/* On the first thread, before the optimizer. */
void sanitizer_add_checks(Sanitizer *sanitizer, IrFunction *function);

/* On any thread, after it. This may give the function's `frame_description` its data, in the
 * function's arena.
 */
void sanitizer_finish_function(const Sanitizer *sanitizer, IrFunction *function);

/* For each object that is written out, once the optimizer is done. It may get a red zone. */
void sanitizer_add_object(Sanitizer *sanitizer, IrSymbol *symbol);

/* Gives the constructor and any destructor, which tell the library of the unit. Their data, and
 * aliases, are the unit's symbols from `*first_symbol` on.
 */
IrFunctions sanitizer_finish_unit(Sanitizer *sanitizer, const char *source, uint32_t *first_symbol);

#endif
