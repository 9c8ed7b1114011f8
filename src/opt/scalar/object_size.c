/* How many bytes follow an address: __builtin_object_size, and its dynamic form.
 *
 * Both walk back from the address to the objects that it may point into. The first adds up constant
 * offsets on the way, and takes the worst case at each join. The second instead adds instructions
 * that carry the object's size and the offset along beside the pointer.
 */
#include "opt/scalar/object_size.h"

enum { MOST_STEPS = 64 };
static const uint64_t UNKNOWN = UINT64_MAX;

/* A join, or a slot, that the walk is inside or has finished with. */
typedef struct Visit {
    const void *key;
    IrValue size, offset; /* in the dynamic form */
} Visit;

typedef struct Search {
    Pass *pass;
    const SlotContents *slots;
    unsigned kind;
    int steps_left;
    VECTOR(Visit) visits;
    bool has_cycle;
    bool leaves_member; /* in the dynamic form: some step so far does */
    bool may_improve;   /* inlining or a later pass may tell more */
} Search;

/* The size of an object is `count` times `size`. */
typedef struct Object {
    IrValue count, size;
    int64_t offset;
} Object;

static IrValue word(IrFunction *function, uint64_t bits) {
    return ir_constant(function, IR_I64, (int64_t)bits);
}

static IrValue size_argument(const IrFunction *function, const IrInst *call, uint32_t position) {
    uint32_t index = IR_FIRST_ARGUMENT + position - 1;
    bool is_valid = position && index < call->count &&
                    !ir_argument_passing(function, call->call, index).aggregate &&
                    ir_is_integer(ir_type(function, call->call->operands[index]));
    return is_valid ? call->call->operands[index] : IR_NONE;
}

/* The object that a value points into without arithmetic. If none, the size is IR_NONE. */
static Object object_at(const Search *search, IrValue address) {
    IrFunction *function = search->pass->function;
    IrValue one = word(function, 1);
    IrInst inst = function->insts[address];
    const IrSymbol *symbol = inst.op == IR_CALL ? direct_callee(function, &inst) : inst.symbol;
    switch (inst.op) {
    case IR_SLOT: return (Object){one, word(function, inst.slot->size), inst.addend};
    case IR_SYMBOL: {
        uint64_t size = symbol->data ? symbol->data->size : symbol->declared_size;
        return (Object){one, size ? word(function, size) : IR_NONE, inst.addend};
    }
    case IR_ALLOCA: return (Object){one, inst.a, 0};
    case IR_IN_MEMBER: return (Object){one, search->kind & IR_SIZE_OF_MEMBER ? inst.b : IR_NONE, 0};
    case IR_IN_OBJECT: return (Object){one, search->kind & IR_SIZE_DYNAMIC ? inst.b : IR_NONE, 0};
    case IR_CALL: {
        IrValue count = symbol && symbol->size_arguments[1]
                            ? size_argument(function, &inst, symbol->size_arguments[1])
                            : one;
        return (Object){count,
                        symbol && count ? size_argument(function, &inst, symbol->size_arguments[0])
                                        : IR_NONE,
                        0};
    }
    default: return (Object){0};
    }
}

/* The address that this one is, or is a step from. IR_NONE if there is none. */
static IrValue origin_of(const IrFunction *function, const IrInst *inst) {
    switch (inst->op) {
    case IR_ADD:
    case IR_SUB:
        return (inst->flags & IR_IN_BOUNDS) || ir_is_constant(function, inst->b) ? inst->a
                                                                                 : IR_NONE;
    case IR_COPY:
    case IR_IN_MEMBER:
    case IR_IN_OBJECT:
    case IR_THREAD_ADDRESS: return inst->a;
    default: return IR_NONE;
    }
}

/* Past a sum of integers, or a member that may run on, only the whole object bounds an address. */
static bool leaves_member(const IrFunction *function, const IrInst *inst) {
    if (inst->op == IR_IN_MEMBER)
        return function->insts[inst->b].bits == INT64_MAX;
    return (inst->op == IR_ADD || inst->op == IR_SUB) && !(inst->flags & IR_IN_BOUNDS);
}

/* The values that this one is a choice among. */
typedef struct Choices {
    const void *key; /* NULL if it is none */
    const IrValue *items;
    uint32_t count;
} Choices;

static Choices choices_of(Search *search, IrValue value) {
    const IrFunction *function = search->pass->function;
    const IrInst *inst = &function->insts[value];
    const IrInst *slot = inst->op == IR_LOAD && function->insts[inst->a].op == IR_SLOT
                             ? &function->insts[inst->a]
                             : NULL;
    search->may_improve |= slot || inst->op == IR_PARAMETER;
    if (inst->op == IR_PHI)
        return (Choices){inst->inputs, inst->inputs, inst->count};
    const SlotContents *contents =
        slot && search->slots && inst->detail == IR_I64 ? &search->slots[slot->slot->index] : NULL;
    if (contents && !contents->is_unknown && contents->stored.count)
        return (Choices){contents, contents->stored.items, contents->stored.count};
    return (Choices){0};
}

static Visit *find_visit(const Search *search, const void *key) {
    VECTOR_EACH (visit, search->visits)
        if (visit->key == key)
            return visit;
    return NULL;
}

SlotContents *list_slot_contents(Pass *pass) {
    IrFunction *function = pass->function;
    SlotContents *slots = ARENA_ARRAY(pass->arena, SlotContents, function->slots.count);
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            IR_EACH_OPERAND (operand, inst) {
                const IrInst *leaf = &function->insts[*operand];
                if (leaf->op != IR_SLOT)
                    continue;
                SlotContents *contents = &slots[leaf->slot->index];
                bool is_access =
                    (inst->op == IR_LOAD || inst->op == IR_STORE) && operand == &inst->a;
                contents->is_unknown |=
                    !is_access || inst->detail != IR_I64 || leaf->slot->size != sizeof(uint64_t);
                if (inst->op == IR_STORE && !contents->is_unknown)
                    VECTOR_PUSH(pass->arena, contents->stored, inst->b);
            }
        }
    }
    return slots;
}

/* ---- A constant bound ---- */

/* How far the address is from the value at hand. If that varies, the whole object may be left. */
typedef struct Distance {
    int64_t bytes;
    bool varies, leaves_member;
} Distance;

static uint64_t worse(const Search *search, uint64_t a, uint64_t b) {
    if (a == UNKNOWN || b == UNKNOWN)
        return UNKNOWN;
    return search->kind & IR_SIZE_AT_LEAST ? MIN(a, b) : MAX(a, b);
}

/* The worst value that a number may have. */
static uint64_t bound_of(Search *search, IrValue value) {
    const IrInst *inst = &search->pass->function->insts[value];
    if (inst->op == IR_CONSTANT)
        return inst->bits < 0 ? UNKNOWN : (uint64_t)inst->bits;
    if (--search->steps_left < 0)
        return UNKNOWN;
    if (inst->op == IR_COPY)
        return bound_of(search, inst->a);
    Choices choices = choices_of(search, value);
    uint64_t bound = choices.count ? bound_of(search, choices.items[0]) : UNKNOWN;
    for (uint32_t i = 1; i < choices.count; i++)
        bound = worse(search, bound, bound_of(search, choices.items[i]));
    return bound;
}

static uint64_t room_in(Search *search, Object object, Distance distance) {
    uint64_t count = bound_of(search, object.count), size = bound_of(search, object.size);
    if (count == UNKNOWN || size == UNKNOWN || __builtin_mul_overflow(count, size, &size))
        return UNKNOWN;
    if (distance.varies)
        return search->kind & IR_SIZE_AT_LEAST ? 0 : size;
    return size - MIN(size, (uint64_t)distance.bytes + (uint64_t)object.offset);
}

static uint64_t room_at(Search *search, IrValue address, Distance distance);

static uint64_t room_among(Search *search, Choices choices, Distance distance) {
    uint64_t room = search->kind & IR_SIZE_AT_LEAST ? UNKNOWN - 1 : 0;
    if (find_visit(search, choices.key)) {
        search->has_cycle = true;
        return room;
    }
    VECTOR_PUSH(search->pass->arena, search->visits, (Visit){.key = choices.key});
    for (uint32_t i = 0; i < choices.count && room != UNKNOWN; i++)
        room = worse(search, room, room_at(search, choices.items[i], distance));
    search->visits.count--;
    return room;
}

static uint64_t room_at(Search *search, IrValue address, Distance distance) {
    if (--search->steps_left < 0)
        return UNKNOWN;
    Object object = object_at(search, address);
    const IrInst *insts = search->pass->function->insts, *inst = &insts[address];
    distance.leaves_member |= leaves_member(search->pass->function, inst);
    /* A pointer that may have stepped back out of a member is taken to mean the whole. */
    bool has_left_member = inst->op == IR_IN_MEMBER &&
                           (distance.varies || distance.bytes < 0 || distance.leaves_member);
    if (object.size && !has_left_member)
        return room_in(search, object, distance);
    if (inst->op == IR_ADD || inst->op == IR_SUB) {
        distance.varies |= inst->op == IR_SUB || insts[inst->b].op != IR_CONSTANT;
        if (!distance.varies)
            distance.bytes = (int64_t)((uint64_t)distance.bytes + (uint64_t)insts[inst->b].bits);
    }
    if (origin_of(search->pass->function, inst))
        return room_at(search, origin_of(search->pass->function, inst), distance);
    Choices choices = choices_of(search, address);
    return choices.key ? room_among(search, choices, distance) : UNKNOWN;
}

static uint64_t constant_room(Search *search, IrValue address) {
    search->steps_left = MOST_STEPS;
    search->visits.count = 0;
    uint64_t room = room_at(search, address, (Distance){0});
    if (!search->has_cycle || room == UNKNOWN)
        return room;
    search->steps_left = MOST_STEPS;
    return room_at(search, address, (Distance){.varies = true});
}

/* ---- The size at run time ---- */

static bool has_known_objects(Search *search, IrValue address) {
    if (--search->steps_left < 0)
        return false;
    bool is_object = object_at(search, address).size;
    const IrInst *inst = &search->pass->function->insts[address];
    search->leaves_member |= leaves_member(search->pass->function, inst);
    if (is_object)
        return inst->op != IR_IN_MEMBER || !search->leaves_member;
    if (origin_of(search->pass->function, inst))
        return has_known_objects(search, origin_of(search->pass->function, inst));
    Choices choices = choices_of(search, address);
    if (!choices.key || find_visit(search, choices.key))
        return choices.key;
    VECTOR_PUSH(search->pass->arena, search->visits, (Visit){.key = choices.key});
    for (uint32_t i = 0; i < choices.count; i++)
        if (!has_known_objects(search, choices.items[i]))
            return false;
    return true;
}

/* `a` and `b` come from the operands of `site`, so they are at hand just before it. */
static IrValue compute_before(IrFunction *function, IrValue site, IrOp op, IrValue a, IrValue b) {
    IrBuilder builder = builder_before(function, site);
    a = ir_reinterpret(&builder, a, IR_I64);
    return ir_binary(&builder, op, a, ir_reinterpret(&builder, b, IR_I64));
}

static Visit track(Search *search, IrValue address);

static Visit track_phi(Search *search, IrValue address) {
    IrFunction *function = search->pass->function;
    IrInst phi = function->insts[address];
    const Visit *earlier = find_visit(search, phi.inputs);
    if (earlier)
        return *earlier;
    Visit joined = {.key = phi.inputs};
    joined.size = ir_phi_new(function, ir_block_of(function, address), IR_I64);
    joined.offset = ir_phi_new(function, ir_block_of(function, address), IR_I64);
    VECTOR_PUSH(search->pass->arena, search->visits, joined);
    for (uint32_t i = 0; i < phi.count; i++) {
        Visit input = track(search, phi.inputs[i]);
        function->insts[joined.size].inputs[i] = input.size;
        function->insts[joined.offset].inputs[i] = input.offset;
    }
    return joined;
}

/* Gives values that hold the size of the object, and the offset of the address in it. */
static Visit track(Search *search, IrValue address) {
    IrFunction *function = search->pass->function;
    Object object = object_at(search, address);
    if (object.size) {
        IrValue size = is_leaf(function, address)
                           ? object.size
                           : compute_before(function, address, IR_MUL, object.size, object.count);
        return (Visit){NULL, size, word(function, (uint64_t)object.offset)};
    }
    IrInst inst = function->insts[address];
    if (inst.op == IR_PHI)
        return track_phi(search, address);
    Visit origin = track(search, origin_of(function, &inst));
    if (inst.op == IR_ADD || inst.op == IR_SUB)
        origin.offset = compute_before(function, address, inst.op, origin.offset, inst.b);
    return origin;
}

static IrValue dynamic_room(Search *search, IrValue query) {
    IrFunction *function = search->pass->function;
    IrValue address = function->insts[query].a;
    search->steps_left = MOST_STEPS;
    search->visits.count = 0;
    if (!has_known_objects(search, address))
        return IR_NONE;
    search->visits.count = 0;
    Visit tracked = track(search, address);
    IrBuilder builder = builder_before(function, query);
    if (tracked.offset == word(function, 0))
        return tracked.size;
    IrValue is_outside = ir_compare(&builder, IR_UGT, tracked.offset, tracked.size);
    IrValue rest = ir_binary(&builder, IR_SUB, tracked.size, tracked.offset);
    rest = ir_select(&builder, is_outside, word(function, 0), rest);
    if (!(search->kind & IR_SIZE_OF_MEMBER))
        return rest;
    IrValue is_before = ir_compare(&builder, IR_LT, tracked.offset, word(function, 0));
    return ir_select(&builder, is_before, word(function, UNKNOWN), rest);
}

static IrValue room_of_kind(Search search, IrValue query, bool can_wait) {
    IrFunction *function = search.pass->function;
    IrValue exact =
        (search.kind & IR_SIZE_DYNAMIC) && !search.slots ? dynamic_room(&search, query) : IR_NONE;
    if (exact)
        return exact;
    uint64_t room = constant_room(&search, function->insts[query].a);
    if (room == UNKNOWN && can_wait && search.may_improve)
        return IR_NONE;
    return word(function, room >= UNKNOWN - 1 && (search.kind & IR_SIZE_AT_LEAST) ? 0 : room);
}

IrValue find_object_size(Pass *pass, IrValue query, const SlotContents *slots, bool can_wait) {
    IrFunction *function = pass->function;
    unsigned kind = (unsigned)function->insts[function->insts[query].b].bits;
    Search search = {.pass = pass, .slots = slots, .kind = kind};
    /* Members that lowering did not mark may end sooner than anything found here. */
    if ((kind & IR_SIZE_AT_LEAST) && (kind & IR_SIZE_OF_MEMBER))
        return word(function, 0);
    IrValue room = room_of_kind(search, query, can_wait);
    if (!room || !(kind & IR_SIZE_OF_MEMBER))
        return room;
    /* The object may end before the member does: too little was allocated, or it is of another
     * type.
     */
    search.kind &= ~(unsigned)IR_SIZE_OF_MEMBER;
    IrValue whole = room_of_kind(search, query, false);
    if (whole == room || whole == word(function, UNKNOWN))
        return room;
    if (room == word(function, UNKNOWN))
        return whole;
    IrBuilder builder = builder_before(function, query);
    IrValue is_less = ir_compare(&builder, IR_ULT, whole, room);
    if (ir_is_constant(function, is_less))
        return function->insts[is_less].bits ? whole : room;
    return ir_select(&builder, is_less, whole, room);
}
