/* Small questions and edits that several passes have in common. */
#include "opt/pass.h"

IrSymbol *direct_callee(const IrFunction *function, const IrInst *call) {
    const IrInst *callee = &function->insts[call->call->operands[IR_CALLEE]];
    return callee->op == IR_SYMBOL && callee->symbol->is_function && !callee->addend
               ? callee->symbol
               : NULL;
}

static bool same_passing(IrType type, const IrAggregate *aggregate, IrPassing expected) {
    if (aggregate || expected.aggregate)
        return aggregate && expected.aggregate && aggregate->size == expected.aggregate->size;
    return type == expected.type;
}

bool call_matches(const IrFunction *caller, const IrInst *call, const IrFunction *callee) {
    uint32_t named = IR_FIRST_ARGUMENT + callee->parameters.count;
    if (call->count < named || (call->count > named && !callee->is_variadic) ||
        (call->call->flags & (IR_CALL_FORWARDS | IR_CALL_OUTSIDE)) ||
        !same_passing(call->type, call->call->result, callee->result))
        return false;
    for (uint32_t i = 0; i < callee->parameters.count; i++)
        if (!same_passing(ir_type(caller, call->call->operands[IR_FIRST_ARGUMENT + i]),
                          call->call->aggregates ? call->call->aggregates[i] : NULL,
                          callee->parameters.items[i]))
            return false;
    return true;
}

bool is_self_call(const IrFunction *function, const IrInst *inst) {
    return inst->op == IR_CALL && direct_callee(function, inst) == function->symbol &&
           call_matches(function, inst, function);
}

bool only_returns(const IrFunction *function, const IrBlock *block) {
    IrValue value = block->first;
    if (function->insts[value].op == IR_PHI)
        value = function->places[value].next;
    return function->insts[value].op == IR_RETURN;
}

IrValue returned_from(const IrFunction *function, const IrBlock *block, uint32_t predecessor) {
    IrValue value = function->insts[block->last].a;
    return value == block->first ? function->insts[value].inputs[predecessor] : value;
}

bool may_trap(const IrFunction *function, const IrInst *inst) {
    const IrInst *divisor = &function->insts[inst->b];
    return ir_has_trait(inst, IR_TRAPS) && (divisor->op != IR_CONSTANT || !divisor->bits);
}

/* Even a quiet comparison or a widening raises the invalid exception, for a signalling NaN. */
bool may_raise(const IrFunction *function, const IrInst *inst) {
    IrOp op = inst->op;
    if (!ir_has_trait(inst, IR_PURE) || (function->options & CODE_NO_TRAPPING_MATH))
        return false;
    IrType source = ir_type(function, inst->a);
    if (op == IR_SELECT)
        return ir_is_minimum_or_maximum(function, inst);
    if (op == IR_INT_TO_FLOAT || op == IR_UINT_TO_FLOAT)
        return ir_type_size(inst->type) <= ir_type_size(source);
    return !ir_is_integer(source) && op != IR_COPY && op != IR_NEG && op != IR_FABS &&
           op != IR_BITCAST;
}

bool can_repeat_before(const IrFunction *function, IrValue value, IrValue user) {
    enum { FARTHEST_REPEAT = 32 };
    const IrInst *inst = &function->insts[value];
    if (!is_pure(inst) || !may_raise(function, inst))
        return is_pure(inst);
    for (int steps = 0; user && user != value && steps < FARTHEST_REPEAT; steps++) {
        if (runs_other_code(&function->insts[user]))
            return false;
        const IrBlock *block = ir_block_of(function, user);
        user = user == block->first && block->predecessors.count == 1
                   ? ir_predecessor(block, 0)->last
                   : function->places[user].previous;
    }
    return user == value;
}

uint32_t inst_size(const IrInst *inst) {
    switch (inst->op) {
    case IR_PHI:
    case IR_COPY:
    case IR_SET:
    case IR_PARAMETER:
    case IR_TRUNCATE:
    case IR_JUMP:
    case IR_RETURN:
    case IR_UNREACHABLE: return 0;
    case IR_CALL: return inst->count;
    case IR_ASM: return 1 + (uint32_t)strlen(inst->call->assembly->text) / 16;
    case IR_SWITCH: return 3 + inst->cases->count;
    case IR_COPY_MEMORY:
    case IR_ZERO_MEMORY: return 3;
    default: return 1;
    }
}

IrInst clone_inst(IrFunction *function, IrInst inst) {
    Arena *arena = &function->arena;
    if (inst.op == IR_CALL || inst.op == IR_ASM) {
        inst.call = arena_copy(arena, inst.call, sizeof(IrCall) + inst.count * sizeof(IrValue));
        if (inst.call->aggregates)
            inst.call->aggregates =
                arena_copy(arena, inst.call->aggregates,
                           (inst.count - IR_FIRST_ARGUMENT) * sizeof(IrAggregate *));
    } else if (inst.op == IR_SWITCH) {
        inst.cases =
            arena_copy(arena, inst.cases, sizeof(IrCases) + inst.cases->count * sizeof(IrCase));
    } else if (inst.op == IR_VA_ARG) {
        inst.passing = arena_copy(arena, inst.passing, sizeof(IrPassing));
    }
    return inst;
}

void resolve_all_operands(IrFunction *function) {
    IR_EACH_BLOCK (block, function)
        IR_EACH_INST (value, function, block)
            resolve_operands(function, value);
}

IrValue first_after_phis(const IrFunction *function, const IrBlock *block) {
    IrValue value = block->first;
    while (function->insts[value].op == IR_PHI)
        value = function->places[value].next;
    return value;
}

uint32_t *count_uses(Pass *pass) {
    IrFunction *function = pass->function;
    uint32_t *counts = ARENA_ARRAY(pass->arena, uint32_t, function->value_count);
    IR_EACH_BLOCK (block, function)
        IR_EACH_INST (value, function, block)
            IR_EACH_OPERAND (operand, &function->insts[value])
                counts[*operand]++;
    return counts;
}

/* `from` must not lead there already by that successor, or its leaving could move `model`. */
void redirect_like(IrFunction *function, IrBlock *from, uint32_t successor, IrEdge model) {
    ir_redirect_edge(function, from, successor, model.block);
    IR_EACH_PHI (value, function, model.block) {
        IrInst *phi = &function->insts[value];
        phi->inputs[phi->count - 1] = phi->inputs[model.index];
    }
}

bool edges_are_alike(const IrFunction *function, IrEdge a, IrEdge b) {
    if (a.block != b.block)
        return false;
    IR_EACH_PHI (phi, function, a.block)
        if (function->insts[phi].inputs[a.index] != function->insts[phi].inputs[b.index])
            return false;
    return true;
}

uint32_t entry_edge(const IrLoop *loop) {
    uint32_t index = 0;
    while (ir_loop_contains(loop, ir_predecessor(loop->header, index)))
        index++;
    return index;
}

/* Leads every entry of the loop through one new block, which merges their inputs to the phis. */
static void merge_entries(Pass *pass, const IrLoop *loop) {
    IrFunction *function = pass->function;
    IrBlock *header = loop->header;
    IrEdge first = header->predecessors.items[entry_edge(loop)];
    IrBlock *merged = ir_split_edge(function, first.block, first.index);
    ir_place_block(function, merged);
    merged->index = loop->first - 1;
    bool has_phis = false;
    for (uint32_t i = header->predecessors.count; i-- > 0;) {
        IrEdge edge = header->predecessors.items[i];
        if (edge.block == merged || ir_loop_contains(loop, edge.block))
            continue;
        /* Each input is set aside before its edge leaves the header. */
        VECTOR(IrValue) inputs = {0};
        IR_EACH_PHI (phi, function, header) {
            VECTOR_PUSH(pass->arena, inputs, function->insts[phi].inputs[i]);
            if (has_phis)
                continue;
            IrValue inner = ir_phi_new(function, merged, ir_type(function, phi));
            IrValue *input = &function->insts[phi].inputs[merged->successors.items[0].index];
            function->insts[inner].inputs[0] = *input;
            *input = inner;
        }
        has_phis = true;
        ir_redirect_edge(function, edge.block, edge.index, merged);
        IR_EACH_PHI (phi, function, merged)
            function->insts[phi].inputs[function->insts[phi].count - 1] = VECTOR_POP(inputs);
    }
}

void add_preheaders(Pass *pass) {
    VECTOR_EACH (entry, pass->flow.loops) {
        const IrLoop *loop = *entry;
        uint32_t entry_count = 0;
        VECTOR_EACH (edge, loop->header->predecessors)
            entry_count += !ir_loop_contains(loop, edge->block);
        if (entry_count > 1 || preheader_of(loop)->successors.count > 1) {
            merge_entries(pass, loop);
            forget_flow(pass);
        }
    }
}

uint32_t body_size(const IrFunction *function) {
    enum { MOST_PER_MACHINE_INSTRUCTION = 8 };
    uint32_t size = 0;
    uint32_t bulk = 0;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            const IrInst *inst = &function->insts[value];
            size += inst_size(inst);
            bulk += ir_has_trait(inst, IR_LIST) ? 1 + inst->count : 1;
        }
    }
    return MAX(size, bulk / MOST_PER_MACHINE_INSTRUCTION);
}
