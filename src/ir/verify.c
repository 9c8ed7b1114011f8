/* Checks that a function keeps every promise of ir.h and ops.def, so that a pass's fault is caught
 * at that pass. It takes linear time, in three steps that each rely on the one before: the lists
 * and edges are whole; each instruction is well typed and in its place; definitions dominate uses.
 */
#include "ir/text.h"

typedef struct Verifier {
    const IrFunction *function;
    Arena arena;
    uint32_t *order;   /* by value: rises along the layout; 0 for one in no block */
    bool *in_layout;   /* by block id */
    IrValue at_fault;  /* the instruction being checked, once it is safe to print */
    bool has_indirect; /* a JUMP_INDIRECT has been seen */
} Verifier;

/* Each check gives NULL if all is well, or else what is wrong. */
typedef const char *Fault;

/* ---- Lists and edges ---- */

static Fault check_operand_range(const IrFunction *function, const IrInst *inst) {
    for (uint32_t i = 0; i < ir_operand_count(inst); i++) {
        IrValue operand = ir_operand(inst, i);
        if (operand >= function->value_count)
            return "an operand is not a value of this function";
        const IrInst *leaf = &function->insts[operand];
        if (leaf->op == IR_SLOT && (leaf->slot->index >= function->slots.count ||
                                    function->slots.items[leaf->slot->index] != leaf->slot))
            return "a slot is not one of this function's";
    }
    return NULL;
}

static Fault check_list(Verifier *verifier, const IrBlock *block, uint32_t *position) {
    const IrFunction *function = verifier->function;
    IrValue previous = IR_NONE;
    for (IrValue value = block->first; value; value = function->places[value].next) {
        if (value >= function->value_count || verifier->order[value])
            return "an instruction is listed twice, or is not this function's";
        verifier->order[value] = ++*position;
        const IrPlace *place = &function->places[value];
        if (place->previous != previous || place->block != block->id)
            return "an instruction's place disagrees with its block's list";
        const IrInst *inst = &function->insts[value];
        if (inst->op == IR_NOP || inst->op >= IR_OP_COUNT || ir_has_trait(inst, IR_LEAF))
            return "a block holds something that is not an instruction";
        Fault fault = check_operand_range(function, inst);
        if (fault)
            return fault;
        previous = value;
    }
    if (block->last != previous)
        return "a block's last instruction is not the end of its list";
    return previous ? NULL : "a block is empty";
}

static Fault check_edges(const Verifier *verifier, const IrBlock *block, bool forward) {
    uint32_t count = forward ? block->successors.count : block->predecessors.count;
    for (uint32_t i = 0; i < count; i++) {
        IrEdge edge = (forward ? block->successors.items : block->predecessors.items)[i];
        const IrBlock *other = edge.block;
        if (!other || other->id >= verifier->function->blocks.count ||
            !verifier->in_layout[other->id])
            return "an edge ends at a block outside the layout";
        const IrEdge *back = forward ? other->predecessors.items : other->successors.items;
        if (edge.index >= (forward ? other->predecessors.count : other->successors.count) ||
            back[edge.index].block != block || back[edge.index].index != i)
            return "the two ends of an edge disagree";
    }
    return NULL;
}

static Fault check_structure(Verifier *verifier) {
    const IrFunction *function = verifier->function;
    if (function->layout.count == 0)
        return "there is no entry block";
    if (function->layout.items[0]->predecessors.count)
        return "an edge leads to the entry block";
    IR_EACH_BLOCK (block, function) {
        if (block->id >= function->blocks.count || function->blocks.items[block->id] != block ||
            verifier->in_layout[block->id] || !block->is_placed)
            return "a block is laid out twice, or is not placed in this function";
        verifier->in_layout[block->id] = true;
    }
    uint32_t position = 0;
    IR_EACH_BLOCK (block, function) {
        Fault fault = check_list(verifier, block, &position);
        fault = fault ? fault : check_edges(verifier, block, true);
        fault = fault ? fault : check_edges(verifier, block, false);
        if (fault)
            return fault;
    }
    return NULL;
}

/* ---- Types ---- */

static bool is_value_type(IrType type) {
    return type != IR_VOID && !ir_is_narrow(type);
}

/* Whether a value of this type can be loaded from, or stored as, that type in memory. */
static bool suits_memory(IrType type, IrType memory) {
    return ir_is_narrow(memory) ? ir_is_integer(type) : is_value_type(type) && type == memory;
}

static bool is_size(const IrFunction *function, IrValue value) {
    const IrInst *inst = &function->insts[value];
    return inst->op == IR_CONSTANT && ir_is_integer(inst->type) && inst->bits >= 0;
}

static bool suits_microsoft(IrPassing passing, bool is_result) {
    return !passing.aggregate && (passing.type == IR_VOID || ir_fits_word(passing.type) ||
                                  (is_result && passing.type == IR_V128));
}

static bool call_is_well_typed(const IrFunction *function, const IrInst *inst) {
    const IrCall *call = inst->call;
    if (inst->count < IR_FIRST_ARGUMENT || ir_type(function, call->operands[IR_CALLEE]) != IR_I64)
        return false;
    for (uint32_t i = 0; call->aggregates && i + IR_FIRST_ARGUMENT < inst->count; i++)
        if (call->aggregates[i] &&
            ir_type(function, call->operands[IR_FIRST_ARGUMENT + i]) != IR_I64)
            return false;
    for (uint32_t i = IR_FIRST_ARGUMENT; (call->flags & IR_CALL_MICROSOFT) && i < inst->count; i++)
        if (!suits_microsoft(ir_argument_passing(function, call, i), false))
            return false;
    if ((call->flags & IR_CALL_MICROSOFT) &&
        !suits_microsoft((IrPassing){inst->type, call->result}, true))
        return false;
    IrValue address = call->operands[IR_RESULT_ADDRESS];
    if (call->result)
        return inst->type == IR_VOID && ir_type(function, address) == IR_I64;
    return address == IR_NONE && !ir_is_narrow(inst->type);
}

/* The types of an instruction's result and operands. */
typedef struct Signature {
    IrType result, a, b, c;
} Signature;

static bool arithmetic_is_well_typed(const IrInst *inst, Signature types) {
    IrOp op = inst->op;
    if (ir_ops[op].operand_count == 2 && types.b != (ir_is_shift(op) ? IR_I32 : types.a))
        return false;
    bool takes_integers = ir_has_trait(inst, IR_ON_INTEGERS),
         takes_floats = ir_has_trait(inst, IR_ON_FLOATS);
    if (ir_is_integer(types.a) ? !takes_integers : !(ir_is_float(types.a) && takes_floats))
        return false;
    if (op == IR_COMPARE)
        return types.result == IR_I32 && inst->detail < IR_CONDITION_COUNT;
    return types.result == types.a;
}

static bool conversion_is_well_typed(const IrInst *inst, Signature types) {
    switch (inst->op) {
    case IR_EXTEND:
        return ir_is_integer(types.a) && ir_is_integer(types.result) &&
               ir_is_narrow(inst->detail) &&
               ir_type_size(inst->detail) < ir_type_size(types.result);
    case IR_TRUNCATE: return types.a == IR_I64 && types.result == IR_I32;
    case IR_INT_TO_FLOAT: return ir_is_integer(types.a) && ir_is_float(types.result);
    case IR_UINT_TO_FLOAT: return types.a == IR_I64 && ir_is_float(types.result);
    case IR_FLOAT_TO_INT: return ir_is_float(types.a) && ir_is_integer(types.result);
    case IR_FLOAT_TO_UINT: return ir_is_float(types.a) && types.result == IR_I64;
    case IR_FLOAT_TO_FLOAT:
        return ir_is_float(types.a) && ir_is_float(types.result) && types.a != types.result;
    default:
        return ir_fits_word(types.a) && ir_fits_word(types.result) && types.a != types.result &&
               ir_type_size(types.a) == ir_type_size(types.result);
    }
}

/* The operations on memory and the stack, whose first operand, if they have one, is an i64. */
static bool memory_is_well_typed(const IrFunction *function, const IrInst *inst, Signature types) {
    if (ir_ops[inst->op].operand_count > 0 && types.a != IR_I64)
        return false;
    if (ir_ordering(inst) && !ir_has_trait(inst, IR_SYNCHRONIZES) &&
        !((inst->op == IR_LOAD || inst->op == IR_STORE) && (inst->flags & IR_VOLATILE) &&
          ir_is_integer(ir_widened(inst->detail))))
        return false;
    if (inst->op == IR_LOAD)
        return suits_memory(types.result, inst->detail);
    if (ir_has_trait(inst, IR_SYNCHRONIZES) && ir_has_trait(inst, IR_ON_ADDRESSES))
        return ir_is_integer(types.result) && suits_memory(types.result, inst->detail) &&
               ir_is_integer(types.b) && (inst->op != IR_ATOMIC_CAS || types.c == types.b);
    if (types.result != ir_implied_type(function, inst))
        return false;
    const IrInst *a = &function->insts[ir_ops[inst->op].operand_count ? inst->a : IR_NONE];
    switch (inst->op) {
    case IR_STORE:
        return suits_memory(types.b, inst->detail) || (types.b == IR_I64 && inst->detail == IR_I32);
    case IR_COPY_MEMORY: return types.b == IR_I64 && is_size(function, inst->c);
    case IR_ZERO_MEMORY: return is_size(function, inst->b);
    case IR_READ_REGISTER: return a->op == IR_CONSTANT;
    case IR_WRITE_REGISTER: return a->op == IR_CONSTANT && types.b == IR_I64;
    case IR_THREAD_ADDRESS:
        return (a->op == IR_CONSTANT && !a->bits) ||
               (a->op == IR_SYMBOL && a->symbol->is_thread_local);
    case IR_VA_START: return function->is_variadic;
    default: return true;
    }
}

static bool terminator_is_well_typed(const IrFunction *function, IrOp op, IrType a) {
    if (op == IR_RETURN && function->is_microsoft && !suits_microsoft(function->result, true))
        return false;
    if (op == IR_RETURN)
        return a == IR_VOID || a == (function->result.aggregate ? IR_I64 : function->result.type);
    if (op == IR_JUMP_INDIRECT)
        return a == IR_I64;
    return ir_ops[op].operand_count == 0 || ir_is_integer(a);
}

static bool is_well_typed(const IrFunction *function, const IrInst *inst) {
    IrType operands[3] = {IR_VOID, IR_VOID, IR_VOID};
    for (uint32_t i = 0; i < ir_ops[inst->op].operand_count; i++)
        operands[i] = ir_type(function, inst->operands[i]);
    Signature types = {inst->type, operands[0], operands[1], operands[2]};
    switch (inst->op) {
    case IR_SET:
        return function->insts[inst->a].op == IR_VARIABLE && types.a == types.b && !types.result;
    case IR_COPY: return types.result == types.a;
    case IR_PHI:
        for (uint32_t i = 0; i < inst->count; i++)
            if (ir_type(function, inst->inputs[i]) != types.result)
                return false;
        return is_value_type(types.result);
    case IR_PARAMETER:
        return is_value_type(types.result) &&
               (!function->is_microsoft || ir_fits_word(types.result));
    case IR_RECEIVE:
        return function->insts[inst->a].op == IR_SLOT && !types.result && !function->is_microsoft;
    case IR_SELECT:
        return ir_is_integer(types.a) && ir_fits_word(types.result) && types.b == types.result &&
               types.c == types.result;
    case IR_UDIV_WIDE:
        return types.result == IR_I64 && types.a == IR_I64 && types.b == IR_I64 &&
               types.c == IR_I64;
    case IR_CALL: return call_is_well_typed(function, inst);
    case IR_CHECK: return ir_check_is_well_typed(function, inst);
    case IR_INTRINSIC:
    case IR_INTRINSIC_EFFECT: return ir_intrinsic_is_well_typed(function, inst);
    case IR_IS_CONSTANT:
    case IR_VA_COUNT: return types.result == IR_I32;
    case IR_OBJECT_SIZE:
    case IR_IN_MEMBER:
        return types.result == IR_I64 && types.a == IR_I64 && is_size(function, inst->b);
    case IR_IN_OBJECT: return types.result == IR_I64 && types.a == IR_I64 && types.b == IR_I64;
    case IR_ASM: return ir_asm_is_well_formed(function, inst - function->insts);
    case IR_ASM_OUTPUT: {
        IrOp before = function->insts[function->places[inst - function->insts].previous].op;
        return before == IR_ASM || before == IR_ASM_OUTPUT;
    }
    default: break;
    }
    if (ir_has_trait(inst, IR_TERMINATOR))
        return !types.result && terminator_is_well_typed(function, inst->op, types.a);
    if (ir_has_trait(inst, IR_ON_VECTORS))
        return ir_vector_is_well_typed(function, inst);
    if (ir_has_trait(inst, IR_ON_NUMBERS))
        return arithmetic_is_well_typed(inst, types);
    return ir_has_trait(inst, IR_CONVERTS) ? conversion_is_well_typed(inst, types)
                                           : memory_is_well_typed(function, inst, types);
}

/* ---- Each instruction in its place ---- */

static Fault check_leaf(const IrFunction *function, const IrInst *user, const IrInst *leaf) {
    if (leaf->op == IR_CONSTANT && !ir_fits_word(leaf->type))
        return "a constant is wider than 64 bits";
    if (leaf->op == IR_CONSTANT && leaf->type == IR_I32 && !fits_int32(leaf->bits))
        return "an i32 constant is not sign-extended";
    if (leaf->op == IR_VARIABLE && function->is_ssa)
        return "a function in SSA form uses a variable";
    if (leaf->op == IR_SYMBOL && leaf->symbol->is_thread_local && user->op != IR_THREAD_ADDRESS)
        return "a thread-local symbol is used without thread_address";
    return NULL;
}

static Fault check_operands(const Verifier *verifier, const IrInst *inst) {
    for (uint32_t i = 0; i < ir_operand_count(inst); i++) {
        IrValue operand = ir_operand(inst, i);
        const IrInst *definition = &verifier->function->insts[operand];
        if (operand == IR_NONE) {
            if (inst->op == IR_RETURN || inst->op == IR_ASM || inst->op == IR_CHECK ||
                (inst->op == IR_CALL && i == IR_RESULT_ADDRESS))
                continue;
            return "an operand is missing";
        }
        if (!ir_has_trait(definition, IR_LEAF) && !verifier->order[operand])
            return "an operand is defined in no block";
        if (!is_value_type(definition->type))
            return "an operand has no value";
        Fault fault = check_leaf(verifier->function, inst, definition);
        if (fault)
            return fault;
    }
    return NULL;
}

static Fault check_cases(const IrFunction *function, const IrInst *inst, const IrBlock *block) {
    for (uint32_t i = 0; i < inst->cases->count; i++) {
        const IrCase *item = &inst->cases->items[i];
        if (item->successor >= block->successors.count)
            return "a case has no successor";
        if (item->low > item->high || (i > 0 && item[-1].high >= item->low))
            return "the cases overlap or are out of order";
        if (ir_type(function, inst->a) == IR_I32 &&
            !(fits_int32(item->low) && fits_int32(item->high)))
            return "a case does not fit the type";
    }
    return block->successors.count ? NULL : "a switch has no default";
}

static Fault check_terminator(Verifier *verifier, const IrInst *inst, const IrBlock *block) {
    bool is_indirect = inst->op == IR_JUMP_INDIRECT;
    VECTOR_EACH (edge, block->successors)
        if ((edge->block->label != NULL) != is_indirect)
            return "an indirect jump, and nothing else, leads to blocks with labels";
    if (is_indirect) {
        bool is_second = verifier->has_indirect;
        verifier->has_indirect = true;
        return is_second ? "the function has a second indirect jump" : NULL;
    }
    if (inst->op == IR_SWITCH)
        return check_cases(verifier->function, inst, block);
    uint32_t expected = inst->op == IR_BRANCH ? 2 : inst->op == IR_JUMP;
    return block->successors.count == expected ? NULL : "the number of successors is wrong";
}

/* The entry block comes first in the order, so the nth instruction there takes the nth parameter.
 */
static Fault check_parameter(const IrFunction *function, const IrInst *inst, uint32_t position) {
    if (position >= function->parameters.count)
        return inst->op == IR_PARAMETER || inst->op == IR_RECEIVE ? "there is no such parameter"
                                                                  : NULL;
    IrPassing passing = function->parameters.items[position];
    bool takes_it = passing.aggregate ? inst->op == IR_RECEIVE
                                      : inst->op == IR_PARAMETER && inst->type == passing.type;
    return takes_it ? NULL : "the entry block does not open by taking each parameter";
}

static Fault check_instruction(Verifier *verifier, const IrBlock *block, IrValue value) {
    const IrFunction *function = verifier->function;
    const IrInst *inst = &function->insts[value];
    IrValue previous = function->places[value].previous;
    if (ir_has_trait(inst, IR_TERMINATOR) != (value == block->last))
        return "a block must end with its one terminator";
    if (inst->op == IR_PHI && previous && function->insts[previous].op != IR_PHI)
        return "a phi must be at the start of its block";
    if (inst->op == IR_PHI && inst->count != block->predecessors.count)
        return "a phi needs one input for each predecessor";
    Fault fault = check_parameter(function, inst, verifier->order[value] - 1);
    fault = fault ? fault : check_operands(verifier, inst);
    if (fault)
        return fault;
    if (!is_well_typed(function, inst))
        return "the types do not suit the operation";
    return value == block->last ? check_terminator(verifier, inst, block) : NULL;
}

static Fault check_instructions(Verifier *verifier) {
    IR_EACH_BLOCK (block, verifier->function) {
        IR_EACH_INST (value, verifier->function, block) {
            verifier->at_fault = value;
            Fault fault = check_instruction(verifier, block, value);
            if (fault)
                return fault;
        }
    }
    return NULL;
}

/* ---- Dominance ---- */

static bool is_reachable(const IrDominators *tree, const IrBlock *block) {
    return block == tree->order[0] || tree->parent[block->id];
}

/* A phi uses each input at the end of the matching predecessor. */
static bool operand_is_available(const Verifier *verifier, const IrDominators *tree, IrValue user,
                                 uint32_t index) {
    const IrFunction *function = verifier->function;
    IrValue operand = ir_operand(&function->insts[user], index);
    if (!verifier->order[operand])
        return true;
    if (function->insts[user].op == IR_PHI)
        user = ir_predecessor(ir_block_of(function, user), index)->last;
    const IrBlock *defining = ir_block_of(function, operand), *using = ir_block_of(function, user);
    if (!is_reachable(tree, using))
        return true;
    if (defining == using)
        return verifier->order[operand] < verifier->order[user];
    return is_reachable(tree, defining) && ir_dominates(tree, defining, using);
}

static Fault check_dominance(Verifier *verifier) {
    const IrFunction *function = verifier->function;
    IrDominators tree = ir_dominators(function, &verifier->arena);
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            verifier->at_fault = value;
            for (uint32_t i = 0; i < ir_operand_count(&function->insts[value]); i++)
                if (!operand_is_available(verifier, &tree, value, i))
                    return "an operand's definition does not dominate this use";
        }
    }
    return NULL;
}

bool ir_verify(const IrFunction *function, Buffer *error) {
    Verifier verifier = {.function = function};
    verifier.order = ARENA_ARRAY(&verifier.arena, uint32_t, function->value_count);
    verifier.in_layout = ARENA_ARRAY(&verifier.arena, bool, function->blocks.count);
    Fault fault = check_structure(&verifier);
    fault = fault ? fault : check_instructions(&verifier);
    fault = fault ? fault : check_dominance(&verifier);
    arena_free(&verifier.arena);
    if (!fault)
        return true;

    buffer_string(error, "in ");
    ir_print_symbol_name(error, function->symbol);
    if (verifier.at_fault) {
        buffer_string(error, ", at '");
        ir_print_in_context(error, function, verifier.at_fault);
        buffer_char(error, '\'');
    }
    buffer_printf(error, ": %s", fault);
    return false;
}
