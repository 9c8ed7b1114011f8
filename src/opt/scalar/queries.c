/* Answers the queries __builtin_object_size and __builtin_constant_p, whose results depend on what
 * the optimizer has found. _FORTIFY_SOURCE rests on these, asked from within inline wrappers.
 *
 * "Unknown" is always a right answer, but inlining may give a better one. So a function that may be
 * inlined keeps such queries open until it is written out.
 */
#include "opt/scalar/object_size.h"

typedef struct QueryContext {
    Pass *pass;
    const SlotContents *slots; /* if the function is unoptimized */
    bool can_wait;
} QueryContext;

/* Gives the answer, or IR_NONE to leave the instruction as it is. */
typedef IrValue Answerer(const QueryContext *context, IrValue query);

static bool answer_all(QueryContext context, IrOp op, Answerer *answerer) {
    IrFunction *function = context.pass->function;
    bool changed = false;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrValue answer = function->insts[value].op == op ? answerer(&context, value) : IR_NONE;
            if (answer)
                function->insts[value] =
                    (IrInst){.op = IR_COPY, .type = ir_type(function, answer), .a = answer};
            changed |= answer != IR_NONE;
        }
    }
    return changed;
}

/* Most functions ask nothing, and a scan of the array is faster than following their lists. */
static bool may_have(const IrFunction *function, IrOp op) {
    for (IrValue value = 1; value < function->value_count; value++)
        if (function->insts[value].op == op)
            return true;
    return false;
}

static bool may_have_queries(const IrFunction *function) {
    for (IrValue value = 1; value < function->value_count; value++)
        if (ir_is_query(function->insts[value].op))
            return true;
    return false;
}

static IrValue answer_size(const QueryContext *context, IrValue query) {
    return find_object_size(context->pass, query, context->slots, context->can_wait);
}

static IrValue forget_mark(const QueryContext *context, IrValue mark) {
    return context->pass->function->insts[mark].a;
}

static bool answer_sizes(QueryContext context) {
    bool changed = answer_all(context, IR_OBJECT_SIZE, answer_size);
    changed |= answer_all(context, IR_IN_MEMBER, forget_mark);
    return answer_all(context, IR_IN_OBJECT, forget_mark) || changed;
}

bool answer_size_queries(Pass *pass) {
    bool can_wait = pass->phase == PHASE_EARLY && !pass->function->symbol->never_inline;
    return may_have_queries(pass->function) && answer_sizes((QueryContext){pass, NULL, can_wait});
}

static IrValue answer_constant(const QueryContext *context, IrValue query) {
    IrFunction *function = context->pass->function;
    bool is_constant = ir_is_constant(function, function->insts[query].a);
    return !is_constant && context->can_wait ? IR_NONE : ir_constant(function, IR_I32, is_constant);
}

bool answer_constant_queries(Pass *pass) {
    const IrFunction *function = pass->function;
    if (!may_have(function, IR_IS_CONSTANT))
        return false;
    bool can_wait = pass->phase == PHASE_EARLY &&
                    (function->symbol->is_inline || function->symbol->always_inline ||
                     ir_symbol_is_internal(function->symbol) || may_have(function, IR_OBJECT_SIZE));
    return answer_all((QueryContext){pass, NULL, can_wait}, IR_IS_CONSTANT, answer_constant);
}

/* ---- In a function that is not optimized ---- */

static IrValue constant_value(IrFunction *function, IrInst inst) {
    IrValue same = IR_NONE;
    if (inst.op == IR_PHI) {
        same = inst.inputs[0];
        for (uint32_t i = 1; i < inst.count; i++)
            same = inst.inputs[i] == same ? same : IR_NONE;
    } else if (ir_has_trait(&inst, IR_PURE)) {
        same = ir_fold(function, &inst);
    }
    return ir_is_constant(function, same) ? same : IR_NONE;
}

/* Does only what moves no value anywhere: folds constants, and the branches on them. */
static bool fold_constants(Pass *pass) {
    IrFunction *function = pass->function;
    bool changed = false;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            resolve_operands(function, value);
            IrValue constant = constant_value(function, function->insts[value]);
            if (constant)
                replace_value(function, value, constant);
        }
        const IrInst *last = &function->insts[block->last];
        if ((last->op == IR_BRANCH || last->op == IR_SWITCH) && ir_is_constant(function, last->a)) {
            int64_t bits = function->insts[last->a].bits;
            ir_keep_successor(function, block,
                              last->op == IR_SWITCH ? switch_successor(last, bits) : !bits);
            changed = true;
        }
    }
    resolve_all_operands(function);
    pass_forget_flow(pass);
    return ir_remove_unreachable(function) || changed;
}

/* What only a query used must not run: it may be a load through a null pointer. */
static void drop_unused(Pass *pass) {
    IrFunction *function = pass->function;
    uint32_t *uses = count_uses(pass);
    for (uint32_t index = function->layout.count; index-- > 0;) {
        for (IrValue value = function->layout.items[index]->last, previous; value;
             value = previous) {
            previous = function->places[value].previous;
            IrInst *inst = &function->insts[value];
            if (uses[value] || ir_has_effect(inst))
                continue;
            IR_EACH_OPERAND (operand, inst)
                uses[*operand]--;
            delete_value(function, value);
        }
    }
}

/* Wrappers nest, and the branches on one's answers make the next one's operands constant. */
static void fold_fully(Pass *pass) {
    enum { MOST_ROUNDS = 8 };
    for (int round = 0; round < MOST_ROUNDS && fold_constants(pass); round++)
        continue;
}

void answer_without_optimizing(Pass *pass) {
    if (!may_have_queries(pass->function))
        return;
    fold_fully(pass);
    QueryContext context = {pass, list_slot_contents(pass), false};
    answer_sizes(context);
    fold_fully(pass);
    answer_all(context, IR_IS_CONSTANT, answer_constant);
    fold_fully(pass);
    drop_unused(pass);
}
