/* Scalar replacement of aggregates: a small slot that is only loaded and stored at fixed offsets
 * becomes one variable for each of its pieces. That takes in structs, small arrays, and scalars
 * whose address was taken only for a function that has been inlined.
 *
 * A piece that is a vector may also be used by lanes.
 *
 * Copies and clearings of such a slot are first broken into loads and stores, at the places where
 * its other accesses begin and end. Leaves variables, for SSA construction.
 */
#include "opt/scalar/scalar.h"

/* A function with vectors has as many pieces in more bytes. */
enum { LARGEST_SLOT = 256, LARGEST_BROKEN_COPY = 96, VECTOR_FACTOR = 8, WORD = 8 };
enum { MOST_COPIES_IN_CHAIN = 4 };

/* What is known of one byte of a slot. */
typedef struct Byte {
    bool is_boundary;                /* an access begins here, or ends just before */
    bool is_inside;                  /* an access covers both this byte and the one before */
    uint8_t type;                    /* of an access that begins here */
    uint8_t piece_start, piece_size; /* how far back its piece begins, and how long it is */
    IrValue variable;
} Byte;

_Static_assert(IR_TYPE_COUNT <= UINT8_MAX + 1, "`type` holds every one");

typedef struct Replacement {
    Pass *pass;
    IrFunction *function;
    Byte **slots; /* by slot: its bytes and one more, or NULL if it must stay */
    VECTOR(IrValue) copies, accesses;
    int64_t factor; /* for the limits */
} Replacement;

/* The byte that an address points at, if that is in a slot that may be replaced. */
static Byte *byte_at(const Replacement *work, IrValue address, int64_t offset) {
    const IrInst *leaf = &work->function->insts[address];
    Byte *bytes = leaf->op == IR_SLOT ? work->slots[leaf->slot->index] : NULL;
    return bytes ? bytes + leaf->addend + offset : NULL;
}

static int64_t block_size(const IrFunction *function, const IrInst *inst) {
    return function->insts[inst->op == IR_COPY_MEMORY ? inst->c : inst->b].bits;
}

static bool is_fixed_access(const Replacement *work, const IrInst *inst, const IrValue *operand) {
    const IrFunction *function = work->function;
    const IrInst *leaf = &function->insts[*operand];
    bool is_scalar = (inst->op == IR_LOAD || inst->op == IR_STORE) && operand == &inst->a;
    if ((!is_scalar && inst->op != IR_COPY_MEMORY && inst->op != IR_ZERO_MEMORY) ||
        (inst->flags & IR_VOLATILE))
        return false;
    int64_t start = (int64_t)leaf->addend + (is_scalar ? inst->offset : 0);
    int64_t size = is_scalar ? ir_type_size(inst->detail) : block_size(function, inst);
    return start >= 0 && size <= LARGEST_BROKEN_COPY * work->factor &&
           start + size <= (int64_t)leaf->slot->size;
}

static void find_candidates(Replacement *work) {
    IrFunction *function = work->function;
    Arena *arena = work->pass->arena;
    bool *must_stay = ARENA_ARRAY(arena, bool, function->slots.count);
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            bool is_listed = false;
            IR_EACH_OPERAND (operand, inst) {
                if (function->insts[*operand].op != IR_SLOT)
                    continue;
                const IrSlot *slot = function->insts[*operand].slot;
                must_stay[slot->index] |= slot->size > (uint64_t)(LARGEST_SLOT * work->factor) ||
                                          !is_fixed_access(work, inst, operand);
                if (must_stay[slot->index]) {
                    work->slots[slot->index] = NULL;
                    continue;
                }
                if (!work->slots[slot->index])
                    work->slots[slot->index] = ARENA_ARRAY(arena, Byte, slot->size + 1);
                if (inst->op == IR_LOAD || inst->op == IR_STORE)
                    VECTOR_PUSH(arena, work->accesses, value);
                else if (!is_listed)
                    VECTOR_PUSH(arena, work->copies, value);
                is_listed = true;
            }
        }
    }
}

static void note_bytes(Byte *first, IrType type) {
    uint32_t size = ir_type_size(type);
    first[0].is_boundary = first[size].is_boundary = true;
    if (size >= ir_type_size(first->type))
        first->type = type;
    for (uint32_t i = 1; i < size; i++)
        first[i].is_inside = true;
}

static void note_access(const Replacement *work, IrValue value) {
    const IrInst *access = &work->function->insts[value];
    Byte *first = byte_at(work, access->a, access->offset);
    if (first)
        note_bytes(first, access->detail);
}

/* ---- Breaking up copies ---- */

/* Each side of a copy learns where the other's pieces end, or it would be cut elsewhere, and its
 * words then shifted into place. Vectors would be copied as words. Says whether it learned
 * anything.
 */
static bool spread_boundaries(const Replacement *work, IrValue value) {
    const IrInst *copy = &work->function->insts[value];
    Byte *sides[2] = {byte_at(work, copy->a, 0),
                      copy->op == IR_COPY_MEMORY ? byte_at(work, copy->b, 0) : NULL};
    int64_t size = sides[0] && sides[1] ? block_size(work->function, copy) : 0;
    bool has_learned = false;
    for (int64_t offset = 0; offset < size; offset++) {
        for (int side = 0; side < 2; side++) {
            Byte *from = &sides[side][offset], *to = &sides[!side][offset];
            if (ir_is_vector(from->type) && offset + ir_type_size(from->type) <= size) {
                has_learned |= ir_type_size(to->type) < ir_type_size(from->type);
                note_bytes(to, from->type);
            } else if (from->is_boundary && !from->is_inside && !to->is_boundary &&
                       !to->is_inside) {
                has_learned = to->is_boundary = true;
            }
        }
    }
    return has_learned;
}

/* The widest access at `offset` in a copy that crosses no boundary of either side's pieces.
 * It must carry every byte, whichever member of a union is in use, and an f80 has only 10 of
 * its 16.
 */
static IrType piece_type(const Byte *sides[2], int64_t offset, int64_t end, int64_t in_slot) {
    uint32_t size = 1;
    for (; offset + size < end && size < IR_LARGEST_VECTOR; size++) {
        const Byte *a = sides[0] ? &sides[0][offset + size] : &(Byte){0};
        const Byte *b = sides[1] ? &sides[1][offset + size] : &(Byte){0};
        if ((a->is_boundary && !a->is_inside) || (b->is_boundary && !b->is_inside))
            break;
    }
    for (int side = 0; side < 2; side++)
        if (sides[side] && ir_type_size(sides[side][offset].type) == size &&
            sides[side][offset].type != IR_F80)
            return sides[side][offset].type;
    uint32_t alignment = 1U << __builtin_ctzll(in_slot | WORD);
    return ir_integer_of_size(1U << (31 - __builtin_clz(MIN(size, alignment))));
}

static void break_up(Replacement *work, IrValue value) {
    IrFunction *function = work->function;
    IrInst inst = function->insts[value];
    bool is_copy = inst.op == IR_COPY_MEMORY;
    const Byte *sides[2] = {byte_at(work, inst.a, 0), is_copy ? byte_at(work, inst.b, 0) : NULL};
    if (!sides[0] && !sides[1])
        return;
    IrBuilder builder = builder_before(function, value);
    int64_t start = function->insts[sides[0] ? inst.a : inst.b].addend;
    for (int64_t offset = 0, size = block_size(function, &inst); offset < size;) {
        IrType type = piece_type(sides, offset, size, start + offset);
        IrValue piece = is_copy ? ir_load(&builder, (IrAccess){inst.b, type, .offset = offset})
                                : ir_zero(function, type);
        ir_store(&builder, (IrAccess){inst.a, type, .offset = offset}, piece);
        IrValue made[] = {is_copy ? piece : IR_NONE, function->places[value].previous};
        for (size_t i = !is_copy; i < COUNT_OF(made); i++) {
            note_access(work, made[i]);
            VECTOR_PUSH(work->pass->arena, work->accesses, made[i]);
        }
        offset += ir_type_size(type);
    }
    replace_value(function, value, IR_NONE);
}

/* ---- Making variables ---- */

/* A piece is a run of bytes that accesses tie together. One that is accessed in several ways, as a
 * union is, must fit in an integer, or be a vector. Says whether all do.
 */
static bool find_pieces(Byte *bytes, uint32_t slot_size) {
    for (uint32_t start = 0, size; start < slot_size; start += size) {
        bool is_mixed = false;
        for (size = 1; bytes[start + size].is_inside; size++)
            is_mixed |= bytes[start + size].is_boundary;
        bool is_vector = ir_is_vector(bytes[start].type) && ir_type_size(bytes[start].type) == size;
        if (is_mixed && size > WORD && !is_vector)
            return false;
        if ((is_mixed && !is_vector) || ir_is_narrow(bytes[start].type))
            bytes[start].type = size > 4 ? IR_I64 : IR_I32;
        for (uint32_t i = 0; i < size; i++) {
            bytes[start + i].piece_start = i;
            bytes[start + i].piece_size = size;
        }
    }
    return true;
}

static IrType lane_for(IrType in_memory) {
    return ir_is_narrow(in_memory) ? ir_integer_of_size(ir_type_size(in_memory)) : in_memory;
}

static IrValue read_from_vector(IrBuilder *builder, IrValue vector, IrInst load, uint32_t start) {
    uint32_t index = start / ir_type_size(load.detail);
    if (ir_is_vector(load.type))
        return ir_vector_part(builder, load.type, vector, index);
    IrValue bits = ir_extract(builder, lane_for(load.detail), vector, index);
    return ir_is_narrow(load.detail) ? ir_extend(builder, load.type, load.detail, bits) : bits;
}

static IrValue write_to_vector(IrBuilder *builder, IrValue vector, IrInst store, uint32_t start) {
    uint32_t size = ir_type_size(ir_type(builder->function, vector));
    if (size == ir_type_size(store.detail))
        return store.b;
    if (!ir_is_vector(store.detail)) {
        IrType lane = lane_for(store.detail);
        return ir_insert_lane(builder, lane, vector,
                              ir_reinterpret(builder, store.b, ir_widened(lane)),
                              start / ir_type_size(lane));
    }
    IrValue halves[2];
    for (uint32_t i = 0; i < 2; i++) {
        halves[i] = ir_vector_part(builder, ir_vector_of_size(size / 2), vector, i);
        if (i == start / (size / 2))
            halves[i] = write_to_vector(builder, halves[i], store, start % (size / 2));
    }
    return ir_vector_join(builder, halves[0], halves[1]);
}

static IrValue read_from_scalar(IrBuilder *builder, IrValue bits, IrInst load, uint32_t start) {
    if (start)
        bits = ir_immediate(builder, IR_SHR, bits, 8 * (int64_t)start);
    return ir_is_narrow(load.detail) ? ir_extend(builder, load.type, load.detail, bits)
                                     : ir_reinterpret(builder, bits, load.type);
}

/* The bits of a variable above its piece's size may be anything. */
static IrValue write_to_scalar(IrBuilder *builder, const Byte *piece, IrInst store,
                               uint32_t start) {
    IrValue bits = ir_reinterpret(builder, store.b, piece->type);
    if (ir_type_size(store.detail) >= piece->piece_size)
        return bits;
    int64_t shift = 8 * (int64_t)start;
    int64_t mask = (int64_t)(all_bits(store.detail) << shift);
    bits = ir_immediate(builder, IR_AND, ir_immediate(builder, IR_SHL, bits, shift), mask);
    return ir_binary(builder, IR_OR, ir_immediate(builder, IR_AND, piece->variable, ~mask), bits);
}

static void replace_access(Replacement *work, IrValue value) {
    IrFunction *function = work->function;
    IrInst access = function->insts[value];
    Byte *byte = byte_at(work, access.a, access.offset);
    if (!byte)
        return;
    uint32_t start = byte->piece_start;
    Byte *piece = byte - start;
    if (!piece->variable) {
        const IrSlot *slot = function->insts[access.a].slot;
        piece->variable = ir_variable(function, piece->type, slot->name);
        function->insts[piece->variable].debug_variable = ir_debug_piece_new(
            function, slot->debug_variable, piece - work->slots[slot->index], piece->piece_size);
    }
    IrBuilder builder = builder_before(function, value);
    bool is_vector = ir_is_vector(piece->type);
    if (access.op == IR_LOAD) {
        IrValue bits = is_vector ? read_from_vector(&builder, piece->variable, access, start)
                                 : read_from_scalar(&builder, piece->variable, access, start);
        function->insts[value] = (IrInst){.op = IR_COPY, .type = access.type, .a = bits};
    } else {
        IrValue bits = is_vector ? write_to_vector(&builder, piece->variable, access, start)
                                 : write_to_scalar(&builder, piece, access, start);
        function->insts[value] = (IrInst){.op = IR_SET, .a = piece->variable, .b = bits};
    }
}

/* An f80 cannot be converted to a vector, nor back; and lanes are at multiples of their size. */
static void rule_out_wide_unions(Replacement *work) {
    VECTOR_EACH (value, work->accesses) {
        const IrInst *access = &work->function->insts[*value];
        const Byte *byte = byte_at(work, access->a, access->offset);
        IrType type = byte ? (byte - byte->piece_start)->type : IR_VOID;
        if (ir_type_size(type) > WORD && type != access->detail &&
            (type == IR_F80 || access->detail == IR_F80 ||
             byte->piece_start % ir_type_size(access->detail)))
            work->slots[work->function->insts[access->a].slot->index] = NULL;
    }
}

/* For a debugger, the pieces that a lost store would have set are unknown. */
static void unbind_pieces(const Replacement *work, uint32_t index) {
    IrFunction *function = work->function;
    IrNote lost = *ir_note(function, index);
    lost = ir_lost_store(function, lost.value, lost.offset, lost.size);
    const IrInst *leaf = ir_noted_inst(function, lost.value);
    const Byte *bytes = leaf->op == IR_SLOT ? work->slots[leaf->slot->index] : NULL;
    if (!bytes)
        return;
    int64_t start = (int64_t)leaf->addend + lost.offset;
    uint32_t unknown = 0;
    for (int64_t at = 0; at < (int64_t)leaf->slot->size; at++) {
        uint32_t piece = function->insts[bytes[at].variable].debug_variable;
        if (piece && (!lost.size || (at < start + lost.size && start < at + bytes[at].piece_size)))
            unknown = unknown ? leaf->slot->debug_variable : piece;
    }
    IrNote *note = ir_note(function, index);
    note->kind = unknown ? IR_NOTE_BINDING : IR_NOTE_BLANK;
    note->variable = unknown;
    note->value = IR_NONE;
}

static void update_notes(const Replacement *work) {
    IrFunction *function = work->function;
    for (uint32_t index = 1; index < function->notes->all.count; index++) {
        IrNote *note = ir_note(function, index);
        const IrInst *leaf = ir_noted_inst(function, note->value);
        if (note->kind == IR_NOTE_LOST_STORE)
            unbind_pieces(work, index);
        else if (note->kind == IR_NOTE_BINDING && leaf->op == IR_SLOT &&
                 work->slots[leaf->slot->index] && leaf->slot->debug_variable == note->variable)
            note->kind = IR_NOTE_BLANK;
    }
}

bool replace_slots_by_scalars(Pass *pass) {
    IrFunction *function = pass->function;
    if (!function->slots.count)
        return false;
    Replacement work = {.pass = pass,
                        .function = function,
                        .slots = ARENA_ARRAY(pass->arena, Byte *, function->slots.count),
                        .factor = function->has_vectors ? VECTOR_FACTOR : 1};
    find_candidates(&work);
    VECTOR_EACH (access, work.accesses)
        note_access(&work, *access);
    for (int round = 0, has_learned = true; has_learned && round < MOST_COPIES_IN_CHAIN; round++) {
        has_learned = false;
        VECTOR_EACH (copy, work.copies)
            has_learned |= spread_boundaries(&work, *copy);
    }
    VECTOR_EACH (copy, work.copies)
        break_up(&work, *copy);

    bool changed = false;
    VECTOR_EACH (slot, function->slots) {
        Byte **bytes = &work.slots[(*slot)->index];
        changed |= *bytes != NULL;
        if (*bytes && !find_pieces(*bytes, (*slot)->size))
            *bytes = NULL;
    }
    rule_out_wide_unions(&work);
    VECTOR_EACH (access, work.accesses)
        replace_access(&work, *access);
    if (changed && function->notes)
        update_notes(&work);
    function->is_ssa &= !changed;
    return changed;
}
