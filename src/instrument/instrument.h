/* Instrumentation: code that watches a program as it runs, added to the IR.
 *
 * Nothing here runs unless an option asks for it. Each subfolder is one kind.
 */
#ifndef LRCC_INSTRUMENT_H
#define LRCC_INSTRUMENT_H

#include "instrument/profile/profile.h"
#include "instrument/sanitize/sanitize.h"
#include "ir/ir.h"

/* A function of a run-time library, by its link name, which must last. It is the unit's own symbol
 * of that name if there is one. Only for the first thread.
 */
IrSymbol *instrument_library_function(IrUnit *unit, const char *name);

/* Starts a static function without parameters, such as a constructor. The name must last. */
IrBuilder instrument_start_function(IrUnit *unit, const char *name);

/* Calls a function whose arguments are scalars. */
IrValue instrument_call(IrBuilder *builder, IrSymbol *callee, IrType result,
                        const IrValue *arguments, uint32_t count);

IrValue instrument_return_address(IrBuilder *builder);

#endif
