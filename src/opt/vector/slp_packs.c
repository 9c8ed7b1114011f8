/* Follows scalars back through their operands, side by side, for as long as they do the same.
 *
 * Lanes that nearly agree are made to. A sum beside a difference negates its right operand, and a
 * lane that lacks the others' `+ 1` gets a `+ 0`. Operands that commute are put in the order that
 * best matches the lane before, looking a little way down (Porpodas, Rocha and Góes, 2018).
 */
#include "opt/vector/slp.h"

enum { DEEPEST_PACK = 40, LOOK_AHEAD = 2 };

/* By operand, the scalars of an operation's lanes. */
typedef IrValue Operands[3][MOST_LANES];

static Pack *pack_within(Packer *packer, const IrValue *scalars, uint32_t count, int depth);

/* ---- Leaves ---- */

bool slp_loads_fit(const AccessGroup *loads, uint32_t vector_size) {
    return is_power_of_two(loads->size) && loads->size > 1 && loads->size <= vector_size;
}

static bool are_loads(const Region *region, const Pack *pack) {
    const IrInst *first = &region->function->insts[pack->scalars[0]];
    for (uint32_t i = 0; i < pack->count; i++) {
        const IrInst *load = &region->function->insts[pack->scalars[i]];
        if (load->op != IR_LOAD || !region_contains(region, pack->scalars[i]) ||
            load->a != first->a || load->detail != first->detail ||
            (load->offset - first->offset) % (int32_t)ir_type_size(load->detail))
            return false;
    }
    return true;
}

/* An integer must first cross to a vector register. What a loop does not change is made before it.
 */
static void choose_leaf(const Region *region, Pack *pack) {
    const IrFunction *function = region->function;
    const IrLoop *loop = region->block->loop;
    bool is_uniform = true;
    bool is_invariant = loop != NULL;
    int variables = 0;
    for (uint32_t i = 0; i < pack->count; i++) {
        is_uniform &= pack->scalars[i] == pack->scalars[0];
        is_invariant = is_invariant && loop_is_invariant(function, loop, pack->scalars[i]);
        variables += !ir_is_constant(function, pack->scalars[i]);
    }
    int crossing = ir_is_integer(ir_type(function, pack->scalars[0]));
    pack->kind = is_uniform ? PACK_SPLAT : variables ? PACK_GATHER : PACK_CONSTANTS;
    if (variables && !is_invariant)
        pack->gain = is_uniform ? -1 - crossing : 1 - (int)pack->count - crossing * variables;
    if (pack->kind != PACK_GATHER || !are_loads(region, pack))
        return;
    AccessGroup loads = region_group(region, pack->scalars, pack->count);
    uint32_t bytes = pack->count * ir_type_size(function->insts[loads.last].detail);
    pack->kind = PACK_LOADS;
    if (slp_loads_fit(&loads, MAX(bytes, IR_SMALLEST_VECTOR)))
        pack->gain = (int)pack->count - 1;
}

/* ---- The order of operands ---- */

/* How well two scalars would do as neighbouring lanes. */
static int affinity(const IrFunction *function, IrValue left, IrValue right, int depth) {
    const IrInst *a = &function->insts[left];
    const IrInst *b = &function->insts[right];
    if (left == right)
        return 3;
    if (a->op != b->op)
        return 0;
    if (a->op == IR_LOAD)
        return accesses_are_adjacent(function, left, right) ? 4 : a->a == b->a ? 2 : 0;
    if (!depth || !is_pure(a) || ir_has_trait(a, IR_LIST))
        return 1;
    int straight = affinity(function, a->a, b->a, depth - 1);
    if (ir_operand_count(a) != 2)
        return 1 + straight;
    straight += affinity(function, a->b, b->b, depth - 1);
    int crossed = ir_has_trait(a, IR_COMMUTES) ? affinity(function, a->a, b->b, depth - 1) +
                                                     affinity(function, a->b, b->a, depth - 1)
                                               : 0;
    return 1 + MAX(straight, crossed);
}

static void order_like(const IrFunction *function, Operands operands, uint32_t lane,
                       uint32_t model) {
    int scores[2] = {0};
    for (int crosses = 0; crosses < 2; crosses++)
        for (int i = 0; i < 2; i++)
            scores[crosses] += affinity(function, operands[i ^ crosses][MIN(lane, model)],
                                        operands[i][MAX(lane, model)], LOOK_AHEAD);
    if (scores[1] > scores[0])
        SWAP(operands[0][lane], operands[1][lane]);
}

/* Outward from a lane that cannot change, if there is one. */
static void order_operands(const IrFunction *function, const Pack *pack, Operands operands) {
    uint32_t fixed = pack->negated ? __builtin_ctz(pack->negated) : 0;
    for (uint32_t lane = fixed; lane-- > 0;)
        order_like(function, operands, lane, lane + 1);
    for (uint32_t lane = fixed + 1; lane < pack->count; lane++)
        if (!(pack->negated >> lane & 1))
            order_like(function, operands, lane, lane - 1);
}

/* ---- Operations ---- */

static bool is_operation(const Region *region, IrValue value) {
    const IrInst *inst = &region->function->insts[value];
    return region_contains(region, value) && is_pure(inst) &&
           !ir_has_trait(inst, IR_LIST | IR_ON_VECTORS | IR_TRAPS) &&
           ir_fits_word(ir_type(region->function, inst->a));
}

static IrOp family_of(IrOp op) {
    return op == IR_SUB ? IR_ADD : op;
}

static bool does_the_same(const Region *region, const IrInst *model, IrValue value) {
    const IrFunction *function = region->function;
    const IrInst *inst = &function->insts[value];
    return family_of(inst->op) == family_of(model->op) && inst->detail == model->detail &&
           is_operation(region, value) &&
           ir_type(function, inst->a) == ir_type(function, model->a) &&
           (inst->op != IR_COMPARE || inst->flags == model->flags);
}

/* How many lanes do what this one does. */
static uint32_t count_like(const Region *region, const Pack *pack, uint32_t lane) {
    if (!is_operation(region, pack->scalars[lane]))
        return 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < pack->count; i++)
        count +=
            does_the_same(region, &region->function->insts[pack->scalars[lane]], pack->scalars[i]);
    return count;
}

/* Gives a lane that lacks the model's operation the operands with which that makes no difference.
 * Floats have none: even a product by 1 changes a signalling NaN.
 */
static bool pad_lane(const Region *region, const IrInst *model, IrValue scalar, IrInst *padded) {
    IrFunction *function = region->function;
    IrInst inst = function->insts[scalar];
    IrOp op = family_of(model->op);
    *padded = (IrInst){.op = op == IR_NEG ? IR_COPY : op, .a = scalar};
    if (op == IR_NEG)
        return true;
    if (!ir_is_integer(model->type) || (op != IR_ADD && op != IR_MUL && op != IR_AND &&
                                        op != IR_OR && op != IR_XOR && !ir_is_shift(op)))
        return false;
    uint64_t identity = op == IR_AND ? UINT64_MAX : op == IR_MUL;
    if (op == IR_MUL && inst.op == IR_SHL && ir_is_constant(function, inst.b)) {
        padded->a = inst.a;
        identity <<= function->insts[inst.b].bits & (8 * ir_type_size(inst.type) - 1);
    }
    padded->b = ir_constant(function, ir_type(function, model->b), (int64_t)identity);
    return ir_is_constant(function, model->b);
}

static bool find_operands(const Region *region, Pack *pack, Operands operands) {
    IrInst model = pack->inst;
    for (uint32_t lane = 0; lane < pack->count; lane++) {
        IrInst inst = region->function->insts[pack->scalars[lane]];
        if (!does_the_same(region, &model, pack->scalars[lane]) &&
            !pad_lane(region, &model, pack->scalars[lane], &inst))
            return false;
        pack->negated |= (uint32_t)(inst.op == IR_SUB || inst.op == IR_NEG) << lane;
        for (int i = 0; i < 3; i++)
            operands[i][lane] = inst.operands[i];
    }
    if ((uint32_t)__builtin_popcount(pack->negated) == pack->count)
        pack->negated = 0;
    else if (pack->negated)
        pack->inst.op = model.op == IR_NEG ? IR_COPY : IR_ADD;
    if (ir_has_trait(&pack->inst, IR_COMMUTES))
        order_operands(region->function, pack, operands);
    return true;
}

/* The pack stays a leaf unless the operation gains more. */
static void try_operation(Packer *packer, Pack *pack, int depth) {
    enum { LARGEST_GAIN = 1 << 20 };
    const Region *region = packer->region;
    uint32_t like_first = count_like(region, pack, 0);
    uint32_t like_last = like_first < pack->count ? count_like(region, pack, pack->count - 1) : 0;
    uint32_t agreeing = MAX(like_first, like_last);
    if (2 * agreeing < pack->count)
        return;
    Pack whole = *pack;
    whole.kind = PACK_OPERATION;
    whole.inst = region->function->insts[pack->scalars[like_last < agreeing ? 0 : pack->count - 1]];
    Operands operands;
    if (!find_operands(region, &whole, operands))
        return;
    whole.gain = (int)((agreeing - 1) * inst_size(&whole.inst)) - (whole.negated != 0);
    for (uint32_t i = 0; i < ir_operand_count(&whole.inst); i++) {
        whole.operands[i] = pack_within(packer, operands[i], pack->count, depth - 1);
        whole.gain = MIN(whole.gain + whole.operands[i]->gain, LARGEST_GAIN);
    }
    if (whole.gain > pack->gain)
        *pack = whole;
}

static Pack *pack_within(Packer *packer, const IrValue *scalars, uint32_t count, int depth) {
    Arena *arena = packer->region->pass->arena;
    uint64_t key = count;
    for (uint32_t i = 0; i < count; i++)
        key = hash_word(key + scalars[i]);
    Pack *pack = map_get(&packer->packs, key);
    if (pack && pack->count == count &&
        memcmp(pack->scalars, scalars, count * sizeof *scalars) == 0)
        return pack;
    pack = ARENA_NEW(arena, Pack);
    pack->count = count;
    pack->scalars = arena_copy(arena, scalars, count * sizeof *scalars);
    choose_leaf(packer->region, pack);
    if (pack->kind == PACK_GATHER && depth && packer->budget) {
        packer->budget--;
        try_operation(packer, pack, depth);
    }
    map_put(arena, &packer->packs, key, pack);
    return pack;
}

Pack *slp_pack(Packer *packer, const IrValue *scalars, uint32_t count) {
    return pack_within(packer, scalars, count, DEEPEST_PACK);
}
