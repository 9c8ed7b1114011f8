/* The rules for popcnt, lzcnt, movbe and the bit manipulation instructions, BMI and BMI2. */
#include "x64/scalar/rewrite.h"

#define SIZED(name, type) ((type) == IR_I64 ? X64_##name##_64 : X64_##name)

static bool use(Rewriter *rewriter, X64Code code, IrValue a, IrValue b) {
    return rewrite_as(rewriter, IR_INTRINSIC, code, a, b, IR_NONE);
}

static bool is_constant(const Rewriter *rewriter, IrValue value, int64_t bits) {
    IrInst inst = inst_at(rewriter, value);
    return inst.op == IR_CONSTANT && inst.bits == bits;
}

/* The x of a value that is x - 1, or IR_NONE. */
static IrValue decremented(const Rewriter *rewriter, IrValue value) {
    IrInst inst = inst_at(rewriter, value);
    return rewrite_can_absorb(rewriter, value, IR_ADD) && is_constant(rewriter, inst.b, -1)
               ? inst.a
               : IR_NONE;
}

/* The operand of a value that is this unary operation, or IR_NONE. */
static IrValue under(const Rewriter *rewriter, IrValue value, IrOp op) {
    return rewrite_can_absorb(rewriter, value, op) ? inst_at(rewriter, value).a : IR_NONE;
}

/* ---- Shifts ---- */

static int64_t last_bit(IrType type) {
    return 8 * (int64_t)ir_type_size(type) - 1;
}

/* A shift reads only the low bits of its count, so it needs no mask. */
static IrValue unmasked(const Rewriter *rewriter, IrValue count, IrType type) {
    for (;;) {
        IrInst inst = inst_at(rewriter, count);
        bool is_mask = rewrite_can_absorb(rewriter, count, IR_AND) &&
                       inst_at(rewriter, inst.b).op == IR_CONSTANT &&
                       !(last_bit(type) & ~inst_at(rewriter, inst.b).bits);
        if (!is_mask && !under(rewriter, count, IR_TRUNCATE) && !under(rewriter, count, IR_EXTEND))
            return count;
        count = inst.a;
    }
}

static IrInst only_user(const Rewriter *rewriter, IrValue value) {
    Uses uses = value < rewriter->value_count ? rewriter->uses[value] : (Uses){0};
    return inst_at(rewriter, uses.count == 1 ? uses.last_user : IR_NONE);
}

/* The selector makes one bt of `if (x >> n & 1)` and of `if (x & 1 << n)`. */
static bool is_in_bit_test(const Rewriter *rewriter, IrInst shift) {
    IrInst and = only_user(rewriter, rewriter->current);
    if (and.op != IR_AND || shift.op == IR_SAR ||
        !is_constant(rewriter, shift.op == IR_SHL ? shift.a : and.b, 1))
        return false;
    IrInst test = only_user(rewriter, rewriter->uses[rewriter->current].last_user);
    return test.op == IR_BRANCH || test.op == IR_SELECT ||
           (test.op == IR_COMPARE && is_constant(rewriter, test.b, 0));
}

static void rewrite_shift(Rewriter *rewriter, IrInst shift, X64Code code) {
    if (inst_at(rewriter, shift.b).op != IR_CONSTANT && !is_in_bit_test(rewriter, shift))
        use(rewriter, code, shift.a, unmasked(rewriter, shift.b, shift.type));
}

/* rorx leaves its source alone, but it is longer than rol. So it serves a value that lives on. */
static void rewrite_rotation(Rewriter *rewriter, IrInst rotation) {
    IrInst count = inst_at(rewriter, rotation.b);
    if (count.op == IR_CONSTANT && only_user(rewriter, rotation.a).op == IR_NOP)
        use(rewriter, SIZED(RORX, rotation.type), rotation.a,
            ir_constant(rewriter->function, IR_I32, -(count.bits & 63) & last_bit(rotation.type)));
}

/* ---- Masks ---- */

/* The shift in a value that is (1 << n) - 1 or ~(-1 << n), or IR_NONE. */
static IrValue shift_of_low_mask(const Rewriter *rewriter, IrValue mask) {
    IrValue narrow = under(rewriter, mask, IR_EXTEND);
    if (inst_at(rewriter, narrow).type == IR_I32 && inst_at(rewriter, mask).detail == IR_U32)
        mask = narrow;
    IrValue complemented = under(rewriter, mask, IR_NOT);
    IrValue shift = complemented ?: decremented(rewriter, mask);
    IrValue shifted = under(rewriter, shift, IR_SHL);
    return shifted && is_constant(rewriter, shifted, complemented ? -1 : 1) ? shift : IR_NONE;
}

/* Unlike a shift, bzhi does not take its count modulo the width. */
static bool keep_low_bits(Rewriter *rewriter, IrType type, IrValue value, IrValue mask) {
    IrFunction *function = rewriter->function;
    IrValue shift = shift_of_low_mask(rewriter, mask);
    if (!shift || !(function->features & X64_HAS_BMI2))
        return false;
    IrInst inst = inst_at(rewriter, shift);
    IrBuilder builder = {function, ir_block_of(function, rewriter->current), rewriter->current,
                         function->places[rewriter->current].location};
    IrValue source = unmasked(rewriter, inst.b, inst.type);
    IrValue count = ir_emit(&builder, (IrInst){.op = IR_AND,
                                               .type = ir_type(function, source),
                                               .a = source,
                                               .b = ir_constant(function, ir_type(function, source),
                                                                last_bit(inst.type))});
    if (source < rewriter->value_count)
        rewriter->uses[source].count++;
    return use(rewriter, SIZED(BZHI, type), value, count);
}

static bool rewrite_and(Rewriter *rewriter, IrType type, IrValue value, IrValue mask) {
    if (decremented(rewriter, mask) == value)
        return use(rewriter, SIZED(BLSR, type), value, IR_NONE);
    if (under(rewriter, mask, IR_NEG) == value)
        return use(rewriter, SIZED(BLSI, type), value, IR_NONE);
    if (keep_low_bits(rewriter, type, value, mask))
        return true;
    IrValue complemented = under(rewriter, mask, IR_NOT);
    return complemented && inst_at(rewriter, value).op != IR_CONSTANT &&
           use(rewriter, SIZED(ANDN, type), complemented, value);
}

/* ---- Bytes in the other order ---- */

/* `swap` stands for the plain value, and the load or store does its work. */
static void swap_in_access(Rewriter *rewriter, IrValue access, IrValue swap) {
    IrFunction *function = rewriter->function;
    IrInst inst = inst_at(rewriter, access);
    IrType type = inst_at(rewriter, swap).type;
    if (!(function->features & X64_HAS_MOVBE) || inst.detail != type || (inst.flags & IR_VOLATILE))
        return;
    IrBuilder builder = {function, ir_block_of(function, access), access,
                         function->places[access].location};
    IrValue operands[] = {ir_immediate(&builder, IR_ADD, inst.a, inst.offset), swap};
    bool is_store = inst.op == IR_STORE;
    function->insts[access] = ir_intrinsic_new(
        function, IR_INTRINSIC_EFFECT, inst.type,
        is_store ? SIZED(MOVBE_TO, type) : SIZED(MOVBE, type), operands, 1 + is_store);
    function->insts[swap].op = IR_COPY;
}

bool scalar_is_swapping_load(const IrInst *inst) {
    return inst->op == IR_INTRINSIC_EFFECT && inst->call->code == SIZED(MOVBE, inst->type);
}

void rewrite_integer(Rewriter *rewriter, IrInst inst) {
    switch (inst.op) {
    case IR_POPCOUNT: use(rewriter, SIZED(POPCNT, inst.type), inst.a, IR_NONE); break;
    case IR_CLZ: use(rewriter, SIZED(LZCNT, inst.type), inst.a, IR_NONE); break;
    case IR_SHL: rewrite_shift(rewriter, inst, SIZED(SHLX, inst.type)); break;
    case IR_SHR: rewrite_shift(rewriter, inst, SIZED(SHRX, inst.type)); break;
    case IR_SAR: rewrite_shift(rewriter, inst, SIZED(SARX, inst.type)); break;
    case IR_ROL: rewrite_rotation(rewriter, inst); break;
    case IR_AND:
        if (!rewrite_and(rewriter, inst.type, inst.a, inst.b))
            rewrite_and(rewriter, inst.type, inst.b, inst.a);
        break;
    case IR_XOR:
        if (decremented(rewriter, inst.a) == inst.b)
            SWAP(inst.a, inst.b);
        if (decremented(rewriter, inst.b) == inst.a)
            use(rewriter, SIZED(BLSMSK, inst.type), inst.a, IR_NONE);
        break;
    case IR_BSWAP:
        if (under(rewriter, inst.a, IR_LOAD))
            swap_in_access(rewriter, inst.a, rewriter->current);
        break;
    case IR_STORE:
        if (under(rewriter, inst.b, IR_BSWAP))
            swap_in_access(rewriter, rewriter->current, inst.b);
        break;
    default: break;
    }
}
