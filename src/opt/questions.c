/* Answers what a program asks about its own optimization: how large an object is, and whether a
 * value is constant. _FORTIFY_SOURCE rests on these, asked from within inline wrappers.
 *
 * "Unknown" is always a right answer, but inlining may give a better one. So a function that is
 * meant to be inlined keeps such questions open until it is written out.
 */
#include "opt/pass.h"

enum { MOST_STEPS = 24 };
static const uint64_t UNKNOWN = UINT64_MAX;

/* A walk back from an address to the objects that it may point into. */
typedef struct Search {
    Pass *pass;
    bool wants_member;
    int steps_left;
} Search;

/* How far the address is from the value at hand. If that varies, the whole object may be left. */
typedef struct Distance {
    int64_t bytes;
    bool varies;
} Distance;

static uint64_t bytes_left(uint64_t size, Distance distance, int64_t addend) {
    uint64_t offset = (uint64_t)distance.bytes + (uint64_t)addend;
    return size == UNKNOWN || distance.varies ? size : size - MIN(size, offset);
}

static uint64_t constant_or_unknown(const IrFunction *function, IrValue value) {
    const IrInst *inst = &function->insts[value];
    return inst->op == IR_CONSTANT && inst->type == IR_I64 ? (uint64_t)inst->bits : UNKNOWN;
}

static uint64_t allocated_size(const IrFunction *function, const IrInst *call) {
    const IrSymbol *callee = direct_callee(function, call);
    if (!callee || !callee->is_library || call->count == IR_FIRST_ARGUMENT)
        return UNKNOWN;
    uint64_t size = constant_or_unknown(function, call->call->operands[call->count - 1]);
    if (strcmp(callee->name, "malloc") == 0 || strcmp(callee->name, "realloc") == 0)
        return size;
    uint64_t count = constant_or_unknown(function, call->call->operands[IR_FIRST_ARGUMENT]);
    return strcmp(callee->name, "calloc") == 0 && (size | count) <= UINT32_MAX ? size * count
                                                                               : UNKNOWN;
}

static uint64_t room_at(Search *search, IrValue address, Distance distance);

static uint64_t room_at_sum(Search *search, const IrInst *sum, Distance distance) {
    const IrInst *step = &search->pass->function->insts[sum->b];
    distance.varies |= step->op != IR_CONSTANT;
    if (!distance.varies)
        distance.bytes = (int64_t)((uint64_t)distance.bytes + (uint64_t)step->bits);
    uint64_t room = room_at(search, sum->a, distance);
    return room == UNKNOWN ? room_at(search, sum->b, distance) : room;
}

/* At most this many bytes follow the address. */
static uint64_t room_at(Search *search, IrValue address, Distance distance) {
    IrFunction *function = search->pass->function;
    IrInst *inst = &function->insts[address];
    uint64_t room = 0;
    switch (--search->steps_left < 0 ? IR_NOP : inst->op) {
    case IR_SLOT: return bytes_left(inst->slot->size, distance, inst->addend);
    case IR_SYMBOL:
        return inst->symbol->data && is_final(search->pass->optimizer, inst->symbol)
                   ? bytes_left(inst->symbol->data->size, distance, inst->addend)
                   : UNKNOWN;
    case IR_ALLOCA: return bytes_left(constant_or_unknown(function, inst->a), distance, 0);
    case IR_CALL: return bytes_left(allocated_size(function, inst), distance, 0);
    case IR_ADD: return room_at_sum(search, inst, distance);
    case IR_COPY: return room_at(search, inst->a, distance);
    case IR_IN_MEMBER:
        return search->wants_member
                   ? bytes_left(constant_or_unknown(function, inst->b), distance, 0)
                   : room_at(search, inst->a, distance);
    case IR_PHI:
        for (uint32_t i = 0; i < inst->count && room != UNKNOWN; i++) {
            uint64_t here = room_at(search, inst->inputs[i], distance);
            room = MAX(room, here);
        }
        return room;
    default: return UNKNOWN;
    }
}

/* Gives the answer, or IR_NONE to leave the instruction as it is. */
typedef IrValue Answerer(Pass *pass, IrInst question);

static bool answer_all(Pass *pass, IrOp op, Answerer *answerer) {
    IrFunction *function = pass->function;
    bool changed = false;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst inst = function->insts[value];
            IrValue answer = inst.op == op ? answerer(pass, inst) : IR_NONE;
            if (answer)
                function->insts[value] = (IrInst){.op = IR_COPY, .type = inst.type, .a = answer};
            changed |= answer != IR_NONE;
        }
    }
    return changed;
}

/* Most functions ask nothing, and this is faster than following their lists. */
static bool may_ask(const IrFunction *function) {
    for (IrValue value = 1; value < function->value_count; value++)
        if (ir_is_question(function->insts[value].op))
            return true;
    return false;
}

static IrValue answer_size(Pass *pass, IrInst question) {
    Search search = {pass, pass->function->insts[question.b].bits != 0, MOST_STEPS};
    uint64_t room = room_at(&search, question.a, (Distance){0});
    bool can_wait = pass->phase == PHASE_EARLY && pass->function->symbol->always_inline;
    return room == UNKNOWN && can_wait ? IR_NONE
                                       : ir_constant(pass->function, IR_I64, (int64_t)room);
}

static IrValue forget_member(Pass *pass, IrInst mark) {
    (void)pass;
    return mark.a;
}

bool find_object_sizes(Pass *pass) {
    if (!may_ask(pass->function))
        return false;
    bool changed = answer_all(pass, IR_OBJECT_SIZE, answer_size);
    return answer_all(pass, IR_IN_MEMBER, forget_member) || changed;
}

static IrValue answer_constant(Pass *pass, IrInst question) {
    const IrSymbol *symbol = pass->function->symbol;
    bool is_constant = ir_is_constant(pass->function, question.a);
    bool can_wait = pass->phase == PHASE_EARLY && (symbol->is_inline || symbol->always_inline);
    return !is_constant && can_wait ? IR_NONE : ir_constant(pass->function, IR_I32, is_constant);
}

bool find_constants(Pass *pass) {
    return may_ask(pass->function) && answer_all(pass, IR_IS_CONSTANT, answer_constant);
}
