/* Tail recursion elimination: a function that ends by calling itself jumps back to its start
 * instead, which makes a loop. A sum or product around the call goes into an accumulator.
 *
 *     if (n == 0) return 1;                 for (a = 1; n != 0; n--) a *= n;
 *     return n * f(n - 1);                  return a * 1;
 *
 * Leaves the parameters in variables, for SSA construction.
 */
#include "opt/calls/calls.h"

typedef struct TailCall {
    IrValue call;
    IrValue term; /* what is combined with its result, or IR_NONE */
} TailCall;

typedef VECTOR(TailCall) TailCalls;

/* The frame must hold nothing that an argument could point to. */
static bool can_loop(IrFunction *function) {
    bool calls_itself = false;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            calls_itself |= is_self_call(function, inst);
            if (ir_uses_stack(inst))
                return false;
            IR_EACH_OPERAND (operand, inst)
                if (function->insts[*operand].op == IR_SLOT)
                    return false;
        }
    }
    return calls_itself && !function->calls_setjmp && !function->is_variadic &&
           !function->result.aggregate;
}

/* Whether the block returns, itself or through one that does nothing else, and if so what. */
static bool returns_next(const IrFunction *function, const IrBlock *block, IrValue *returned) {
    *returned = function->insts[block->last].a;
    if (function->insts[block->last].op != IR_JUMP)
        return function->insts[block->last].op == IR_RETURN;
    IrEdge edge = block->successors.items[0];
    if (!only_returns(function, edge.block))
        return false;
    *returned = returned_from(function, edge.block, edge.index);
    return true;
}

/* `combining` is the operation of the accumulator, or NOP while none has been chosen. */
static bool find_tail_call(const IrFunction *function, const IrBlock *block, IrOp *combining,
                           TailCall *found) {
    IrValue returned;
    if (!returns_next(function, block, &returned))
        return false;
    *found = (TailCall){function->places[block->last].previous, IR_NONE};
    IrInst last = function->insts[found->call];
    bool combines = (last.op == IR_ADD || last.op == IR_MUL) && ir_is_integer(last.type) &&
                    returned == found->call && (*combining == IR_NOP || *combining == last.op) &&
                    last.a != last.b;
    if (combines) {
        returned = found->call = function->places[found->call].previous;
        if (last.a != found->call && last.b != found->call)
            return false;
        found->term = last.a == found->call ? last.b : last.a;
    }
    if (!is_self_call(function, &function->insts[found->call]) ||
        (returned && returned != found->call))
        return false;
    *combining = combines ? last.op : *combining;
    return true;
}

/* Splits the entry block after the parameters, and makes each a variable that starts as it did. */
static IrBlock *open_loop(Pass *pass, IrValue *variables) {
    IrFunction *function = pass->function;
    IrBlock *entry = function->layout.items[0];
    IrBuilder builder = builder_before(function, entry->first);
    IrValue marker = ir_emit(&builder, (IrInst){.op = IR_BARRIER});
    IrBlock *start = ir_split_block(function, marker);
    delete_value(function, marker);
    ir_place_block(function, start);
    builder.before = IR_NONE;
    uint32_t count = function->parameters.count;
    for (IrValue i = 0, old = start->first; i < count; i++, old = function->places[old].next) {
        IrInst parameter = function->insts[old];
        variables[i] = ir_variable(function, parameter.type, NULL);
        variables[count + i] = ir_emit(&builder, parameter);
        function->insts[old] = (IrInst){.op = IR_COPY, .type = parameter.type, .a = variables[i]};
    }
    for (uint32_t i = 0; i < count; i++)
        ir_set(&builder, variables[i], variables[count + i]);
    ir_jump(&builder, start);
    return start;
}

static void jump_back(IrFunction *function, TailCall tail, const IrValue *variables,
                      IrBlock *start) {
    IrBlock *block = ir_block_of(function, tail.call);
    IrInst call = function->insts[tail.call];
    ir_remove_successors(function, block);
    while (function->insts[tail.call].op != IR_NOP) {
        block->last_notes = 0; /* those after the call */
        delete_value(function, block->last);
    }
    IrBuilder builder = {function, block, IR_NONE, function->places[tail.call].location};
    for (uint32_t i = 0; i < function->parameters.count; i++)
        ir_set(&builder, variables[i], call.call->operands[IR_FIRST_ARGUMENT + i]);
    ir_jump(&builder, start);
}

static void add_accumulator(IrFunction *function, const TailCalls *tails, IrOp combining) {
    IrType type = function->result.type;
    IrValue accumulator = ir_variable(function, type, NULL);
    IrBuilder builder = builder_before(function, function->layout.items[0]->last);
    ir_set(&builder, accumulator, ir_constant(function, type, combining == IR_MUL));
    VECTOR_EACH (tail, *tails) {
        builder = builder_before(function, tail->call);
        if (tail->term)
            ir_set(&builder, accumulator, ir_binary(&builder, combining, accumulator, tail->term));
    }
    IR_EACH_BLOCK (block, function) {
        IrInst terminator = function->insts[block->last];
        builder = builder_before(function, block->last);
        if (terminator.op == IR_RETURN && terminator.a) {
            terminator.a = ir_binary(&builder, combining, accumulator, terminator.a);
            function->insts[block->last] = terminator;
        }
    }
}

bool remove_tail_recursion(Pass *pass) {
    IrFunction *function = pass->function;
    if (!symbol_binds_locally(pass->optimizer, function->symbol) ||
        function->symbol->is_inline_only || (function->options & CODE_NO_SIBLING_CALLS) ||
        !can_loop(function))
        return false;
    TailCalls tails = {0};
    IrOp combining = IR_NOP;
    IR_EACH_BLOCK (block, function) {
        TailCall found;
        if (find_tail_call(function, block, &combining, &found))
            VECTOR_PUSH(pass->arena, tails, found);
    }
    if (!tails.count)
        return false;

    IrValue *variables = ARENA_ARRAY(pass->arena, IrValue, 2 * (size_t)function->parameters.count);
    IrBlock *start = open_loop(pass, variables);
    if (combining != IR_NOP)
        add_accumulator(function, &tails, combining);
    VECTOR_EACH (tail, tails)
        jump_back(function, *tail, variables, start);
    ir_remove_unreachable(function);
    function->is_ssa = false;
    pass_forget_flow(pass);
    return true;
}
