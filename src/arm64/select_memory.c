/* Loads, stores, copies of blocks, atomic operations, and the stack protector's canary. */
#include "arm64/select.h"

enum { SMALLEST_CLEARED_BY_VECTORS = 64, LARGEST_UNROLLED_BLOCK = 256 };

static MachineInst access(FormId form, uint32_t width, Place place) {
    place.form = form;
    place.width = width;
    return place;
}

Register arm64_load(Selector *selector, IrType type, IrType in_memory, Place place,
                    Register wanted) {
    uint32_t width = ir_type_size(in_memory);
    bool extends_sign = width < ir_type_size(type) &&
                        (in_memory == IR_S8 || in_memory == IR_S16 || in_memory == IR_S32);
    FormId form = !ir_is_integer(type) ? FORM_LDR_FLOAT
                  : extends_sign       ? FORM_LDRS_32 + (type == IR_I64)
                                       : FORM_LDR;
    return arm64_produce(selector, type, wanted, access(form, width, place));
}

void arm64_store(Selector *selector, Place place, uint32_t width, Register source) {
    bool is_float = source >= FIRST_VIRTUAL
                        ? regalloc_register(selector->machine, source)->class == CLASS_FLOAT
                        : source >= V0;
    place.registers[0] = source;
    arm64_add(selector, access(is_float ? FORM_STR_FLOAT : FORM_STR, width, place));
}

static Place place_of(Selector *selector, const IrInst *inst) {
    Place place = arm64_place_at(selector, inst->a, inst->offset, ir_type_size(inst->detail));
    place.flags |= inst->flags & IR_VOLATILE ? IS_VOLATILE : 0;
    return place;
}

/* An ordered access takes a bare register, and only integers. */
static Place bare_place_of(Selector *selector, const IrInst *inst) {
    Place place = arm64_place_at(selector, inst->a, inst->offset, 0);
    return at_register(arm64_address_of(selector, place, NO_REGISTER), 0);
}

static Register from_bits(Selector *selector, const IrInst *inst, Register bits, Register wanted) {
    return arm64_produce(selector, inst->type, wanted,
                         ir_is_integer(inst->type)
                             ? arm64_extension(inst->type, inst->detail, bits)
                             : operation(FORM_FMOV_IN, ir_type_size(inst->type), bits, ZR));
}

Register arm64_compute_load(Selector *selector, IrInst load, Register wanted) {
    if (ir_ordering(&load) <= IR_RELAXED)
        return arm64_load(selector, load.type, load.detail, place_of(selector, &load), wanted);
    MachineInst acquire =
        access(FORM_LDAR, ir_type_size(load.detail), bare_place_of(selector, &load));
    return from_bits(selector, &load, arm64_produce(selector, IR_I64, NO_REGISTER, acquire),
                     wanted);
}

/* A constant of any type, in an integer register. */
static Register bits_of(Selector *selector, IrValue value, uint32_t width) {
    return arm64_produce(
        selector, IR_I64, NO_REGISTER,
        with_number(operation(FORM_CONSTANT, MAX(width, 4), ZR, ZR), number_in(selector, value)));
}

void arm64_select_store(Selector *selector, IrInst store) {
    uint32_t width = ir_type_size(store.detail);
    IrValue value = arm64_low_bytes(selector, store.b, width);
    if (subtree(selector, value, IR_BITCAST) && width >= 4)
        value = ir_of(selector, value)->a;
    bool is_zero = is_number(selector, value) && !number_in(selector, value);
    Register source = is_zero                      ? ZR
                      : is_number(selector, value) ? bits_of(selector, value, width)
                                                   : arm64_use(selector, value);
    if (ir_ordering(&store) <= IR_RELAXED) {
        arm64_store(selector, place_of(selector, &store), width, source);
        return;
    }
    if (!is_number(selector, value) && !ir_is_integer(ir_of(selector, value)->type))
        source = arm64_produce(selector, IR_I64, NO_REGISTER,
                               operation(FORM_FMOV_OUT, width, source, ZR));
    MachineInst release = access(FORM_STLR, width, bare_place_of(selector, &store));
    release.registers[0] = source;
    arm64_add(selector, release);
}

/* ---- Blocks ---- */

static uint64_t fill_by_loop(Selector *selector, Place target, const Place *source, uint64_t size) {
    MachineInst loop = with_number(operation(FORM_FILL_LOOP, WORD, ZR, ZR), size & -QUADWORD);
    loop.registers[0] = arm64_address_of(selector, target, NO_REGISTER);
    loop.registers[1] = source ? arm64_address_of(selector, *source, NO_REGISTER) : ZR;
    arm64_add(selector, loop);
    arm64_constrain(selector, (MachineConstraint){.writes = REGISTER_BIT(V0 + 31)});
    return inst_number(&loop);
}

static Place beyond(Selector *selector, Place place, uint64_t distance) {
    if (ir_is_small_offset((int64_t)distance))
        return moved(place, (int64_t)distance);
    Register start = arm64_address_of(selector, place, NO_REGISTER);
    Register step = arm64_produce(selector, IR_I64, NO_REGISTER,
                                  with_number(operation(FORM_CONSTANT, WORD, ZR, ZR), distance));
    return at_register(
        arm64_produce(selector, IR_I64, NO_REGISTER, operation(FORM_ADD, WORD, start, step)), 0);
}

/* Pieces go two at a time, so that emission can pair them. The last may overlap the one before. */
void arm64_fill(Selector *selector, Place target, const Place *source, uint64_t size) {
    uint64_t looped =
        size > LARGEST_UNROLLED_BLOCK ? fill_by_loop(selector, target, source, size) : 0;
    Place from = source ? beyond(selector, *source, looped) : (Place){0};
    target = beyond(selector, target, looped);
    size -= looped;
    Register zero =
        !source && size >= SMALLEST_CLEARED_BY_VECTORS
            ? arm64_produce(selector, IR_V128, NO_REGISTER, operation(FORM_VZERO, QUADWORD, ZR, ZR))
            : ZR;
    int64_t widest = source || zero ? QUADWORD : WORD;
    for (int64_t done = 0; (uint64_t)done < size;) {
        int64_t left = (int64_t)size - done;
        int64_t piece = MIN(1 << (63 - __builtin_clzll(left)), widest);
        if (piece < MIN(left, WORD) && 2 * piece <= (int64_t)size) {
            piece *= 2;
            done = (int64_t)size - piece;
        }
        int count = left >= 2 * piece ? 2 : 1;
        Register held[2] = {piece > WORD ? zero : ZR, piece > WORD ? zero : ZR};
        for (int i = 0; i < count && source; i++)
            held[i] = arm64_produce(selector, piece > WORD ? IR_V128 : IR_I64, NO_REGISTER,
                                    access(piece > WORD ? FORM_LDR_FLOAT : FORM_LDR, piece,
                                           moved(from, done + i * piece)));
        for (int i = 0; i < count; i++, done += piece)
            arm64_store(selector, moved(target, done), piece, held[i]);
    }
}

/* ---- Atomics ---- */

Register arm64_select_atomic(Selector *selector, IrInst inst) {
    FormId form = inst.op == IR_ATOMIC_CAS   ? FORM_COMPARE_SWAP
                  : inst.op == IR_ATOMIC_ADD ? FORM_FETCH_ADD
                                             : FORM_EXCHANGE;
    MachineInst loop = operation(form, ir_type_size(inst.detail), arm64_use(selector, inst.a), ZR);
    loop.registers[2] = arm64_use_or_zero(selector, inst.b);
    loop.registers[3] = inst.op == IR_ATOMIC_CAS ? arm64_use_or_zero(selector, inst.c) : ZR;
    loop.detail = ir_ordering(&inst);
    return from_bits(selector, &inst, arm64_produce(selector, IR_I64, NO_REGISTER, loop),
                     NO_REGISTER);
}

/* ---- The canary. The secret passes only through the scratch registers, which are cleared. ---- */

static void clear(Selector *selector, Register reg) {
    arm64_produce(selector, IR_I64, reg, operation(FORM_CONSTANT, WORD, ZR, ZR));
}

void arm64_store_canary(Selector *selector) {
    Place secret = arm64_place_at(selector, selector->arm64->secret, 0, 0);
    arm64_load(selector, IR_I64, IR_I64, secret, SECOND_SCRATCH);
    arm64_store(selector, arm64_place_at(selector, selector->arm64->frame.guard, 0, 0), WORD,
                SECOND_SCRATCH);
    clear(selector, SECOND_SCRATCH);
}

MachineInst arm64_branch_if_smashed(Selector *selector, IrValue canary) {
    Place secret = arm64_place_at(selector, selector->arm64->secret, 0, 0);
    arm64_load(selector, IR_I64, IR_I64, arm64_place_at(selector, canary, 0, 0), SECOND_SCRATCH);
    arm64_load(selector, IR_I64, IR_I64, secret, SCRATCH);
    arm64_produce(selector, IR_I64, SECOND_SCRATCH,
                  operation(FORM_SUBS, WORD, SECOND_SCRATCH, SCRATCH));
    clear(selector, SCRATCH);
    return (MachineInst){.form = FORM_BRANCH, .detail = IF_NE};
}
