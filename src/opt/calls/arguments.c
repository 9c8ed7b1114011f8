/* Interprocedural constant propagation, and the removal of dead arguments and results.
 *
 * All the calls of a static function whose address is never taken are in sight. A parameter that
 * they all give one constant, or that the body never uses, need not be passed; nor need a result
 * that none of them uses.
 *
 *     static int f(int n, int base) {...}       static void f(int n) { int base = 10; ... }
 *     f(a, 10); f(b, 10);                       f(a); f(b);
 *
 * The plan is made once, between the early and the late passes. Then each function changes its own
 * heading and its own calls, on any thread.
 */
#include "opt/calls/calls.h"

enum { MOST_PARAMETERS = 32 };

struct Signature {
    uint32_t dropped; /* by bit, the parameters that go */
    bool drops_result;
    /* While planning, by bit: those that the body uses, and those whose arguments differ. */
    uint32_t used, varying;
    IrInst constants[]; /* by parameter: the leaf that every call so far has passed, or a NOP */
};

/* ---- The plan ---- */

static bool can_change(const Summary *summary) {
    const IrFunction *body = summary->body;
    const IrSymbol *symbol = body->symbol;
    return ir_symbol_is_internal(symbol) && !summary->is_address_taken && !symbol->is_opaque &&
           !symbol->never_inline && !symbol->is_naked && !body->is_variadic &&
           !body->is_microsoft && !(body->options & CODE_UNOPTIMIZED) &&
           body->parameters.count <= MOST_PARAMETERS;
}

static uint32_t parameter_number(const IrFunction *function, IrValue parameter) {
    uint32_t number = 0;
    while ((parameter = function->places[parameter].previous))
        number++;
    return number;
}

static Summary *summary_of_planned(Optimizer *optimizer, const IrFunction *function,
                                   const IrInst *inst) {
    const IrSymbol *callee = inst->op == IR_CALL ? direct_callee(function, inst) : NULL;
    Summary *summary = callee ? summary_of(optimizer, callee) : NULL;
    return summary && summary->signature ? summary : NULL;
}

static bool is_same_constant(const IrInst *a, const IrInst *b) {
    return a->op == b->op && a->addend == b->addend &&
           (a->op == IR_SYMBOL ? a->symbol == b->symbol : a->bits == b->bits);
}

/* A function that hands a parameter on to itself, in the same place, neither uses nor changes it.
 */
static bool is_handed_on(const IrFunction *function, const IrInst *user, uint32_t operand) {
    IrValue argument = user->call->operands[operand];
    return direct_callee(function, user) == function->symbol &&
           function->insts[argument].op == IR_PARAMETER &&
           IR_FIRST_ARGUMENT + parameter_number(function, argument) == operand;
}

static void note_call(const IrFunction *caller, const IrInst *call, Summary *callee) {
    Signature *signature = callee->signature;
    if (!call_matches(caller, call, callee->body) || (caller->options & CODE_UNOPTIMIZED)) {
        callee->signature = NULL;
        return;
    }
    for (uint32_t i = 0; i < callee->body->parameters.count; i++) {
        const IrInst *argument = &caller->insts[call->call->operands[IR_FIRST_ARGUMENT + i]];
        IrInst *known = &signature->constants[i];
        bool is_constant = argument->op == IR_CONSTANT ||
                           (argument->op == IR_SYMBOL && !argument->symbol->is_label);
        if (is_constant && (known->op == IR_NOP || is_same_constant(known, argument)))
            *known = *argument;
        else if (!is_handed_on(caller, call, IR_FIRST_ARGUMENT + i))
            signature->varying |= 1U << i;
    }
}

static void survey(Optimizer *optimizer, IrFunction *function) {
    Signature *own = summary_of(optimizer, function->symbol)->signature;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            Summary *callee = summary_of_planned(optimizer, function, inst);
            if (callee)
                note_call(function, inst, callee);
            IR_EACH_OPERAND (operand, inst) {
                const IrInst *source = &function->insts[*operand];
                if ((callee = summary_of_planned(optimizer, function, source)))
                    callee->signature->drops_result = false;
                else if (own && source->op == IR_PARAMETER &&
                         !(inst->op == IR_CALL &&
                           is_handed_on(function, inst, operand - inst->call->operands)))
                    own->used |= 1U << parameter_number(function, *operand);
            }
        }
    }
}

/* Gives NULL if nothing is to change. */
static Signature *decide(const IrFunction *body, Signature *signature) {
    for (uint32_t i = 0; i < body->parameters.count; i++) {
        bool is_constant = !(signature->varying >> i & 1) && signature->constants[i].op != IR_NOP;
        if (!body->parameters.items[i].aggregate && (is_constant || !(signature->used >> i & 1)))
            signature->dropped |= 1U << i;
    }
    return signature->dropped || signature->drops_result ? signature : NULL;
}

void plan_arguments(Optimizer *optimizer) {
    VECTOR(Summary *) written = {0};
    VECTOR_EACH (summary, optimizer->summaries) {
        const IrFunction *body = summary->body;
        if (!body || !summary->is_needed || body->symbol->is_inline_only)
            continue;
        VECTOR_PUSH(&optimizer->jobs, written, summary);
        if (!can_change(summary))
            continue;
        summary->signature = arena_zeroed(
            &optimizer->jobs, sizeof(Signature) + body->parameters.count * sizeof(IrInst));
        summary->signature->drops_result = body->result.type && !body->result.aggregate;
    }
    VECTOR_EACH (summary, written)
        survey(optimizer, (*summary)->body);
    VECTOR_EACH (summary, written)
        if ((*summary)->signature)
            (*summary)->signature = decide((*summary)->body, (*summary)->signature);
}

/* ---- The pass ---- */

static void change_call(IrInst *inst, const Signature *signature) {
    IrCall *call = inst->call;
    uint32_t kept = 0;
    for (uint32_t i = 0; IR_FIRST_ARGUMENT + i < inst->count; i++) {
        if (signature->dropped >> i & 1)
            continue;
        call->operands[IR_FIRST_ARGUMENT + kept] = call->operands[IR_FIRST_ARGUMENT + i];
        if (call->aggregates)
            call->aggregates[kept] = call->aggregates[i];
        kept++;
    }
    inst->count = IR_FIRST_ARGUMENT + kept;
    if (signature->drops_result)
        inst->type = IR_VOID;
}

static IrValue leaf_like(IrFunction *function, IrInst leaf) {
    if (leaf.op == IR_SYMBOL)
        return ir_symbol_address(function, leaf.symbol, leaf.addend);
    return leaf.op == IR_CONSTANT ? ir_constant(function, leaf.type, leaf.bits) : IR_NONE;
}

static void change_heading(IrFunction *function, const Signature *signature) {
    uint32_t kept = 0;
    IrValue value = function->layout.items[0]->first;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        IrValue next = function->places[value].next;
        if (signature->dropped >> i & 1) {
            IrValue constant = leaf_like(function, signature->constants[i]);
            replace_value(function, value, signature->varying >> i & 1 ? IR_NONE : constant);
        } else {
            function->parameters.items[kept++] = function->parameters.items[i];
        }
        value = next;
    }
    function->parameters.count = kept;
    resolve_all_operands(function);
    if (!signature->drops_result)
        return;
    function->result.type = IR_VOID;
    IR_EACH_BLOCK (block, function)
        if (function->insts[block->last].op == IR_RETURN)
            function->insts[block->last].a = IR_NONE;
}

bool drop_arguments(Pass *pass) {
    IrFunction *function = pass->function;
    const Signature *own = summary_of(pass->optimizer, function->symbol)->signature;
    bool changed = own != NULL;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            const Summary *callee = summary_of_planned(pass->optimizer, function, inst);
            if (callee)
                change_call(inst, callee->signature);
            changed |= callee != NULL;
        }
    }
    if (own)
        change_heading(function, own);
    return changed;
}
