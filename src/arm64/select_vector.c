/* Vectors of 16 bytes, in Advanced SIMD (NEON). What takes more than a few instructions is first
 * rewritten in the IR, where the vectorizer can see its cost.
 */
#include "arm64/select.h"

/* ---- Rewriting ---- */

static IrValue multiply_by_lanes(IrBuilder *builder, IrInst inst) {
    IrValue products[2];
    for (uint32_t i = 0; i < 2; i++) {
        IrValue first = ir_extract(builder, IR_I64, inst.a, i);
        products[i] = ir_binary(builder, IR_MUL, first, ir_extract(builder, IR_I64, inst.b, i));
    }
    return ir_vector_of(builder, inst.type, IR_I64, products);
}

static IrValue choose_by(IrBuilder *builder, IrInst inst, IrCondition condition) {
    if (!ir_is_float(inst.detail) && inst.detail != IR_I64)
        return IR_NONE;
    IrValue mask = ir_vector_compare(builder, condition, inst.detail, inst.a, inst.b);
    return ir_vector_select(builder, inst.detail, mask, inst.a, inst.b);
}

static bool converts_directly(IrType to, IrType from) {
    return ir_is_float(to) != ir_is_float(from) ? ir_type_size(to) == ir_type_size(from)
           : ir_is_float(to)                    ? to != from
                                                : ir_type_size(to) > ir_type_size(from);
}

IrValue arm64_expand_vector_operation(IrBuilder *builder, IrInst inst) {
    switch (inst.op) {
    case IR_VMUL: return inst.detail == IR_I64 ? multiply_by_lanes(builder, inst) : IR_NONE;
    case IR_VMIN: return choose_by(builder, inst, IR_LT);
    case IR_VMAX: return choose_by(builder, inst, IR_GT);
    case IR_VMIN_UNSIGNED: return choose_by(builder, inst, IR_ULT);
    case IR_VMAX_UNSIGNED: return choose_by(builder, inst, IR_UGT);
    case IR_VCONVERT:
    case IR_VCONVERT_UNSIGNED:
        return converts_directly(inst.detail, inst.offset) ? IR_NONE
                                                           : backend_vector_by_lanes(builder, inst);
    case IR_VSHUFFLE:
        return ir_vector_bytes(builder->function, inst.c)
                   ? IR_NONE
                   : backend_shuffle_in_memory(builder, inst);
    default: return IR_NONE;
    }
}

static uint32_t preferred_size(const IrFunction *function) {
    (void)function;
    return QUADWORD;
}

static bool has_masked_access(const IrFunction *function, uint32_t lane_size) {
    (void)function, (void)lane_size;
    return false;
}

const IrVectorMachine arm64_vector_machine = {preferred_size, arm64_expand_vector_operation,
                                              has_masked_access, NULL};

/* ---- Selection. Each function gives the last instruction, and has added those before it. ---- */

static Register step(Selector *selector, FormId form, uint32_t lane, Register n, Register m) {
    return arm64_produce(selector, IR_V128, NO_REGISTER, operation(form, lane, n, m));
}

/* For an instruction that changes its first register, which must start as `old`. */
static Register update(Selector *selector, Register old, MachineInst inst) {
    return arm64_produce(selector, IR_V128,
                         arm64_copy(selector, arm64_new_register(selector, IR_V128), old), inst);
}

static MachineInst constant(Selector *selector, const uint8_t *bytes) {
    ObjCode *code = &selector->arm64->assembler.code;
    ObjPoolItem item = {.size = QUADWORD};
    memcpy(item.bits, bytes, QUADWORD);
    if (!item.bits[0] && !item.bits[1])
        return operation(FORM_VZERO, QUADWORD, ZR, ZR);
    VECTOR_PUSH(NULL, code->pool, item);
    return (MachineInst){.form = FORM_LOAD_POOL,
                         .flags = IN_POOL,
                         .width = QUADWORD,
                         .mode = MODE_PAGE,
                         .reference = code->pool.count - 1};
}

static MachineInst shift(Selector *selector, const IrInst *inst, uint32_t lane, Register a) {
    if (is_number(selector, inst->b)) {
        int64_t count = number_in(selector, inst->b) & (8 * lane - 1);
        return with_immediate(inst->op == IR_VSHL || !count ? FORM_VSHL
                              : inst->op == IR_VSHR         ? FORM_VUSHR
                                                            : FORM_VSSHR,
                              lane, a, count);
    }
    Register counts = arm64_use(selector, inst->b);
    if (!ir_is_vector(ir_of(selector, inst->b)->type))
        counts = step(selector, FORM_VDUP, 1, counts, ZR); /* only a lane's low byte counts */
    if (inst->op != IR_VSHL)
        counts = step(selector, FORM_VNEG, 1, counts, ZR);
    return operation(inst->op == IR_VSAR ? FORM_VSSHL : FORM_VUSHL, lane, a, counts);
}

/* For floats, a condition that a NaN meets is the opposite of one that it does not. */
static MachineInst compare(Selector *selector, IrCondition condition, IrType lane, Register a,
                           Register b) {
    static const struct {
        uint8_t on_integers, on_floats;
        bool swaps;
    } rows[IR_CONDITION_COUNT] = {
        [IR_EQ] = {FORM_VCMEQ, FORM_VFCMEQ, false},  [IR_NE] = {FORM_VCMEQ, FORM_VFCMEQ, false},
        [IR_GT] = {FORM_VCMGT, FORM_VFCMGT, false},  [IR_LT] = {FORM_VCMGT, FORM_VFCMGT, true},
        [IR_GE] = {FORM_VCMGE, FORM_VFCMGE, false},  [IR_LE] = {FORM_VCMGE, FORM_VFCMGE, true},
        [IR_UGT] = {FORM_VCMHI, FORM_VFCMGE, false}, [IR_ULT] = {FORM_VCMHI, FORM_VFCMGE, true},
        [IR_UGE] = {FORM_VCMHS, FORM_VFCMGT, false}, [IR_ULE] = {FORM_VCMHS, FORM_VFCMGT, true}};
    bool is_unordered = ir_is_float(lane) && ir_is_unsigned_condition(condition);
    if (rows[condition].swaps != is_unordered)
        SWAP(a, b);
    FormId form = ir_is_float(lane) ? rows[condition].on_floats : rows[condition].on_integers;
    if (!is_unordered && condition != IR_NE)
        return operation(form, ir_type_size(lane), a, b);
    return operation(FORM_VNOT, 1, step(selector, form, ir_type_size(lane), a, b), ZR);
}

static MachineInst convert(Selector *selector, const IrInst *inst, uint32_t lane, Register a) {
    bool is_signed = inst->op == IR_VCONVERT;
    if (ir_is_float(inst->detail) && ir_is_float(inst->offset))
        return operation(lane == WORD ? FORM_VFCVTL : FORM_VFCVTN, 4, a, ZR);
    if (ir_is_float(inst->detail) || ir_is_float(inst->offset))
        return operation((is_signed ? FORM_VSCVTF : FORM_VUCVTF) + ir_is_float(inst->offset), lane,
                         a, ZR);
    FormId form = is_signed ? FORM_VSSHLL : FORM_VUSHLL;
    for (uint32_t size = ir_type_size(inst->offset); 2 * size < lane; size *= 2)
        a = step(selector, form, size, a, ZR);
    return operation(form, lane / 2, a, ZR);
}

/* Which lane of a and then b one of the six permutations puts in lane `i`. */
static uint32_t permuted(FormId form, uint32_t i, uint32_t count) {
    uint32_t is_second = (form - FORM_VZIP1) % 2;
    if (form <= FORM_VZIP2)
        return i / 2 + is_second * count / 2 + i % 2 * count;
    return form <= FORM_VUZP2 ? 2 * i + is_second : i - i % 2 + is_second + i % 2 * count;
}

/* tbl gives 0 for an index that is out of range. */
static MachineInst look_up(Selector *selector, Register table, const uint8_t *indexes,
                           uint32_t lane, uint32_t first) {
    uint8_t bytes[QUADWORD];
    for (uint32_t i = 0; i < QUADWORD; i++)
        bytes[i] = indexes[i / lane] * lane + i % lane - first;
    return operation(FORM_VTBL, 1, table,
                     arm64_produce(selector, IR_V128, NO_REGISTER, constant(selector, bytes)));
}

static MachineInst shuffle(Selector *selector, const IrInst *inst, uint32_t lane, Register a,
                           Register b) {
    uint32_t count = QUADWORD / lane, mask = (a == b ? count : 2 * count) - 1, all = mask, any = 0;
    uint8_t indexes[QUADWORD] = {0};
    bool is_run = true;
    for (uint32_t i = 0; i < count; i++) {
        indexes[i] = ir_vector_bytes(selector->function, inst->c)[(size_t)i * lane] & mask;
        all &= indexes[i];
        any |= indexes[i];
        is_run &= indexes[i] == ((indexes[0] + i) & mask);
    }
    Register first = indexes[0] < count ? a : b, second = indexes[0] < count ? b : a;
    if (all == any)
        return with_immediate(FORM_VDUP_LANE, lane, first, indexes[0] % count);
    if (is_run) {
        MachineInst run = operation(FORM_VEXT, 1, first, second);
        run.immediate = (int32_t)(indexes[0] % count * lane);
        return run;
    }
    for (FormId form = FORM_VZIP1; form <= FORM_VTRN2; form++) {
        uint32_t i = 0;
        while (i < count && indexes[i] == (permuted(form, i, count) & mask))
            i++;
        if (i == count)
            return operation(form, lane, a, b);
    }
    if (!((all ^ any) & count))
        return look_up(selector, first, indexes, lane, indexes[0] < count ? 0 : QUADWORD);
    a = arm64_produce(selector, IR_V128, NO_REGISTER, look_up(selector, a, indexes, lane, 0));
    b = arm64_produce(selector, IR_V128, NO_REGISTER,
                      look_up(selector, b, indexes, lane, QUADWORD));
    return operation(FORM_VORR, 1, a, b);
}

/* Multiplies 16-bit lanes into 32 bits, and then joins the two halves with `form`. */
static MachineInst whole_products(Selector *selector, FormId multiply, FormId form, uint32_t lane,
                                  Register a, Register b) {
    Register low = step(selector, multiply, 2, a, b);
    return operation(form, lane, low, step(selector, multiply + 1, 2, a, b));
}

static MachineInst on_two(Selector *selector, const IrInst *inst, uint32_t lane, Register a) {
    static const uint8_t forms[IR_OP_COUNT][2] = {[IR_VADD] = {FORM_VADD, FORM_VFADD},
                                                  [IR_VSUB] = {FORM_VSUB, FORM_VFSUB},
                                                  [IR_VMUL] = {FORM_VMUL, FORM_VFMUL},
                                                  [IR_VDIV] = {0, FORM_VFDIV},
                                                  [IR_VAND] = {FORM_VAND, FORM_VAND},
                                                  [IR_VOR] = {FORM_VORR, FORM_VORR},
                                                  [IR_VXOR] = {FORM_VEOR, FORM_VEOR},
                                                  [IR_VAVERAGE] = {FORM_VURHADD},
                                                  [IR_VMIN] = {FORM_VSMIN},
                                                  [IR_VMAX] = {FORM_VSMAX},
                                                  [IR_VMIN_UNSIGNED] = {FORM_VUMIN},
                                                  [IR_VMAX_UNSIGNED] = {FORM_VUMAX},
                                                  [IR_VADD_SATURATE] = {FORM_VSQADD},
                                                  [IR_VSUB_SATURATE] = {FORM_VSQSUB},
                                                  [IR_VADD_SATURATE_UNSIGNED] = {FORM_VUQADD},
                                                  [IR_VSUB_SATURATE_UNSIGNED] = {FORM_VUQSUB},
                                                  [IR_VNARROW] = {FORM_VUZP1}};
    Register b = inst->b == inst->a ? a : arm64_use(selector, inst->b);
    switch (inst->op) {
    case IR_VAND_NOT: return operation(FORM_VBIC, 1, b, a);
    case IR_VCOMPARE: return compare(selector, inst->offset, inst->detail, a, b);
    case IR_VSHUFFLE: return shuffle(selector, inst, lane, a, b);
    case IR_VMUL_HIGH: return whole_products(selector, FORM_VSMULL, FORM_VUZP2, 2, a, b);
    case IR_VMUL_HIGH_UNSIGNED: return whole_products(selector, FORM_VUMULL, FORM_VUZP2, 2, a, b);
    case IR_VDOT: return whole_products(selector, FORM_VSMULL, FORM_VADDP, 4, a, b);
    case IR_VMUL_HALVES:
    case IR_VMUL_HALVES_UNSIGNED:
        a = step(selector, FORM_VXTN, 4, a, ZR);
        return operation(inst->op == IR_VMUL_HALVES ? FORM_VSMULL : FORM_VUMULL, 4, a,
                         step(selector, FORM_VXTN, 4, b, ZR));
    case IR_VSUM_DIFFERENCES:
        a = step(selector, FORM_VUADDLP, 1, step(selector, FORM_VUABD, 1, a, b), ZR);
        return operation(FORM_VUADDLP, 4, step(selector, FORM_VUADDLP, 2, a, ZR), ZR);
    default: return operation(forms[inst->op][ir_is_float(inst->detail)], lane, a, b);
    }
}

static MachineInst last_step(Selector *selector, const IrInst *inst, uint32_t lane, Register a) {
    bool is_float = ir_is_float(inst->detail);
    switch (inst->op) {
    case IR_VABS: return operation(FORM_VABS, lane, a, ZR);
    case IR_VSQRT: return operation(FORM_VFSQRT, lane, a, ZR);
    case IR_VSPLAT: return operation(is_float ? FORM_VDUP_LANE : FORM_VDUP, lane, a, ZR);
    case IR_VWIDEN:
        return operation(ir_is_integer(ir_of(selector, inst->a)->type) ? FORM_FMOV_IN : FORM_FMOV,
                         width_of(selector, inst->a), a, ZR);
    case IR_VEXTRACT:
        return with_immediate(is_float ? FORM_VEXTRACT_FLOAT : FORM_VUMOV + (lane == WORD), lane, a,
                              inst->offset);
    case IR_VSHL:
    case IR_VSHR:
    case IR_VSAR: return shift(selector, inst, lane, a);
    case IR_VCONVERT:
    case IR_VCONVERT_UNSIGNED: return convert(selector, inst, lane, a);
    default: return on_two(selector, inst, lane, a);
    }
}

Register arm64_compute_vector(Selector *selector, IrInst inst, Register wanted) {
    if (inst.op == IR_VECTOR_CONSTANT)
        return arm64_produce(selector, inst.type, wanted, constant(selector, inst.bytes));
    uint32_t lane = ir_type_size(inst.detail) ?: 1;
    Register a = arm64_use(selector, inst.a), result;
    if (inst.op == IR_VINSERT) {
        result = update(selector, a,
                        with_immediate(FORM_VINS + ir_is_float(inst.detail), lane,
                                       arm64_use(selector, inst.b), inst.offset));
    } else if (inst.op == IR_VSELECT) {
        Register b = arm64_use(selector, inst.b);
        result = update(selector, a, operation(FORM_VBSL, 1, b, arm64_use(selector, inst.c)));
    } else if (inst.op == IR_VPACK || inst.op == IR_VPACK_UNSIGNED) {
        FormId form = inst.op == IR_VPACK ? FORM_VSQXTN : FORM_VSQXTUN;
        Register b = arm64_use(selector, inst.b);
        result = arm64_produce(selector, IR_V128, step(selector, form, lane, a, ZR),
                               operation(form + 1, lane, b, ZR));
    } else {
        return arm64_produce(selector, inst.type, wanted, last_step(selector, &inst, lane, a));
    }
    return arm64_copy(selector, wanted ?: result, result);
}
