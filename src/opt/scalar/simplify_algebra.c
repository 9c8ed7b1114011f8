/* Algebra on integers: rules that look at how an instruction's operands were computed. Each gives
 * something cheaper, or a form in which other rules and instruction selection do better.
 *
 * In the comments, x and y are any values, and c and d constants.
 */
#include "opt/scalar/simplify.h"

/* An instruction with its operands' own definitions at hand. */
typedef struct Pattern {
    Simplifier *simplifier;
    IrInst inst, left, right;
    bool has_constant;       /* on the right */
    bool has_inner_constant; /* on the right of the left operand */
    uint64_t constant, inner_constant;
    uint32_t width; /* in bits */
} Pattern;

static IrValue constant(const Pattern *p, uint64_t bits) {
    return ir_constant(p->simplifier->function, p->inst.type, (int64_t)bits);
}

static IrValue unary(const Pattern *p, IrOp op, IrValue a) {
    return make(p->simplifier, (IrInst){.op = op, .type = p->inst.type, .a = a});
}

static IrValue binary(const Pattern *p, IrOp op, IrValue a, IrValue b) {
    return make(p->simplifier, (IrInst){.op = op, .type = p->inst.type, .a = a, .b = b});
}

static IrValue immediate(const Pattern *p, IrOp op, IrValue a, uint64_t b) {
    return binary(p, op, a,
                  ir_is_shift(op) ? ir_constant(p->simplifier->function, IR_I32, (int64_t)b)
                                  : constant(p, b));
}

static IrValue extend(const Pattern *p, IrType from, IrValue a) {
    return make(p->simplifier,
                (IrInst){.op = IR_EXTEND, .type = p->inst.type, .detail = from, .a = a});
}

static IrValue compare(const Pattern *p, IrCondition condition, IrValue a, IrValue b) {
    return make(p->simplifier,
                (IrInst){.op = IR_COMPARE, .type = IR_I32, .detail = condition, .a = a, .b = b});
}

static IrValue compare_with(const Pattern *p, IrCondition condition, IrValue a, uint64_t b) {
    IrFunction *function = p->simplifier->function;
    return compare(p, condition, a, ir_constant(function, ir_type(function, a), (int64_t)b));
}

/* As `binary`, where the pattern's left operand may be a pointer and `a` takes its place. */
static IrValue step(const Pattern *p, IrOp op, IrValue a, IrValue b) {
    unsigned flags = p->inst.flags & IR_IN_BOUNDS;
    return make(p->simplifier,
                (IrInst){.op = op, .type = p->inst.type, .flags = flags, .a = a, .b = b});
}

/* The opposite signals just as this one does. Floats are not compared again at a later point, where
 * the program may have cleared the flags.
 */
static IrValue negated(const Pattern *p, IrValue comparison) {
    IrFunction *function = p->simplifier->function;
    IrInst test = function->insts[comparison];
    if (!can_repeat_before(function, comparison, p->simplifier->builder.before))
        return IR_NONE;
    test.detail = ir_negate_condition(test.detail, ir_type(function, test.a));
    return make(p->simplifier, test);
}

static uint64_t bits_of(const Pattern *p, IrValue value) {
    return possible_bits(p->simplifier->function, value);
}

static bool is_constant(const Pattern *p, IrValue value, int64_t bits) {
    IrInst inst = definition(p->simplifier, value);
    return inst.op == IR_CONSTANT && inst.bits == bits;
}

/* Whether this is (x op c) op' d. */
static bool has_two_constants(const Pattern *p, IrOp inner) {
    return p->has_constant && p->has_inner_constant && p->left.op == inner;
}

/* ---- Arithmetic ---- */

/* Whether n + m is a multiple of the width, for two shift counts. */
static bool counts_complete_width(const Pattern *p, IrValue n, IrValue m) {
    IrInst first = definition(p->simplifier, n);
    IrInst second = definition(p->simplifier, m);
    if (first.op == IR_CONSTANT && second.op == IR_CONSTANT)
        return first.bits > 0 && first.bits + second.bits == p->width;
    return p->inst.op == IR_OR &&
           ((second.op == IR_SUB && second.b == n && is_constant(p, second.a, p->width)) ||
            (second.op == IR_NEG && second.a == n));
}

/* x << n | x >> (width - n) */
static IrValue find_rotation(const Pattern *p) {
    IrInst up = p->left.op == IR_SHL ? p->left : p->right;
    IrInst down = p->left.op == IR_SHL ? p->right : p->left;
    if (up.op != IR_SHL || down.op != IR_SHR || up.a != down.a ||
        !(counts_complete_width(p, up.b, down.b) || counts_complete_width(p, down.b, up.b)))
        return IR_NONE;
    return binary(p, IR_ROL, up.a, up.b);
}

static IrValue simplify_add(const Pattern *p) {
    if (has_two_constants(p, IR_ADD)) {
        IrInst sum = {.op = IR_ADD,
                      .type = p->inst.type,
                      .a = p->left.a,
                      .b = constant(p, p->constant + p->inner_constant)};
        sum.flags = p->inst.flags & p->left.flags;
        if (!fits_int32((int64_t)p->constant) || !fits_int32((int64_t)p->inner_constant) ||
            !fits_int32((int64_t)(p->constant + p->inner_constant)))
            sum.flags &= ~IR_NO_WRAP;
        return make(p->simplifier, sum);
    }
    if (p->has_constant && p->left.op == IR_SUB &&
        definition(p->simplifier, p->left.a).op == IR_CONSTANT)
        return binary(p, IR_SUB, binary(p, IR_ADD, p->left.a, p->inst.b), p->left.b);
    if (p->left.op == IR_NEG)
        return binary(p, IR_SUB, p->inst.b, p->left.a);
    if (p->right.op == IR_NEG)
        return step(p, IR_SUB, p->inst.a, p->right.a);
    if (p->left.op == IR_SUB && p->left.b == p->inst.b)
        return p->left.a;
    if (p->right.op == IR_SUB && p->right.b == p->inst.a)
        return p->right.a;
    return find_rotation(p);
}

static IrValue simplify_sub(const Pattern *p) {
    if (p->inst.a == p->inst.b)
        return constant(p, 0);
    if (is_constant(p, p->inst.a, 0))
        return unary(p, IR_NEG, p->inst.b);
    if (p->right.op == IR_NEG)
        return step(p, IR_ADD, p->inst.a, p->right.a);
    if (p->left.op == IR_ADD && (p->left.a == p->inst.b || p->left.b == p->inst.b))
        return p->left.a == p->inst.b ? p->left.b : p->left.a;
    if (p->left.op == p->right.op && (p->left.op == IR_SLOT || p->left.op == IR_SYMBOL) &&
        p->left.bits == p->right.bits)
        return constant(p, (int64_t)p->left.addend - p->right.addend);
    return IR_NONE;
}

/* In an address, (x + c) * d is better as x * d + c * d: the constant joins the offset. */
static IrValue distribute_scale(const Pattern *p) {
    if (p->inst.type != IR_I64 || !has_two_constants(p, IR_ADD) ||
        !fits_int32((int64_t)p->inner_constant) || (p->inst.op == IR_SHL && p->constant <= 3) ||
        !has_one_use(p->simplifier, p->inst.a))
        return IR_NONE;
    IrValue scaled = binary(p, p->inst.op, p->left.a, p->inst.b);
    return binary(p, IR_ADD, scaled, binary(p, p->inst.op, p->left.b, p->inst.b));
}

static IrValue simplify_mul(const Pattern *p) {
    if (is_constant(p, p->inst.b, -1))
        return unary(p, IR_NEG, p->inst.a);
    if (has_two_constants(p, IR_MUL))
        return immediate(p, IR_MUL, p->left.a, p->constant * p->inner_constant);
    return distribute_scale(p);
}

/* By its bits, or by the branches that lead here. */
static bool is_nonnegative_here(const Pattern *p, IrValue value) {
    IrFunction *function = p->simplifier->function;
    IrValue zero = ir_constant(function, ir_type(function, value), 0);
    return evaluate_here(p->simplifier, (Test){IR_GE, value, zero}) == VERDICT_TRUE;
}

static IrValue simplify_division(const Pattern *p) {
    bool is_signed = p->inst.op == IR_SDIV || p->inst.op == IR_SREM;
    if (is_signed && is_nonnegative_here(p, p->inst.b) && is_nonnegative_here(p, p->inst.a))
        return binary(p, p->inst.op == IR_SDIV ? IR_UDIV : IR_UREM, p->inst.a, p->inst.b);
    if (!is_signed && p->right.op == IR_SHL && is_constant(p, p->right.a, 1))
        return p->inst.op == IR_UDIV
                   ? binary(p, IR_SHR, p->inst.a, p->right.b)
                   : binary(p, IR_AND, p->inst.a, immediate(p, IR_ADD, p->inst.b, -1));
    /* This one is most often only compared with zero, so the back end expands any that remain. */
    if (p->inst.op == IR_SREM && p->has_constant && is_power_of_two(p->constant))
        return IR_NONE;
    return ir_divide_by_constant(&p->simplifier->builder, p->inst);
}

/* ---- Bits ---- */

static IrValue simplify_and(const Pattern *p) {
    if (p->inst.a == p->inst.b)
        return p->inst.a;
    if (!p->has_constant)
        return IR_NONE;
    if (has_two_constants(p, IR_AND))
        return immediate(p, IR_AND, p->left.a, p->constant & p->inner_constant);
    if (has_two_constants(p, IR_OR) && !(p->constant & p->inner_constant))
        return binary(p, IR_AND, p->left.a, p->inst.b);
    uint64_t bits = bits_of(p, p->inst.a);
    if (!(bits & p->constant))
        return constant(p, 0);
    if (!(bits & ~p->constant))
        return p->inst.a;
    if (p->left.op == IR_EXTEND && p->constant <= all_bits(p->left.detail) &&
        definition(p->simplifier, p->left.a).type == p->inst.type)
        return binary(p, IR_AND, p->left.a, p->inst.b);
    return IR_NONE;
}

static IrValue simplify_or(const Pattern *p) {
    if (p->inst.a == p->inst.b)
        return p->inst.a;
    if (has_two_constants(p, IR_OR))
        return immediate(p, IR_OR, p->left.a, p->constant | p->inner_constant);
    IrValue rotation = find_rotation(p);
    return rotation || p->has_constant ? rotation : combine_bytes(p->simplifier, p->inst);
}

static IrValue simplify_xor(const Pattern *p) {
    if (p->inst.a == p->inst.b)
        return constant(p, 0);
    if (has_two_constants(p, IR_XOR))
        return immediate(p, IR_XOR, p->left.a, p->constant ^ p->inner_constant);
    if (is_constant(p, p->inst.b, -1))
        return unary(p, IR_NOT, p->inst.a);
    if (is_constant(p, p->inst.b, 1) && p->left.op == IR_COMPARE)
        return negated(p, p->inst.a);
    return find_rotation(p);
}

static IrValue simplify_shift_of_shift(const Pattern *p) {
    IrOp op = p->inst.op;
    uint64_t total = p->constant + p->inner_constant;
    if (p->left.op == op && op != IR_ROL)
        return total < p->width || op == IR_SAR
                   ? immediate(p, op, p->left.a, MIN(total, p->width - 1))
                   : constant(p, 0);
    uint64_t kept = all_bits(p->inst.type) >> p->constant;
    if (p->constant != p->inner_constant || p->left.op == IR_ROL)
        return IR_NONE;
    if (op == IR_SHL && p->constant < 32)
        return immediate(p, IR_AND, p->left.a, kept << p->constant);
    if (op == IR_SHR && p->left.op == IR_SHL && kept <= UINT32_MAX)
        return immediate(p, IR_AND, p->left.a, kept);
    if (op == IR_SAR && p->left.op == IR_SHL &&
        (kept == UINT8_MAX || kept == UINT16_MAX || kept == UINT32_MAX))
        return extend(p,
                      kept == UINT8_MAX    ? IR_S8
                      : kept == UINT16_MAX ? IR_S16
                                           : IR_S32,
                      p->left.a);
    return IR_NONE;
}

static IrValue simplify_shift(const Pattern *p) {
    IrOp op = p->inst.op;
    if (is_constant(p, p->inst.a, 0) ||
        (is_constant(p, p->inst.a, -1) && (op == IR_SAR || op == IR_ROL)))
        return p->inst.a;
    if (p->has_constant && p->constant >= p->width)
        return immediate(p, op, p->inst.a, p->constant & (p->width - 1));
    IrInst mask = definition(p->simplifier, p->right.op == IR_AND ? p->right.b : IR_NONE);
    if (mask.op == IR_CONSTANT && (mask.bits & (p->width - 1)) == p->width - 1)
        return binary(p, op, p->inst.a, p->right.a);
    if (op == IR_SAR || op == IR_SHR) {
        uint64_t bits = bits_of(p, p->inst.a);
        if (op == IR_SAR && bits <= all_bits(p->inst.type) / 2)
            return binary(p, IR_SHR, p->inst.a, p->inst.b);
        if (op == IR_SHR && p->has_constant && !(bits >> p->constant))
            return constant(p, 0);
    }
    if (ir_is_shift(p->left.op) && has_two_constants(p, p->left.op) && p->inner_constant < p->width)
        return simplify_shift_of_shift(p);
    if (op == IR_SHL && has_two_constants(p, IR_MUL))
        return immediate(p, IR_MUL, p->left.a, p->inner_constant << p->constant);
    return op == IR_SHL ? distribute_scale(p) : IR_NONE;
}

/* ---- Conversions ---- */

IrValue simplest_low_bytes(Simplifier *simplifier, IrValue value, uint32_t size) {
    for (;;) {
        IrInst inst = definition(simplifier, value);
        uint64_t low = UINT64_MAX >> (64 - 8 * size);
        bool keeps_them = inst.op == IR_EXTEND
                              ? ir_type_size(inst.detail) >= size
                              : inst.op == IR_AND && ir_is_constant(simplifier->function, inst.b) &&
                                    (definition(simplifier, inst.b).bits & low) == low;
        if (!keeps_them && inst.op != IR_TRUNCATE)
            return value;
        value = inst.a;
    }
}

static IrValue simplify_extend(const Pattern *p) {
    IrFunction *function = p->simplifier->function;
    IrType from = p->inst.detail;
    uint32_t size = ir_type_size(from);
    if (p->left.type == p->inst.type && is_extended_from(function, p->inst.a, from))
        return p->inst.a;
    IrValue source = simplest_low_bytes(p->simplifier, p->inst.a, size);
    if (source != p->inst.a)
        return extend(p, from, source);
    if (p->left.op == IR_EXTEND && (ir_is_signed(from) || !ir_is_signed(p->left.detail)))
        return extend(p, p->left.detail, p->left.a);
    if (from != IR_S32 || p->left.type != IR_I32)
        return IR_NONE;
    /* An index of i + c puts c in the access's offset, and shares the extension of i. */
    if (p->left.op == IR_ADD && (p->left.flags & IR_NO_WRAP) && p->has_inner_constant &&
        has_one_use(p->simplifier, p->inst.a))
        return immediate(p, IR_ADD, extend(p, IR_S32, p->left.a), p->inner_constant);
    /* An address can scale an index only once that has 64 bits. */
    if (p->left.op == IR_SHL && (p->left.flags & IR_NO_WRAP) && p->has_inner_constant &&
        p->inner_constant <= LARGEST_INDEX_SHIFT && has_one_use(p->simplifier, p->inst.a))
        return immediate(p, IR_SHL, extend(p, IR_S32, p->left.a), p->inner_constant);
    /* Most 64-bit machines extend with zeros for free. */
    IrInst with_zeros = {
        .op = IR_EXTEND, .type = IR_I64, .detail = IR_U32, .flags = IR_NO_WRAP, .a = p->inst.a};
    return is_nonnegative_here(p, p->inst.a) ? make(p->simplifier, with_zeros) : IR_NONE;
}

static IrValue simplify_truncate(const Pattern *p) {
    if (p->left.op != IR_EXTEND)
        return IR_NONE;
    if (ir_type_size(p->left.detail) < 4)
        return extend(p, p->left.detail, p->left.a);
    return definition(p->simplifier, p->left.a).type == IR_I32 ? p->left.a
                                                               : unary(p, IR_TRUNCATE, p->left.a);
}

/* ---- Comparisons ---- */

static bool widens_i32(const Pattern *p, IrInst inst) {
    return inst.op == IR_EXTEND && ir_type_size(inst.detail) == 4 &&
           definition(p->simplifier, inst.a).type == IR_I32;
}

/* Two values extended alike compare as they did before, but zeros make the order unsigned. */
static IrValue narrow_comparison(const Pattern *p) {
    IrCondition condition = p->inst.detail;
    if (!widens_i32(p, p->left))
        return IR_NONE;
    if (p->left.detail == IR_U32)
        condition = ir_unsigned_condition(condition);
    if (p->has_constant && ir_extend_bits(p->left.detail, p->right.bits) == p->right.bits)
        return compare_with(p, condition, p->left.a, p->constant);
    return widens_i32(p, p->right) && p->right.detail == p->left.detail
               ? compare(p, condition, p->left.a, p->right.a)
               : IR_NONE;
}

static IrValue simplify_equality(const Pattern *p) {
    IrCondition condition = p->inst.detail;
    IrInst left = p->left;
    if (left.op == IR_COMPARE)
        return (condition == IR_NE) == (p->constant == 0) ? p->inst.a : negated(p, p->inst.a);
    if (left.op == IR_SELECT && ir_is_constant(p->simplifier->function, left.b) &&
        ir_is_constant(p->simplifier->function, left.c))
        return make(p->simplifier,
                    (IrInst){.op = IR_SELECT,
                             .type = IR_I32,
                             .operands = {left.a, compare(p, condition, left.b, p->inst.b),
                                          compare(p, condition, left.c, p->inst.b)}});
    if (has_two_constants(p, IR_AND) && p->constant == p->inner_constant &&
        is_power_of_two(p->constant))
        return compare_with(p, ir_negate_condition(condition, left.type), p->inst.a, 0);
    if (has_two_constants(p, IR_SREM) && p->constant == 0 && is_power_of_two(p->inner_constant)) {
        IrValue mask =
            ir_constant(p->simplifier->function, left.type, (int64_t)(p->inner_constant - 1));
        return compare_with(
            p, condition,
            make(p->simplifier, (IrInst){.op = IR_AND, .type = left.type, .a = left.a, .b = mask}),
            0);
    }
    if (!has_one_use(p->simplifier, p->inst.a))
        return IR_NONE;
    if (has_two_constants(p, IR_ADD))
        return compare_with(p, condition, left.a, p->constant - p->inner_constant);
    if (p->constant == 0 && (left.op == IR_SUB || left.op == IR_XOR))
        return compare(p, condition, left.a, left.b);
    return IR_NONE;
}

static IrValue simplify_compare(const Pattern *p) {
    IrCondition condition = p->inst.detail;
    Verdict verdict = evaluate_here(p->simplifier, (Test){condition, p->inst.a, p->inst.b});
    if (verdict != VERDICT_UNKNOWN)
        return constant(p, verdict == VERDICT_TRUE);
    if (p->has_constant && ir_is_unsigned_condition(condition) &&
        p->constant == (condition == IR_ULT || condition == IR_UGE))
        return compare_with(p, ir_condition_holds(condition, 0, p->right.bits) ? IR_EQ : IR_NE,
                            p->inst.a, 0);
    IrValue narrower = narrow_comparison(p);
    return narrower || !p->has_constant || !ir_is_equality(condition) ? narrower
                                                                      : simplify_equality(p);
}

IrValue simplest_condition(Simplifier *simplifier, IrValue value) {
    IrInst inst = definition(simplifier, value);
    if (inst.op == IR_EXTEND &&
        ir_type_size(inst.detail) == ir_type_size(definition(simplifier, inst.a).type))
        return simplest_condition(simplifier, inst.a);
    if (inst.op != IR_SELECT && inst.op != IR_SUB && inst.op != IR_XOR && inst.op != IR_SREM)
        return value;
    Test test = test_of(simplifier->function, value);
    return make(
        simplifier,
        (IrInst){.op = IR_COMPARE, .type = IR_I32, .detail = IR_NE, .a = test.a, .b = test.b});
}

/* A choice between c + 1 and c is the condition's own 0 or 1, plus c. */
static IrValue simplify_select(const Pattern *p) {
    IrInst if_true = p->right;
    IrInst if_false = definition(p->simplifier, p->inst.c);
    if (!ir_is_integer(p->inst.type) || if_true.op != IR_CONSTANT || if_false.op != IR_CONSTANT)
        return IR_NONE;
    uint64_t gap = ((uint64_t)if_true.bits - (uint64_t)if_false.bits) & all_bits(p->inst.type);
    if (gap != 1 && gap != all_bits(p->inst.type))
        return IR_NONE;
    IrValue flag = compare_with(p, gap == 1 ? IR_NE : IR_EQ, p->inst.a, 0);
    return binary(p, IR_ADD, p->inst.type == IR_I64 ? extend(p, IR_U32, flag) : flag,
                  gap == 1 ? p->inst.c : p->inst.b);
}

static IrValue apply_rules(const Pattern *p) {
    if (p->inst.op == IR_BITCAST)
        return p->left.op == IR_BITCAST ? p->left.a : IR_NONE;
    if (p->inst.op == IR_SELECT)
        return simplify_select(p);
    if (!ir_is_integer(p->left.type))
        return simplify_float(p->simplifier, p->inst);
    switch (p->inst.op) {
    case IR_ADD: return simplify_add(p);
    case IR_SUB: return simplify_sub(p);
    case IR_MUL: return simplify_mul(p);
    case IR_SDIV:
    case IR_UDIV:
    case IR_SREM:
    case IR_UREM: return simplify_division(p);
    case IR_AND: return simplify_and(p);
    case IR_OR: return simplify_or(p);
    case IR_XOR: return simplify_xor(p);
    case IR_SHL:
    case IR_SHR:
    case IR_SAR:
    case IR_ROL: return simplify_shift(p);
    case IR_NEG:
    case IR_NOT:
    case IR_BSWAP: return p->left.op == p->inst.op ? p->left.a : IR_NONE;
    case IR_UINT_TO_FLOAT:
        return is_nonnegative_here(p, p->inst.a) ? unary(p, IR_INT_TO_FLOAT, p->inst.a) : IR_NONE;
    case IR_EXTEND: return simplify_extend(p);
    case IR_TRUNCATE: return simplify_truncate(p);
    case IR_COMPARE: return simplify_compare(p);
    default: return IR_NONE;
    }
}

IrValue apply_algebra(Simplifier *simplifier, IrInst *inst) {
    const IrFunction *function = simplifier->function;
    /* One order for the operands lets value numbering see that a + b is b + a. */
    if (ir_has_trait(inst, IR_COMMUTES) && inst->a > inst->b && !is_pointer_step(inst) &&
        !ir_is_constant(function, inst->b))
        SWAP(inst->a, inst->b);
    if (inst->op == IR_SELECT)
        inst->a = simplest_condition(simplifier, inst->a);
    Pattern pattern = {simplifier, *inst, function->insts[inst->a], function->insts[inst->b],
                       .width = 8 * ir_type_size(inst->type)};
    pattern.has_constant = pattern.right.op == IR_CONSTANT;
    pattern.constant = pattern.right.bits;
    if (ir_ops[pattern.left.op].operand_count == 2 && ir_is_constant(function, pattern.left.b)) {
        pattern.has_inner_constant = true;
        pattern.inner_constant = function->insts[pattern.left.b].bits;
    }
    return apply_rules(&pattern);
}
