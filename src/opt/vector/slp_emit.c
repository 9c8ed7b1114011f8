/* Writes a draft of vector code for some seeds.
 *
 * Packs become the loop vectorizer's nodes, as if each lane were an iteration. So they get its
 * idioms, its narrow lanes and its emitter. Only the leaves and the stores are written here.
 */
#include "opt/vector/emit.h"
#include "opt/vector/slp.h"

/* A pack whose vectors are handed to the emitter, in the guise of a load. */
typedef struct Leaf {
    const Pack *pack;
    Node *node;
} Leaf;

typedef struct Drafter {
    Region *region;
    Draft *draft;
    Plan plan;
    Emitter emitter;
    VECTOR(Leaf) leaves;
} Drafter;

/* ---- Nodes ---- */

static Node *leaf_node(Drafter *drafter, const Pack *pack) {
    Graph *graph = &drafter->plan.graph;
    IrInst first = graph->function->insts[pack->scalars[0]];
    Node leaf = {NODE_LOAD, first.type, .access = ARENA_NEW(graph->arena, Access),
                 .range = {INT64_MAX, INT64_MIN}};
    uint32_t size = ir_type_size(pack->kind == PACK_LOADS ? first.detail : first.type);
    for (uint32_t i = 0; i < pack->count; i++) {
        Interval range = node_invariant(graph, pack->scalars[i])->range;
        leaf.range = (Interval){MIN(leaf.range.low, range.low), MAX(leaf.range.high, range.high)};
    }
    if (pack->kind == PACK_CONSTANTS && ir_is_integer(first.type))
        size = nodes_least_size(&leaf, &leaf);
    leaf.access->at.size = size;
    Node *node = node_add(graph, leaf);
    if (node->op == NODE_LOAD)
        VECTOR_PUSH(graph->arena, drafter->leaves, (Leaf){pack, node});
    return node;
}

/* A float changes its sign bit. An integer becomes (x ^ -1) - -1. */
static Node *negate_lanes(Drafter *drafter, const Pack *pack, Node *node) {
    Graph *graph = &drafter->plan.graph;
    IrType type = pack->inst.type;
    uint64_t bits = ir_is_float(type) ? UINT64_C(1) << (8 * ir_type_size(type) - 1) : UINT64_MAX;
    IrValue *constants = ARENA_UNCLEARED(graph->arena, IrValue, pack->count);
    for (uint32_t i = 0; i < pack->count; i++)
        constants[i] =
            ir_constant(graph->function, type, pack->negated >> i & 1 ? (int64_t)bits : 0);
    Pack *masks = ARENA_NEW(graph->arena, Pack);
    *masks = (Pack){PACK_CONSTANTS, pack->count, .scalars = constants};
    Node *mask = leaf_node(drafter, masks);
    node = node_binary(graph, NODE_XOR, type, node, mask);
    return ir_is_float(type) ? node : node_binary(graph, NODE_SUB, type, node, mask);
}

static Node *node_of(Drafter *drafter, const Pack *pack);

static Node *operation_node(Drafter *drafter, const Pack *pack) {
    Node *operands[3] = {0};
    uint32_t count = ir_operand_count(&pack->inst);
    for (uint32_t i = 0; i < count; i++)
        operands[i] = node_of(drafter, pack->operands[i]);
    if (pack->negated)
        operands[count - 1] = negate_lanes(drafter, pack, operands[count - 1]);
    return graph_operation(&drafter->plan, pack->inst, operands[0], operands[1], operands[2]);
}

static Node *node_of(Drafter *drafter, const Pack *pack) {
    Plan *plan = &drafter->plan;
    Node *node = map_get(&plan->nodes, (uintptr_t)pack);
    if (!node) {
        node = pack->kind == PACK_OPERATION ? operation_node(drafter, pack)
               : pack->kind == PACK_SPLAT   ? node_invariant(&plan->graph, pack->scalars[0])
                                            : leaf_node(drafter, pack);
        map_put(plan->pass->arena, &plan->nodes, (uintptr_t)pack, node);
    }
    return node;
}

/* ---- Leaves ---- */

/* Packs that take the same bytes in different orders share one load. */
static IrValue wide_load(Drafter *drafter, const AccessGroup *loads) {
    Region *region = drafter->region;
    Draft *draft = drafter->draft;
    IrType type = type_of_bytes(loads->size);
    if (!region_can_combine(region, loads))
        return IR_NONE;
    VECTOR_EACH (anchor, draft->anchors) {
        const IrInst *load = &region->function->insts[anchor->value];
        if (anchor->before == loads->last && load->offset == loads->offset && load->detail == type)
            return anchor->value;
    }
    uint32_t risk = forwarding_risk(region, loads);
    if (risk > loads->count + 1)
        return IR_NONE;
    draft->risk += risk;
    IrValue load =
        ir_load(&drafter->emitter.body, (IrAccess){loads->base, type, .offset = loads->offset});
    VECTOR_PUSH(region->pass->arena, draft->anchors, (Anchor){load, loads->last});
    return load;
}

static IrValue load_and_shuffle(Drafter *drafter, IrType type, IrType lane, const IrValue *scalars,
                                uint32_t count) {
    IrBuilder *builder = &drafter->emitter.body;
    AccessGroup loads = region_group(drafter->region, scalars, count);
    IrValue vector =
        slp_loads_fit(&loads, ir_type_size(type)) ? wide_load(drafter, &loads) : IR_NONE;
    if (!vector)
        return IR_NONE;
    if (loads.size < ir_type_size(type))
        vector = ir_unary(builder, IR_VWIDEN, type, vector);
    uint8_t indexes[IR_LARGEST_VECTOR];
    bool is_in_order = true;
    for (uint32_t i = 0; i < ir_lane_count(type, lane); i++) {
        indexes[i] = i >= count ? i
                                : (builder->function->insts[scalars[i]].offset - loads.offset) /
                                      ir_type_size(lane);
        is_in_order &= indexes[i] == i;
    }
    return is_in_order ? vector : ir_shuffle(builder, lane, vector, vector, indexes);
}

static void emit_leaf(Drafter *drafter, Leaf leaf, uint32_t size) {
    Emitter *emitter = &drafter->emitter;
    IrType type = piece_type(emitter, size);
    IrType lane = lane_of(leaf.node, size);
    uint32_t count = piece_bytes(emitter, size) / size;
    for (uint32_t index = 0; index < piece_count(emitter, size); index++) {
        IrValue scalars[IR_LARGEST_VECTOR] = {0};
        for (uint32_t i = 0; i < count; i++)
            scalars[i] = leaf.pack->scalars[(index * count + i) % leaf.pack->count];
        IrValue vector = leaf.pack->kind == PACK_LOADS
                             ? load_and_shuffle(drafter, type, lane, scalars, count)
                             : IR_NONE;
        for (uint32_t i = 0; !vector && leaf.pack->kind != PACK_CONSTANTS && i < count; i++)
            scalars[i] = ir_reinterpret(&emitter->body, scalars[i], ir_widened(lane));
        *emit_slot(emitter, leaf.node, size, index) =
            vector ?: ir_vector_of(&emitter->body, type, lane, scalars);
    }
}

/* Integer constants are as good in lanes of any size. */
static void emit_leaves(Drafter *drafter) {
    VECTOR_EACH (leaf, drafter->leaves) {
        bool has_every_size = leaf->pack->kind == PACK_CONSTANTS && ir_is_integer(leaf->node->type);
        for (uint32_t size = 1; leaf->node->demanded && size <= sizeof(int64_t); size *= 2)
            if (size == leaf->node->size || (has_every_size && size <= drafter->plan.largest_lane))
                emit_leaf(drafter, *leaf, size);
    }
}

/* ---- The whole ---- */

static void emit_store(Drafter *drafter, const Seed *seed, const Access *access) {
    IrBuilder *builder = &drafter->emitter.body;
    const AccessGroup *stores = &seed->stores;
    IrType type = type_of_bytes(stores->size);
    IrValue value = emit_piece(&drafter->emitter, access->node, access->at.size, 0);
    value = ir_is_vector(type) ? ir_vector_part(builder, type, value, 0)
                               : ir_extract(builder, type, value, 0);
    ir_store(builder, (IrAccess){stores->base, type, .offset = stores->offset}, value);
    VECTOR_PUSH(drafter->plan.pass->arena, drafter->draft->anchors,
                (Anchor){builder->block->last, stores->last});
}

/* Floats leave no lane spare, where any bits might raise a flag: x and y become x, y, x and y. */
static uint32_t lane_count(const Plan *plan, const Seed *seed) {
    return MAX(seed->stores.count,
               plan->smallest_float ? IR_SMALLEST_VECTOR / plan->smallest_float : 0);
}

bool slp_emit(Region *region, const Seed *seeds, uint32_t count, Draft *draft) {
    Pass *pass = region->pass;
    IrFunction *function = region->function;
    *draft = (Draft){ir_block_new(function), .first = function->value_count};
    IrBuilder builder = {function, .block = draft->block};
    Drafter drafter = {region, draft,
                       .plan = {pass, function, .hoisted = builder,
                                .graph = {.function = function, .arena = pass->arena}}};
    Plan *plan = &drafter.plan;
    for (uint32_t i = 0; i < count; i++) {
        Access *store = ARENA_NEW(pass->arena, Access);
        *store = (Access){.is_store = true,
                          .node = node_of(&drafter, seeds[i].pack),
                          .at.size = seeds[i].stores.size / seeds[i].stores.count};
        VECTOR_PUSH(pass->arena, plan->accesses, store);
    }
    if (plan->obstacle)
        return false;
    lane_sizes_choose(plan);
    drafter.emitter =
        (Emitter){plan,
                  function,
                  pass->optimizer->options.vectors->preferred_size(function),
                  lane_count(plan, seeds),
                  .setup = builder,
                  .body = builder,
                  .pieces = ARENA_ARRAY(pass->arena, IrValue *, plan->graph.nodes.count)};
    emit_leaves(&drafter);
    for (uint32_t i = 0; i < count; i++)
        emit_store(&drafter, &seeds[i], plan->accesses.items[i]);
    return true;
}
