/* The sine and cosine of one angle come from one call of the C library's sincos, which takes about
 * as long as either.
 *
 *     x = r * cos(a), y = r * sin(a);       sincos(a, &s, &c), x = r * c, y = r * s;
 *
 * The calls must be in one block. Keeps the flow.
 */
#include "opt/calls/calls.h"

enum { SINE, COSINE, NEITHER };
enum { FARTHEST_PARTNER = 64 };

static int kind_of(const IrFunction *function, const IrInst *inst) {
    const IrSymbol *callee = inst->op == IR_CALL ? direct_callee(function, inst) : NULL;
    if (!callee || !callee->is_library || (inst->type != IR_F32 && inst->type != IR_F64) ||
        inst->count != IR_FIRST_ARGUMENT + 1 ||
        (inst->call->flags & (IR_CALL_OUTSIDE | IR_CALL_CATCHES)) ||
        ir_type(function, inst->call->operands[IR_FIRST_ARGUMENT]) != inst->type)
        return NEITHER;
    return ir_is_math_name(callee->name, "sin", inst->type)   ? SINE
           : ir_is_math_name(callee->name, "cos", inst->type) ? COSINE
                                                              : NEITHER;
}

static IrValue angle_of(const IrFunction *function, IrValue call) {
    return function->insts[call].call->operands[IR_FIRST_ARGUMENT];
}

/* The partner will run early, so nothing between may clear errno or the floating-point flags. */
static IrValue find_partner(const IrFunction *function, IrValue first, int wanted) {
    IrValue value = function->places[first].next;
    for (int steps = 0; value && steps < FARTHEST_PARTNER; steps++) {
        const IrInst *inst = &function->insts[value];
        int kind = kind_of(function, inst);
        if (kind == wanted && angle_of(function, value) == angle_of(function, first))
            return value;
        if (kind == NEITHER && is_writer(inst) &&
            (inst->op != IR_STORE || !ir_is_float(inst->detail)))
            break;
        value = function->places[value].next;
    }
    return IR_NONE;
}

/* `calls` is by kind. Each becomes a load of its result. */
static bool merge(Pass *pass, IrValue first, const IrValue calls[2]) {
    IrFunction *function = pass->function;
    IrType type = ir_type(function, first);
    IrSymbol *callee =
        library_function(pass->optimizer, type == IR_F32 ? LIBRARY_SINCOSF : LIBRARY_SINCOS);
    if (!callee)
        return false;
    IrValue results[2] = {new_home(function, type), new_home(function, type)};
    IrValue operands[] = {ir_symbol_address(function, callee, 0), IR_NONE,
                          angle_of(function, first), results[SINE], results[COSINE]};
    IrInst call = ir_call_new(function, IR_VOID, COUNT_OF(operands) - IR_FIRST_ARGUMENT);
    memcpy(call.call->operands, operands, sizeof operands);
    IrBuilder builder = builder_before(function, first);
    ir_emit(&builder, call);
    for (int kind = SINE; kind <= COSINE; kind++)
        function->insts[calls[kind]] =
            (IrInst){.op = IR_LOAD, .type = type, .detail = type, .a = results[kind]};
    return true;
}

static bool names_cosine(const IrFunction *function) {
    IR_EACH_LEAF (leaf, function, IR_SYMBOL)
        if (leaf->symbol->is_library && strncmp(leaf->symbol->name, "cos", 3) == 0)
            return true;
    return false;
}

bool merge_sines_and_cosines(Pass *pass) {
    IrFunction *function = pass->function;
    if (!names_cosine(function))
        return false;
    bool changed = false;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            int kind = kind_of(function, &function->insts[value]);
            if (kind == NEITHER)
                continue;
            IrValue calls[2];
            calls[kind] = value;
            calls[!kind] = find_partner(function, value, !kind);
            changed |= calls[!kind] && merge(pass, value, calls);
        }
    }
    return changed;
}
