/* Arithmetic on vectors of 16 bytes, by the instructions of target/arm64/instructions.h. Each
 * function gives the last instruction, and has added those before it.
 *
 * One instruction often covers an operation with those that make its operands: a product and a sum,
 * or a sum of two vectors that are widened first.
 */
#include "arm64/select.h"

static Register step(Selector *selector, NeonRowId row, uint32_t lane, Register n, Register m) {
    return arm64_step(selector, on_lanes(row, lane, n, m));
}

/* The subtree, if it is this operation on the same lanes as its user. */
static const IrInst *alike(const Selector *selector, IrValue value, IrOp op, const IrInst *user) {
    const IrInst *inst = subtree(selector, value, op);
    return inst && inst->detail == user->detail ? inst : NULL;
}

/* ---- Widening ---- */

/* Half of a vector, with each lane extended to twice its size. */
typedef struct Widening {
    IrValue source; /* IR_NONE if the value is no such thing */
    NeonWidth half;
    bool is_unsigned;
} Widening;

static Widening half_of(const Selector *selector, IrValue source, bool is_unsigned) {
    IrValue whole = arm64_high_half_of(selector, source);
    return (Widening){whole ?: source, whole ? NEON_128 : NEON_64, is_unsigned};
}

/* The vectorizer also widens by pairing lanes with zeros. */
static Widening pairing_in(const Selector *selector, const IrInst *shuffle) {
    const uint8_t *indexes = ir_vector_bytes(selector->function, shuffle->c);
    uint32_t count = ir_lane_count(IR_V128, shuffle->detail), start = indexes[0] & count / 2;
    bool pairs = count > 2 && is_filled_with(selector, shuffle->b, 0);
    for (uint32_t i = 0; i < count; i++)
        pairs &= ir_get_lane(indexes, shuffle->detail, i) == start + i / 2 + i % 2 * count;
    return (Widening){pairs ? shuffle->a : IR_NONE, start ? NEON_128 : NEON_64, true};
}

static Widening widening_in(const Selector *selector, IrValue value, IrType lane) {
    const IrInst *inst = ir_of(selector, value);
    if (!selector->values[value].is_deferred || ir_is_float(lane))
        return (Widening){0};
    if (inst->op == IR_VSHUFFLE && 2 * ir_type_size(inst->detail) == ir_type_size(lane))
        return pairing_in(selector, inst);
    bool converts = inst->op == IR_VCONVERT || inst->op == IR_VCONVERT_UNSIGNED;
    return converts && inst->detail == lane && !ir_is_float(inst->offset)
               ? half_of(selector, inst->a, inst->op != IR_VCONVERT)
               : (Widening){0};
}

/* `row` is the signed one, which the unsigned one follows, `distance` rows on. */
static MachineInst long_form(Selector *selector, NeonRowId row, uint32_t distance, IrType lane,
                             Widening how, IrValue a, IrValue b) {
    MachineInst inst =
        arm64_neon(NEON_CODE(row + how.is_unsigned * distance, how.half, ir_type_size(lane) / 2),
                   arm64_use(selector, a), ZR);
    inst.registers[2] = b ? arm64_use(selector, b) : ZR;
    return inst;
}

static bool are_widened(const Selector *selector, const IrInst *inst, Widening *a, Widening *b) {
    *a = widening_in(selector, inst->a, inst->detail);
    *b = widening_in(selector, inst->b, inst->detail);
    return a->source && b->source && a->half == b->half && a->is_unsigned == b->is_unsigned;
}

static MachineInst shuffle(Selector *selector, const IrInst *inst) {
    Widening wide = pairing_in(selector, inst);
    return wide.source ? long_form(selector, NEON_SSHLL, 1,
                                   ir_integer_of_size(2 * (uint64_t)ir_type_size(inst->detail)),
                                   wide, wide.source, IR_NONE)
                       : arm64_shuffle(selector, inst);
}

/* ---- Sums and products ---- */

/* `rows` are for integers, widened integers and floats. */
static MachineInst product(Selector *selector, const IrInst *inst, const uint16_t rows[3]) {
    Widening a, b;
    if (are_widened(selector, inst, &a, &b))
        return long_form(selector, rows[1], NEON_UMULL - NEON_SMULL, inst->detail, a, a.source,
                         b.source);
    bool swaps = subtree(selector, inst->a, IR_VSPLAT);
    return arm64_on_values(selector, rows[ir_is_float(inst->detail) ? 2 : 0],
                           ir_type_size(inst->detail), swaps ? inst->b : inst->a,
                           swaps ? inst->a : inst->b);
}

static const IrInst *right_shift(const Selector *selector, IrValue value, const IrInst *user) {
    const IrInst *shift =
        alike(selector, value, IR_VSHR, user) ?: alike(selector, value, IR_VSAR, user);
    return shift && is_number(selector, shift->b) && number_in(selector, shift->b) > 0 &&
                   number_in(selector, shift->b) < 8 * ir_type_size(user->detail)
               ? shift
               : NULL;
}

/* Whether one instruction can both compute `term` and add it to `sum`, or take it away. */
static bool accumulates(Selector *selector, const IrInst *inst, IrValue sum, IrValue term,
                        MachineInst *made) {
    static const uint16_t rows[2][3] = {{NEON_MLS, NEON_SMLSL, NEON_FMLS},
                                        {NEON_MLA, NEON_SMLAL, NEON_FMLA}};
    bool adds = inst->op == IR_VADD;
    bool may_fuse = !ir_is_float(inst->detail) || arm64_may_contract(selector);
    const IrInst *factors = may_fuse ? alike(selector, term, IR_VMUL, inst) : NULL;
    const IrInst *shift = adds ? right_shift(selector, term, inst) : NULL;
    Widening wide = widening_in(selector, term, inst->detail);
    if (wide.source) {
        *made = long_form(selector, adds ? NEON_SADDW : NEON_SSUBW, 1, inst->detail, wide, sum,
                          wide.source);
        return true;
    }
    if (!factors && !shift)
        return false;
    Register old = arm64_use(selector, sum);
    *made = updating(old, factors ? product(selector, factors, rows[adds])
                                  : arm64_on_values(selector,
                                                    shift->op == IR_VSAR ? NEON_SSRA : NEON_USRA,
                                                    ir_type_size(inst->detail), shift->a, IR_NONE));
    if (shift)
        made->immediate = (int32_t)number_in(selector, shift->b);
    return true;
}

static MachineInst sum(Selector *selector, const IrInst *inst, uint32_t lane) {
    bool adds = inst->op == IR_VADD;
    Widening a, b;
    MachineInst made;
    if (are_widened(selector, inst, &a, &b))
        return long_form(selector, adds ? NEON_SADDL : NEON_SSUBL, 1, inst->detail, a, a.source,
                         b.source);
    if (!adds && !ir_is_float(inst->detail) && is_filled_with(selector, inst->a, 0))
        return arm64_on_values(selector, NEON_NEG, lane, inst->b, IR_NONE);
    if (accumulates(selector, inst, inst->a, inst->b, &made) ||
        (adds && accumulates(selector, inst, inst->b, inst->a, &made)))
        return made;
    return arm64_on_values(selector, (ir_is_float(inst->detail) ? NEON_FADD : NEON_ADD) + !adds,
                           lane, inst->a, inst->b);
}

/* Multiplies 16-bit lanes into 32 bits, and then joins the two halves with `row`. */
static MachineInst whole_products(Selector *selector, NeonRowId multiply, NeonRowId row,
                                  uint32_t lane, Register a, Register b) {
    Register low = arm64_step(selector, arm64_neon(NEON_CODE(multiply, NEON_64, 2), a, b));
    return on_lanes(row, lane, low, step(selector, multiply, 2, a, b));
}

static MachineInst sum_differences(Selector *selector, const IrInst *inst) {
    Register sums =
        is_filled_with(selector, inst->b, 0)
            ? arm64_use(selector, inst->a)
            : arm64_step(selector, arm64_on_values(selector, NEON_UABD, 1, inst->a, inst->b));
    sums = step(selector, NEON_UADDLP, 2, step(selector, NEON_UADDLP, 1, sums, ZR), ZR);
    return on_lanes(NEON_UADDLP, 4, sums, ZR);
}

static Register narrowed(Selector *selector, NeonRowId row, uint32_t lane, Register a) {
    return arm64_step(selector, arm64_neon(NEON_CODE(row, NEON_64, lane), a, ZR));
}

/* ---- Shifts, comparisons and conversions ---- */

static MachineInst shift(Selector *selector, const IrInst *inst, uint32_t lane) {
    if (is_number(selector, inst->b)) {
        int64_t count = number_in(selector, inst->b) & (8 * lane - 1);
        NeonRowId row = inst->op == IR_VSHL || !count ? NEON_SHL
                        : inst->op == IR_VSHR         ? NEON_USHR
                                                      : NEON_SSHR;
        Widening wide = widening_in(selector, inst->a, inst->detail);
        MachineInst made =
            row == NEON_SHL && wide.source && count < 4 * lane
                ? long_form(selector, NEON_SSHLL, 1, inst->detail, wide, wide.source, IR_NONE)
                : arm64_on_values(selector, row, lane, inst->a, IR_NONE);
        made.immediate = (int32_t)count;
        return made;
    }
    Register a = arm64_use(selector, inst->a), counts = arm64_use(selector, inst->b);
    if (!ir_is_vector(ir_of(selector, inst->b)->type))
        counts = step(selector, NEON_DUP, 1, counts, ZR); /* only a lane's low byte counts */
    if (inst->op != IR_VSHL)
        counts = step(selector, NEON_NEG, 1, counts, ZR);
    return on_lanes(inst->op == IR_VSAR ? NEON_SSHL : NEON_USHL, lane, a, counts);
}

/* For floats, a condition that a NaN meets is the opposite of one that it does not. */
static MachineInst compare(Selector *selector, const IrInst *inst, uint32_t lane) {
    static const struct {
        uint16_t on_integers, on_floats, with_zero;
        bool swaps;
    } rows[IR_CONDITION_COUNT] = {[IR_EQ] = {NEON_CMEQ, NEON_FCMEQ, NEON_CMEQzero, false},
                                  [IR_NE] = {NEON_CMEQ, NEON_FCMEQ, NEON_CMEQzero, false},
                                  [IR_GT] = {NEON_CMGT, NEON_FCMGT, NEON_CMGTzero, false},
                                  [IR_LT] = {NEON_CMGT, NEON_FCMGT, NEON_CMLTzero, true},
                                  [IR_GE] = {NEON_CMGE, NEON_FCMGE, NEON_CMGEzero, false},
                                  [IR_LE] = {NEON_CMGE, NEON_FCMGE, NEON_CMLEzero, true},
                                  [IR_UGT] = {NEON_CMHI, NEON_FCMGE, 0, false},
                                  [IR_ULT] = {NEON_CMHI, NEON_FCMGE, 0, true},
                                  [IR_UGE] = {NEON_CMHS, NEON_FCMGT, 0, false},
                                  [IR_ULE] = {NEON_CMHS, NEON_FCMGT, 0, true}};
    IrCondition condition = inst->offset;
    bool is_float = ir_is_float(inst->detail);
    bool is_unordered = is_float && ir_is_unsigned_condition(condition);
    bool swaps = rows[condition].swaps != is_unordered;
    MachineInst made =
        !is_float && rows[condition].with_zero && is_filled_with(selector, inst->b, 0)
            ? arm64_on_values(selector, rows[condition].with_zero, lane, inst->a, IR_NONE)
            : arm64_on_values(selector,
                              is_float ? rows[condition].on_floats : rows[condition].on_integers,
                              lane, swaps ? inst->b : inst->a, swaps ? inst->a : inst->b);
    return is_unordered || condition == IR_NE
               ? on_lanes(NEON_NOT, 1, arm64_step(selector, made), ZR)
               : made;
}

static MachineInst convert(Selector *selector, const IrInst *inst, uint32_t lane) {
    bool is_unsigned = inst->op == IR_VCONVERT_UNSIGNED, is_float = ir_is_float(inst->detail);
    if (is_float != ir_is_float(inst->offset))
        return arm64_on_values(selector, (is_float ? NEON_SCVTF : NEON_FCVTZS) + is_unsigned, lane,
                               inst->a, IR_NONE);
    if (inst->detail == IR_F32)
        return arm64_neon(NEON_CODE(NEON_FCVTN, NEON_64, WORD), arm64_use(selector, inst->a), ZR);
    Widening half = half_of(selector, inst->a, is_unsigned);
    return long_form(selector, is_float ? NEON_FCVTL : NEON_SSHLL, !is_float, inst->detail, half,
                     half.source, IR_NONE);
}

/* ---- Any operation ---- */

static MachineInst on_two(Selector *selector, const IrInst *inst, uint32_t lane) {
    static const uint16_t rows[IR_OP_COUNT] = {[IR_VDIV] = NEON_FDIV,
                                               [IR_VAND] = NEON_AND,
                                               [IR_VOR] = NEON_ORR,
                                               [IR_VXOR] = NEON_EOR,
                                               [IR_VAVERAGE] = NEON_URHADD,
                                               [IR_VMIN] = NEON_SMIN,
                                               [IR_VMAX] = NEON_SMAX,
                                               [IR_VMIN_UNSIGNED] = NEON_UMIN,
                                               [IR_VMAX_UNSIGNED] = NEON_UMAX,
                                               [IR_VADD_SATURATE] = NEON_SQADD,
                                               [IR_VSUB_SATURATE] = NEON_SQSUB,
                                               [IR_VADD_SATURATE_UNSIGNED] = NEON_UQADD,
                                               [IR_VSUB_SATURATE_UNSIGNED] = NEON_UQSUB,
                                               [IR_VNARROW] = NEON_UZP1,
                                               [IR_VPACK] = NEON_SQXTN,
                                               [IR_VPACK_UNSIGNED] = NEON_SQXTUN,
                                               [IR_VMUL_HIGH] = NEON_SMULL,
                                               [IR_VMUL_HIGH_UNSIGNED] = NEON_UMULL,
                                               [IR_VMUL_HALVES] = NEON_SMULL,
                                               [IR_VMUL_HALVES_UNSIGNED] = NEON_UMULL};
    NeonRowId row = rows[inst->op];
    Register a = arm64_use(selector, inst->a);
    Register b = inst->b == inst->a ? a : arm64_use(selector, inst->b);
    switch (inst->op) {
    case IR_VAND_NOT: return on_lanes(NEON_BIC, 1, b, a);
    case IR_VSELECT: return updating(a, on_lanes(NEON_BSL, 1, b, arm64_use(selector, inst->c)));
    case IR_VPACK:
    case IR_VPACK_UNSIGNED:
        return updating(narrowed(selector, row, 2 * lane, a), on_lanes(row, 2 * lane, b, ZR));
    case IR_VMUL_HIGH:
    case IR_VMUL_HIGH_UNSIGNED: return whole_products(selector, row, NEON_UZP2, 2, a, b);
    case IR_VDOT: return whole_products(selector, NEON_SMULL, NEON_ADDP, 4, a, b);
    case IR_VMUL_HALVES:
    case IR_VMUL_HALVES_UNSIGNED:
        a = narrowed(selector, NEON_XTN, WORD, a);
        return arm64_neon(NEON_CODE(row, NEON_64, 4), a, narrowed(selector, NEON_XTN, WORD, b));
    default: return on_lanes(row, lane, a, b);
    }
}

static MachineInst either(Selector *selector, const IrInst *inst) {
    for (int side = 0; side < 2; side++) {
        const IrInst *flip = subtree(selector, inst->operands[side], IR_VXOR);
        if (flip && is_filled_with(selector, flip->b, UINT64_MAX))
            return arm64_on_values(selector, NEON_ORN, 1, inst->operands[!side], flip->a);
    }
    return on_two(selector, inst, 1);
}

static MachineInst last_step(Selector *selector, const IrInst *inst) {
    static const uint16_t products[] = {NEON_MUL, NEON_SMULL, NEON_FMUL};
    uint32_t lane = ir_type_size(inst->detail) ?: 1;
    switch (inst->op) {
    case IR_VECTOR_CONSTANT: return arm64_vector_constant(selector, inst->bytes);
    case IR_VSHUFFLE: return shuffle(selector, inst);
    case IR_VSUM_DIFFERENCES: return sum_differences(selector, inst);
    case IR_VSPLAT: return arm64_splat(selector, inst);
    case IR_VINSERT: return arm64_insertion(selector, inst);
    case IR_VADD:
    case IR_VSUB: return sum(selector, inst, lane);
    case IR_VMUL: return product(selector, inst, products);
    case IR_VABS: return arm64_on_values(selector, NEON_ABS, lane, inst->a, IR_NONE);
    case IR_VSQRT: return arm64_on_values(selector, NEON_FSQRT, lane, inst->a, IR_NONE);
    case IR_VOR: return either(selector, inst);
    case IR_VXOR:
        return is_filled_with(selector, inst->b, UINT64_MAX)
                   ? arm64_on_values(selector, NEON_NOT, 1, inst->a, IR_NONE)
                   : on_two(selector, inst, lane);
    case IR_VSHL:
    case IR_VSHR:
    case IR_VSAR: return shift(selector, inst, lane);
    case IR_VCOMPARE: return compare(selector, inst, lane);
    case IR_VCONVERT:
    case IR_VCONVERT_UNSIGNED: return convert(selector, inst, lane);
    default: return on_two(selector, inst, lane);
    }
}

Register arm64_compute_vector(Selector *selector, IrInst inst, Register wanted) {
    return inst.op == IR_VEXTRACT ? arm64_extract(selector, &inst, wanted)
           : inst.op == IR_VWIDEN ? arm64_widen(selector, inst.a, wanted)
                                  : arm64_finish(selector, last_step(selector, &inst), wanted);
}
