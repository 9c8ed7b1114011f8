/* The rules for SSE4.1's rounding, and for the fused multiply-add.
 *
 * A fused a * b + c is rounded once, where the source says twice. C allows that within an
 * expression (C17 6.5p8), and GNU C anywhere. CODE_NO_CONTRACTION forbids it.
 */
#include "x64/scalar/rewrite.h"

/* ---- Fusing ---- */

/* The four operations, as (a * b) + c with either part negated. */
typedef struct Fusion {
    IrValue a, b, c;
    bool negates_product, negates_addend;
} Fusion;

static IrType lane_of(const IrInst *inst) {
    return inst->op == IR_VADD || inst->op == IR_VSUB ? inst->detail : inst->type;
}

static X64Code fused_code(IrType type, IrType lane, Fusion fusion) {
#define ROW(name)                                 \
    {                                             \
        {X64_##name##213SS, X64_##name##213SD}, { \
            X64_##name##213PS, X64_##name##213PD  \
        }                                         \
    }
    static const uint16_t rows[2][2][2][2] = {{ROW(FMADD), ROW(FMSUB)}, {ROW(FNMADD), ROW(FNMSUB)}};
#undef ROW
    bool is_packed = type != lane;
    return rows[fusion.negates_product][fusion.negates_addend][is_packed][lane == IR_F64] |
           (is_packed ? x64_length_code(ir_type_size(type)) : 0);
}

static void absorb_negation(const Rewriter *rewriter, IrValue *value, bool *is_negated) {
    if (rewrite_can_see(rewriter, *value, IR_NEG)) {
        *value = inst_at(rewriter, *value).a;
        *is_negated = !*is_negated;
    }
}

static bool fuse(Rewriter *rewriter, IrOp op, IrType lane, Fusion fusion) {
    absorb_negation(rewriter, &fusion.a, &fusion.negates_product);
    absorb_negation(rewriter, &fusion.b, &fusion.negates_product);
    absorb_negation(rewriter, &fusion.c, &fusion.negates_addend);
    return rewrite_as(rewriter, op,
                      fused_code(inst_at(rewriter, rewriter->current).type, lane, fusion), fusion.a,
                      fusion.b, fusion.c);
}

bool rewrite_is_floating_sum(const IrInst *inst) {
    bool is_sum =
        inst->op == IR_ADD || inst->op == IR_SUB || inst->op == IR_VADD || inst->op == IR_VSUB;
    return is_sum && (lane_of(inst) == IR_F32 || lane_of(inst) == IR_F64) &&
           !(inst->flags & IR_VOLATILE) && inst->a != inst->b;
}

/* A product that something else needs is not worth computing again. */
static bool is_fusible_product(const Rewriter *rewriter, IrValue value, IrInst sum) {
    bool is_packed = lane_of(&sum) != sum.type;
    return rewrite_can_see(rewriter, value, is_packed ? IR_VMUL : IR_MUL) &&
           (!is_packed || inst_at(rewriter, value).detail == sum.detail) &&
           rewriter->uses[value].in_sums == rewriter->uses[value].count;
}

/* In `total += a * b`, each iteration waits for the addition, and a fused one takes longer. That is
 * hidden only if the loop keeps several totals.
 */
static bool is_bottleneck(const Rewriter *rewriter, IrValue addend) {
    enum { ENOUGH_TOTALS = 4 };
    const IrFunction *function = rewriter->function;
    IrInst phi = inst_at(rewriter, addend);
    bool is_total = false;
    for (uint32_t i = 0; phi.op == IR_PHI && i < phi.count; i++)
        is_total |= phi.inputs[i] == rewriter->current;
    if (!is_total)
        return false;
    uint32_t totals = 0;
    IR_EACH_PHI (other, function, ir_block_of(function, addend))
        if (function->insts[other].type == phi.type && ++totals == ENOUGH_TOTALS)
            return false;
    return true;
}

static bool contract(Rewriter *rewriter, IrInst sum, IrValue product, IrValue addend) {
    if (!is_fusible_product(rewriter, product, sum) || is_bottleneck(rewriter, addend))
        return false;
    bool subtracts = sum.op == IR_SUB || sum.op == IR_VSUB;
    IrInst factors = inst_at(rewriter, product);
    return fuse(rewriter, IR_INTRINSIC, lane_of(&sum),
                (Fusion){factors.a, factors.b, addend, subtracts && product == sum.b,
                         subtracts && addend == sum.b});
}

void rewrite_sum(Rewriter *rewriter, IrInst sum) {
    if (!(rewriter->function->options & CODE_NO_CONTRACTION) &&
        !contract(rewriter, sum, sum.a, sum.b))
        contract(rewriter, sum, sum.b, sum.a);
}

/* ---- Functions of <math.h> ---- */

/* roundsd's immediate. Only rint may raise the inexact flag (C23 F.10.6). */
enum { TO_NEAREST, DOWNWARD, UPWARD, TOWARD_ZERO, AS_IN_FORCE, NEVER_INEXACT = 8 };

static bool takes_own_type(const Rewriter *rewriter, IrInst call, uint32_t count) {
    bool fits = call.count == IR_FIRST_ARGUMENT + count;
    for (uint32_t i = IR_FIRST_ARGUMENT; fits && i < call.count; i++)
        fits = inst_at(rewriter, call.call->operands[i]).type == call.type;
    return fits;
}

/* libgcc's conversions between float and _Float16, whose bits are the low 16 of an f32. The
 * instructions convert four lanes, so the other three get zeros, which raise no flag.
 */
static void rewrite_half_conversion(Rewriter *rewriter, IrInst call, const char *name) {
    IrFunction *function = rewriter->function;
    bool widens = strcmp(name, "__extendhfsf2") == 0;
    if ((!widens && strcmp(name, "__truncsfhf2") != 0) || !takes_own_type(rewriter, call, 1))
        return;
    IrBuilder builder = {function, ir_block_of(function, rewriter->current), rewriter->current,
                         function->places[rewriter->current].location};
    IrValue argument = call.call->operands[IR_FIRST_ARGUMENT];
    if (argument < rewriter->value_count)
        rewriter->uses[argument].count++;
    IrValue bits = ir_emit(&builder, (IrInst){.op = IR_BITCAST, .type = IR_I32, .a = argument});
    IrValue lanes =
        ir_insert_lane(&builder, IR_I32, ir_uniform_constant(function, IR_V128, IR_I32, 0),
                       widens ? ir_immediate(&builder, IR_AND, bits, UINT16_MAX) : bits, 0);
    rewrite_as(rewriter, IR_INTRINSIC_EFFECT, widens ? X64_CVTPH2PS : X64_CVTPS2PH, lanes,
               widens ? IR_NONE : ir_constant(function, IR_I32, AS_IN_FORCE), IR_NONE);
}

void rewrite_library_call(Rewriter *rewriter, IrInst call) {
    static const struct {
        char name[12];
        uint8_t mode;
    } roundings[] = {
        {"floor", DOWNWARD | NEVER_INEXACT},        {"ceil", UPWARD | NEVER_INEXACT},
        {"trunc", TOWARD_ZERO | NEVER_INEXACT},     {"roundeven", TO_NEAREST | NEVER_INEXACT},
        {"nearbyint", AS_IN_FORCE | NEVER_INEXACT}, {"rint", AS_IN_FORCE}};
    IrInst callee = inst_at(rewriter, call.call->operands[IR_CALLEE]);
    if (call.type == IR_F32 && callee.op == IR_SYMBOL && callee.symbol->name &&
        (rewriter->function->features & X64_HAS_F16C) && !(call.call->flags & IR_CALL_CATCHES))
        rewrite_half_conversion(rewriter, call, callee.symbol->name);
    if ((call.type != IR_F32 && call.type != IR_F64) || callee.op != IR_SYMBOL ||
        !callee.symbol->is_library || (call.call->flags & IR_CALL_CATCHES) ||
        (rewriter->function->options & CODE_NO_VECTOR_REGISTERS))
        return;
    /* A call that is not marked pure may be there for the flags that it raises. */
    IrOp op = call.call->flags & IR_CALL_NO_WRITES || rewriter->uses[rewriter->current].count
                  ? IR_INTRINSIC
                  : IR_INTRINSIC_EFFECT;
    const IrValue *arguments = call.call->operands + IR_FIRST_ARGUMENT;
    if (ir_is_math_name(callee.symbol->name, "fma", call.type) && takes_own_type(rewriter, call, 3))
        fuse(rewriter, op, call.type,
             (Fusion){.a = arguments[0], .b = arguments[1], .c = arguments[2]});
    for (size_t i = 0; i < COUNT_OF(roundings); i++)
        if (ir_is_math_name(callee.symbol->name, roundings[i].name, call.type) &&
            takes_own_type(rewriter, call, 1))
            rewrite_as(rewriter, op, call.type == IR_F32 ? X64_ROUNDSS : X64_ROUNDSD, arguments[0],
                       arguments[0], ir_constant(rewriter->function, IR_I32, roundings[i].mode));
}
