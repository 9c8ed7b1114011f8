/* Store merging: small stores to neighbouring addresses become one, where together they store a
 * constant, the bytes of one value in either order, or a copy of other neighbours.
 *
 *     p[0] = 1; p[1] = 2;                       store.u16 [p], 0x0201
 *     p[0] = x >> 24; ... p[3] = x;             store.i32 [p], bswap x
 *     p[0] = q[0]; ... p[3] = q[3];             store.i32 [p], load.i32 [q]
 *
 * Leaves dead code, and keeps the flow.
 */
#include "opt/scalar/scalar.h"

enum { WORD = 8, LARGEST_MERGED = IR_SMALLEST_VECTOR, LEAST_GAIN = 2 };

typedef enum PieceKind { PIECE_CONSTANT, PIECE_OF_VALUE, PIECE_OF_MEMORY } PieceKind;

/* What one store writes: `size` bytes from byte `first` on, of a value or of what it points to. */
typedef struct Piece {
    PieceKind kind;
    IrValue source;
    int64_t first, size;
} Piece;

/* Steps back over a shift, mask or conversion that leaves the piece's bytes whole. */
static bool trace_piece(const IrFunction *function, Piece *piece) {
    const IrInst *inst = &function->insts[piece->source];
    int64_t end = piece->first + piece->size;
    if (inst->op == IR_SHR || inst->op == IR_SAR || inst->op == IR_AND) {
        if (!ir_is_constant(function, inst->b))
            return false;
        uint64_t bits = function->insts[inst->b].bits;
        uint64_t wanted = all_bits(ir_integer_of_size(piece->size)) << 8 * piece->first;
        if (inst->op == IR_AND ? (bits & wanted) != wanted
                               : bits % 8 || bits / 8 + end > ir_type_size(inst->type))
            return false;
        piece->first += inst->op == IR_AND ? 0 : (int64_t)(bits / 8);
    } else if (inst->op != IR_TRUNCATE &&
               (inst->op != IR_EXTEND || end > ir_type_size(inst->detail))) {
        return false;
    }
    piece->source = inst->a;
    return true;
}

static Piece piece_of(const Region *region, IrValue store) {
    const IrFunction *function = region->function;
    Piece piece = {PIECE_OF_VALUE, function->insts[store].b, 0,
                   ir_type_size(function->insts[store].detail)};
    const IrInst *stored = &function->insts[piece.source];
    if (stored->op == IR_CONSTANT)
        return (Piece){PIECE_CONSTANT, IR_NONE, 0, piece.size};
    if (stored->op == IR_LOAD && ir_type_size(stored->detail) == piece.size &&
        region_contains(region, piece.source))
        return (Piece){PIECE_OF_MEMORY, stored->a, stored->offset, piece.size};
    while (trace_piece(function, &piece))
        continue;
    return piece;
}

/* ---- What the merged store writes. Each gives IR_NONE if merging would not pay. ---- */

/* Stores that may become one. */
typedef struct Run {
    Region *region;
    AccessGroup stores;
    Piece whole;
    bool is_reversed; /* the pieces are bytes, and the highest comes first */
} Run;

static IrType type_of(const Run *run) {
    return run->stores.size > WORD ? IR_V128 : ir_integer_of_size(run->stores.size);
}

/* A vector other than zero is loaded from a table, which only beats two long immediates. */
static IrValue merged_constant(const Run *run) {
    IrFunction *function = run->region->function;
    uint8_t bytes[LARGEST_MERGED] = {0};
    for (uint32_t i = 0; i < run->stores.count; i++) {
        const IrInst *store = &function->insts[run->stores.members[i]];
        ir_put_lane(bytes + (store->offset - run->stores.offset), store->detail, 0,
                    function->insts[store->b].bits);
    }
    int64_t low = (int64_t)ir_get_lane(bytes, IR_I64, 0);
    int64_t high = (int64_t)ir_get_lane(bytes, IR_I64, 1);
    if (run->stores.size <= WORD)
        return ir_constant(function, ir_widened(type_of(run)), low);
    bool pays = (!low && !high) || (!fits_int32(low) && !fits_int32(high) &&
                                    !run->region->pass->optimizer->options.small);
    return pays ? ir_vector_constant(function, IR_V128, bytes) : IR_NONE;
}

static IrValue merged_load(const Run *run) {
    Region *region = run->region;
    IrValue members[LARGEST_MERGED];
    for (uint32_t i = 0; i < run->stores.count; i++) {
        members[i] = region->function->insts[run->stores.members[i]].b;
        if (region_use_counts(region)[members[i]] != 1)
            return IR_NONE;
    }
    AccessGroup loads = region_group(region, members, run->stores.count);
    uint32_t risk = region->pass->optimizer->options.small ? 0 : forwarding_risk(region, &loads);
    if (2 * (loads.count - 1) < LEAST_GAIN + risk || !region_can_combine(region, &loads))
        return IR_NONE;
    IrBuilder builder = builder_before(region->function, loads.last);
    return ir_load(&builder, (IrAccess){loads.base, type_of(run), .offset = loads.offset});
}

static IrValue merged_value(const Run *run, IrBuilder *builder) {
    switch (run->whole.kind) {
    case PIECE_CONSTANT: return merged_constant(run);
    case PIECE_OF_MEMORY: return merged_load(run);
    case PIECE_OF_VALUE: break;
    }
    int64_t dropped = run->whole.first - (run->is_reversed ? run->stores.size - 1 : 0);
    return ir_reinterpret(builder, ir_immediate(builder, IR_SHR, run->whole.source, 8 * dropped),
                          ir_widened(type_of(run)));
}

/* ---- Runs of stores ---- */

/* Two bytes in reverse are as quick as they are. */
static bool merge(Run *run) {
    Region *region = run->region;
    const AccessGroup *stores = &run->stores;
    if ((run->is_reversed && stores->size != 4 && stores->size != WORD) ||
        !region_can_combine(region, stores))
        return false;
    IrBuilder builder = builder_before(region->function, stores->last);
    region_plan(region, stores, true);
    IrValue value = merged_value(run, &builder);
    region_plan(region, stores, false);
    if (!value)
        return false;
    if (run->is_reversed)
        value = ir_unary(&builder, IR_BSWAP, type_of(run), value);
    region_combine_stores(region, stores, type_of(run), value);
    return true;
}

/* Whether a piece goes on where the run's have ended, after `size` bytes. */
static bool continues(Run *run, Piece piece, int64_t size) {
    if (piece.kind != run->whole.kind || piece.source != run->whole.source)
        return false;
    if (piece.kind == PIECE_CONSTANT)
        return true;
    run->is_reversed |= size == 1 && piece.size == 1 && piece.first == run->whole.first - 1;
    return run->is_reversed ? piece.size == 1 && piece.first == run->whole.first - size
                            : piece.first == run->whole.first + size;
}

static uint32_t largest_store(const Region *region) {
    bool has_vectors = !(region->function->options & CODE_NO_SLP_VECTORS) &&
                       region->pass->optimizer->options.vectors->preferred_size(region->function);
    return has_vectors ? LARGEST_MERGED : WORD;
}

/* Merges as many as it can of the stores at the start of a list, and says how many. */
static uint32_t merge_first(Region *region, const IrValue *stores, uint32_t most) {
    Run run = {region, .whole = piece_of(region, stores[0])};
    uint32_t count = 1;
    int64_t size = run.whole.size;
    for (;
         count < most && accesses_are_adjacent(region->function, stores[count - 1], stores[count]);
         count++) {
        Piece piece = piece_of(region, stores[count]);
        if (!continues(&run, piece, size) || size + piece.size > largest_store(region))
            break;
        size += piece.size;
    }
    for (; count > 1; count--) {
        run.stores = region_group(region, stores, count);
        if (is_power_of_two(run.stores.size) && merge(&run))
            return count;
    }
    return 0;
}

static bool merge_in_region(Region *region) {
    bool changed = false;
    for (uint32_t i = 0; i + 1 < region->stores.count;) {
        uint32_t merged = merge_first(region, region->stores.items + i, region->stores.count - i);
        changed |= merged > 0;
        i += MAX(merged, 1);
    }
    return changed;
}

bool merge_stores(Pass *pass) {
    return !(pass->function->options & CODE_NO_STORE_MERGING) &&
           regions_visit(pass, merge_in_region);
}
