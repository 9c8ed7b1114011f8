/* Loads, stores, copies of blocks, and atomic operations. */
#include "x64/simd/simd.h"

/* Past this size, the string instructions make up for their slow start. */
enum { LARGEST_UNROLLED_BLOCK = 256, VECTOR_SIZE = 16 };

Register load_from(Selector *selector, IrType type, IrType in_memory, RmOperand source,
                   Register wanted) {
    Register target = result_register(selector, type, wanted);
    if (ir_is_integer(type))
        extend_into(selector, target, type, in_memory, source);
    else
        add_inst(selector, ir_is_vector(type) ? FORM_MOVUPS : FORM_MOVS, ir_type_size(type), target,
                 source);
    return target;
}

void store_register(Selector *selector, RmOperand target, uint32_t size, Register source) {
    bool is_float = is_float_register(selector, source);
    add_inst(selector,
             !is_float             ? FORM_MOV_TO
             : size >= VECTOR_SIZE ? FORM_MOVUPS_TO
                                   : FORM_MOVS_TO,
             size, source, target);
}

void store_value(Selector *selector, RmOperand target, IrType in_memory, IrValue value) {
    uint32_t size = ir_type_size(in_memory);
    if (in_memory == IR_F80) {
        push_long_double(selector, value);
        add_inst(selector, FORM_FSTP_80, 0, NO_REGISTER, target);
        return;
    }
    value = low_bytes_of(selector, value, size);
    if (deferred(selector, value, IR_BITCAST) && size >= 4)
        value = inst_of(selector, value)->a;
    const IrInst *inst = inst_of(selector, value);
    bool wants_register = selector->x64->layout.small && size >= 4 && ir_is_integer(inst->type) &&
                          inst->op == IR_CONSTANT && !inst->bits; /* xor and mov are shorter */
    if (inst->op == IR_CONSTANT && !wants_register && (size <= 4 || fits_int32(inst->bits)))
        add_with_immediate(selector, FORM_MOV_IMM, size, target, inst->bits);
    else if (LIKELY(inst->op != IR_INTRINSIC && inst->op != IR_VPART) ||
             !store_extracted(selector, target, size, value))
        store_register(selector, target, size, use_value(selector, value));
}

static bool is_old_value(const Selector *selector, IrValue value, const IrInst *store) {
    uint32_t size = ir_type_size(store->detail);
    const IrInst *load = foldable_load(selector, low_bytes_of(selector, value, size), size);
    return load && load->offset == store->offset && same_address(selector, load->a, store->a);
}

/* Load, change and store back, as one instruction. */
static bool select_update(Selector *selector, const IrInst *store) {
    static const uint8_t forms[IR_OP_COUNT] = {[IR_ADD] = FORM_ADD,
                                               [IR_SUB] = FORM_SUB,
                                               [IR_AND] = FORM_AND,
                                               [IR_OR] = FORM_OR,
                                               [IR_XOR] = FORM_XOR};
    uint32_t size = ir_type_size(store->detail);
    IrValue value = low_bytes_of(selector, store->b, size);
    IrInst change = *inst_of(selector, value);
    if (!forms[change.op] || !selector->values[value].is_deferred || !ir_is_integer(change.type) ||
        (store->flags & IR_VOLATILE))
        return false;
    if (change.op != IR_SUB && is_old_value(selector, change.b, store))
        SWAP(change.a, change.b);
    if (!is_old_value(selector, change.a, store))
        return false;
    RmOperand target = memory_at(selector, store->a, store->offset);
    if (is_immediate(selector, change.b))
        add_with_immediate(selector, forms[change.op] + IMMEDIATE_ROW, size, target,
                           inst_of(selector, change.b)->bits);
    else
        add_inst(selector, forms[change.op] + MIRROR_ROW, size,
                 use_value(selector, low_bytes_of(selector, change.b, size)), target);
    return true;
}

void select_store(Selector *selector, IrInst store) {
    if (!select_update(selector, &store))
        store_value(selector, memory_at(selector, store.a, store.offset), store.detail, store.b);
}

/* ---- Blocks ---- */

/* The largest piece that fits. Pieces do not overlap, so later loads can be forwarded from them. */
static uint32_t piece_size(const Selector *selector, uint64_t remaining) {
    uint32_t largest = has_option(selector->x64, CODE_NO_SSE) ? EIGHTBYTE : VECTOR_SIZE;
    return remaining >= largest ? largest : 1U << (63 - __builtin_clzll(remaining));
}

static void run_string_instruction(Selector *selector, FormId form, RmOperand target, uint64_t size,
                                   Register other) {
    RegisterSet registers = REGISTER_BIT(RDI) | REGISTER_BIT(RCX) | REGISTER_BIT(other);
    add_inst(selector, FORM_LEA, 8, RDI, target);
    load_integer(selector, RCX, IR_I64, (int64_t)size);
    add_bare(selector, form);
    constrain(selector, registers, registers);
}

void copy_bytes(Selector *selector, RmOperand target, RmOperand source, uint64_t size) {
    static const uint8_t types[] = {
        [1] = IR_U8, [2] = IR_U16, [4] = IR_I32, [8] = IR_I64, [VECTOR_SIZE] = IR_V128};
    if (size > LARGEST_UNROLLED_BLOCK) {
        add_inst(selector, FORM_LEA, 8, RSI, source);
        run_string_instruction(selector, FORM_REP_MOVSB, target, size, RSI);
        return;
    }
    for (uint32_t done = 0, piece; done < size; done += piece) {
        piece = piece_size(selector, size - done);
        Register held = load_from(selector, piece < 4 ? IR_I32 : types[piece], types[piece],
                                  displaced(source, done), NO_REGISTER);
        store_register(selector, displaced(target, done), piece, held);
    }
}

void zero_bytes(Selector *selector, RmOperand target, uint64_t size) {
    if (size > LARGEST_UNROLLED_BLOCK) {
        load_integer(selector, RAX, IR_I32, 0);
        run_string_instruction(selector, FORM_REP_STOSB, target, size, RAX);
        return;
    }
    bool uses_vector = size && piece_size(selector, size) == VECTOR_SIZE;
    Register zeros = uses_vector ? new_register(selector, IR_V128) : NO_REGISTER;
    if (zeros)
        add_inst(selector, FORM_ZERO, 4, zeros, (RmOperand){0});
    for (uint32_t done = 0, piece; done < size; done += piece) {
        piece = piece_size(selector, size - done);
        if (piece == VECTOR_SIZE)
            store_register(selector, displaced(target, done), piece, zeros);
        else
            add_with_immediate(selector, FORM_MOV_IMM, piece, displaced(target, done), 0);
    }
}

/* ---- Atomics ---- */

Register select_atomic(Selector *selector, IrInst inst) {
    uint32_t size = ir_type_size(inst.detail);
    RmOperand rm = memory_at(selector, inst.a, 0);
    Register old;
    if (inst.op == IR_ATOMIC_CAS) {
        Register desired = use_value(selector, inst.c);
        move_value(selector, RAX, inst.b);
        add_inst(selector, FORM_CMPXCHG, size, desired, rm);
        constrain(selector, REGISTER_BIT(RAX), REGISTER_BIT(RAX));
        old = RAX;
    } else {
        old = take_value(selector, inst.b, NO_REGISTER);
        add_inst(selector, inst.op == IR_ATOMIC_ADD ? FORM_XADD : FORM_XCHG, size, old, rm);
    }
    return load_from(selector, inst.type, inst.detail, in_register(old), NO_REGISTER);
}
