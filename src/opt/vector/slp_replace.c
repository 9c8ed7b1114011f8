/* Weighs a draft of vector code against the scalar code that it would leave unused, and makes the
 * exchange. No lane is ever taken out of a vector: a scalar that has other users just stays.
 */
#include "opt/vector/cost.h"
#include "opt/vector/slp.h"

typedef struct Exchange {
    Region *region;
    IrFunction *function;
    Draft *draft;
    IrValue *before;  /* by value of the draft: where it is to go, if anything needs it */
    IrBlock *hoisted; /* the part that goes before the loop */
    VECTOR(IrValue) gained, lost; /* scalars, once for each use */
    VECTOR(IrValue) unused;
} Exchange;

/* ---- The vector code ---- */

static bool is_in_draft(const Exchange *exchange, IrValue value) {
    return value >= exchange->draft->first && !is_leaf(exchange->function, value);
}

/* Each value goes just ahead of the first store that needs it. */
static void choose_places(Exchange *exchange, uint32_t store_count) {
    IrFunction *function = exchange->function;
    const Draft *draft = exchange->draft;
    const uint32_t *positions = exchange->region->positions;
    const Anchor *stores = draft->anchors.items + draft->anchors.count - store_count;
    for (uint32_t i = 0; i < store_count; i++)
        exchange->before[stores[i].value - draft->first] = stores[i].before;
    for (IrValue value = draft->block->last, previous; value; value = previous) {
        previous = function->places[value].previous;
        IrValue before = exchange->before[value - draft->first];
        if (!before) {
            delete_value(function, value);
            continue;
        }
        IR_EACH_OPERAND (operand, &function->insts[value]) {
            if (!is_in_draft(exchange, *operand))
                continue;
            IrValue *known = &exchange->before[*operand - draft->first];
            *known = *known && positions[*known] < positions[before] ? *known : before;
        }
    }
    for (const Anchor *load = draft->anchors.items; load < stores; load++)
        exchange->before[load->value - draft->first] = load->before;
}

static bool is_invariant(const Exchange *exchange, IrValue value) {
    IrFunction *function = exchange->function;
    IrInst *inst = &function->insts[value];
    if (!is_pure(inst) || may_raise(function, inst))
        return false;
    IR_EACH_OPERAND (operand, inst)
        if (is_in_draft(exchange, *operand)
                ? ir_block_of(function, *operand) != exchange->hoisted
                : !loop_is_invariant(function, exchange->region->block->loop, *operand))
            return false;
    return true;
}

/* An integer takes an instruction to reach a vector register, and so does an immediate. */
static uint32_t crossing_cost(const Exchange *exchange, const IrInst *inst) {
    const IrFunction *function = exchange->function;
    if (inst->op == IR_VWIDEN)
        return ir_is_integer(ir_type(function, inst->a));
    return !exchange->region->block->loop && !ir_is_float(inst->detail) &&
           (ir_vector_bytes(function, inst->a) || ir_vector_bytes(function, inst->b));
}

static uint32_t vector_cost(Exchange *exchange) {
    IrFunction *function = exchange->function;
    Arena *arena = exchange->region->pass->arena;
    uint32_t cost = exchange->draft->risk;
    IR_EACH_INST (value, function, exchange->draft->block) {
        IR_EACH_OPERAND (operand, &function->insts[value])
            if (*operand < exchange->region->value_count)
                VECTOR_PUSH(arena, exchange->gained, *operand);
        if (exchange->region->block->loop && is_invariant(exchange, value)) {
            ir_unlink(function, value);
            ir_insert(function, exchange->hoisted, IR_NONE, value);
        } else {
            cost += crossing_cost(exchange, &function->insts[value]);
        }
    }
    return cost + cost_of_block(exchange->region->pass, exchange->draft->block);
}

/* ---- The scalar code ---- */

static uint32_t scalar_cost(const IrInst *inst) {
    return inst->op == IR_FDIV || inst->op == IR_SQRT ? DIVISION_COST : inst_size(inst);
}

/* Takes the stores' uses away, and so on for what is then unused. Gives the cost of all that. */
static uint32_t drop_scalars(Exchange *exchange, uint32_t *use_counts) {
    IrFunction *function = exchange->function;
    Arena *arena = exchange->region->pass->arena;
    uint32_t cost = 0;
    for (uint32_t i = 0; i < exchange->unused.count; i++) {
        IrInst *inst = &function->insts[exchange->unused.items[i]];
        cost += scalar_cost(inst);
        IR_EACH_OPERAND (operand, inst) {
            if (!region_contains(exchange->region, *operand))
                continue;
            VECTOR_PUSH(arena, exchange->lost, *operand);
            if (!--use_counts[*operand] && function->insts[*operand].op != IR_PHI)
                VECTOR_PUSH(arena, exchange->unused, *operand);
        }
    }
    return cost;
}

/* ---- The exchange ---- */

static void move(IrFunction *function, IrValue value, IrValue before) {
    ir_unlink(function, value);
    ir_insert(function, ir_block_of(function, before), before, value);
    function->places[value].location = function->places[before].location;
}

static void commit(Exchange *exchange, const Seed *seeds, uint32_t count) {
    IrFunction *function = exchange->function;
    const Draft *draft = exchange->draft;
    IR_EACH_INST (value, function, exchange->hoisted)
        move(function, value, loop_preheader(exchange->region->block->loop)->last);
    IR_EACH_INST (value, function, draft->block) {
        IrInst inst = function->insts[value];
        if (inst.op == IR_STORE) {
            region_combine_stores(exchange->region, &seeds++->stores, inst.detail, inst.b);
            replace_value(function, value, IR_NONE);
        } else {
            move(function, value, exchange->before[value - draft->first]);
        }
    }
    for (uint32_t i = count * seeds[-1].stores.count; i < exchange->unused.count; i++)
        delete_value(function, exchange->unused.items[i]);
}

bool slp_replace(Region *region, const Seed *seeds, uint32_t count, Draft *draft,
                 uint32_t least_gain) {
    IrFunction *function = region->function;
    Arena *arena = region->pass->arena;
    uint32_t *use_counts = region_use_counts(region);
    Exchange exchange = {region, function, draft,
                         ARENA_ARRAY(arena, IrValue, function->value_count - draft->first),
                         .hoisted = ir_block_new(function)};
    choose_places(&exchange, count);
    uint32_t cost = vector_cost(&exchange);
    VECTOR_EACH (scalar, exchange.gained)
        use_counts[*scalar]++;
    for (const Seed *seed = seeds; seed < seeds + count; seed++)
        for (uint32_t i = 0; i < seed->stores.count; i++)
            VECTOR_PUSH(arena, exchange.unused, seed->stores.members[i]);
    uint32_t saved = drop_scalars(&exchange, use_counts);
    if (saved >= cost + least_gain && 4 * saved >= 5 * cost) {
        commit(&exchange, seeds, count);
        return true;
    }
    VECTOR_EACH (scalar, exchange.gained)
        use_counts[*scalar]--;
    VECTOR_EACH (scalar, exchange.lost)
        use_counts[*scalar]++;
    return false;
}
