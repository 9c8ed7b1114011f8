/* The attributes `error` and `warning`: a call is reported only if it is still there in the code
 * that is written out. Programs use that to assert what only the optimizer can prove.
 */
#include "private.h"

void marked_calls_find(Unit *unit, const IrFunction *function) {
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            const IrInst *inst = &function->insts[value];
            const IrInst *callee =
                inst->op == IR_CALL ? &function->insts[inst->call->operands[IR_CALLEE]] : NULL;
            if (!callee || callee->op != IR_SYMBOL || !callee->symbol->call_message)
                continue;
            if (callee->symbol->reports_only_marked && !(inst->call->flags & IR_CALL_MARKED))
                continue;
            MarkedCall call = {unit->ir.symbols.items[callee->symbol->index],
                               function->places[value].location, function->location};
            VECTOR_PUSH(&unit->ir.arena, unit->marked_calls, call);
        }
    }
}

/* A call that was inlined from a system header is the fault of the function that it ended up in. */
void marked_calls_report(Unit *unit) {
    VECTOR_EACH (call, unit->marked_calls) {
        Location location = ir_site(&unit->ir.debug, call->location, NULL).location;
        if (!location || diag_in_system_header(unit->diag, location))
            location = call->function;
        diag_report(unit->diag, location,
                    call->callee->call_is_error ? DIAG_CALL_MARKED_ERROR : DIAG_CALL_MARKED_WARNING,
                    call->callee->name ?: "", call->callee->call_message);
    }
}
