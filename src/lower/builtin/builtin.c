/* The built-in functions that the checker leaves in the tree. This file has those for variadic
 * arguments, bits and the stack; floating.c, overflow.c and atomic/ have the rest.
 */
#include "lower/builtin/builtin.h"
#include "lower/atomic/atomic.h"
#include "lower/cpu/cpu.h"
#include "lower/gnu/gnu.h"
#include "lower/sanitize/sanitize.h"
#include "lower/vector/vector.h"
#include "lower/wide/wide.h"

enum { FARTHEST_FRAME = 65535 };

static IrValue argument(Lowering *lower, const AstExpr *expr, uint32_t index) {
    return lower_value(lower, expr->arguments.items[index]).first;
}

static Value lower_va_arg(Lowering *lower, const AstExpr *expr) {
    IrPassing passing = lower_unnamed_passing(lower, expr->type);
    IrInst inst = {.op = IR_VA_ARG, .type = IR_I64, .a = argument(lower, expr, 0)};
    inst.passing = arena_copy(&lower->unit->arena, &passing, sizeof passing);
    Place place = lower_memory_place(expr->type->unqualified, ir_emit(&lower->ir, inst));
    place.may_alias = true;
    if (UNLIKELY(expr->type->is_variable)) /* see gnu/variable_record.c */
        place.at.first = ir_load(&lower->ir, (IrAccess){place.at.first, IR_I64, .offset = 0});
    Value value = lower_load(lower, &place);
    return lower_is_aggregate(lower, expr->type) ? lower_spill(lower, expr->type, value).at : value;
}

static IrValue count_bits(Lowering *lower, IrOp op, IrValue value) {
    IrType type = ir_type(lower->ir.function, value);
    IrValue count = ir_unary(&lower->ir, op, type, value);
    return type == IR_I64 ? ir_unary(&lower->ir, IR_TRUNCATE, IR_I32, count) : count;
}

static IrValue lower_bit_builtin(Lowering *lower, const AstExpr *expr) {
    IrBuilder *ir = &lower->ir;
    IrValue value = argument(lower, expr, 0);
    const Type *written = expr->arguments.items[0]->type;
    if (type_is_wide(written))
        return lower_wide_count_bits(lower, expr->op, written, lower_scalar(value));
    if (UNLIKELY(lower->function.sanitizers))
        sanitize_bit_count(lower, expr->op, value);
    IrType type = ir_type(ir->function, value);
    switch (expr->op) {
    case BUILTIN_CLZ: return count_bits(lower, IR_CLZ, value);
    case BUILTIN_CTZ: return count_bits(lower, IR_CTZ, value);
    case BUILTIN_POPCOUNT: return count_bits(lower, IR_POPCOUNT, value);
    case BUILTIN_PARITY: return ir_immediate(ir, IR_AND, count_bits(lower, IR_POPCOUNT, value), 1);
    case BUILTIN_FFS: {
        IrValue position = ir_immediate(ir, IR_ADD, count_bits(lower, IR_CTZ, value), 1);
        return ir_select(ir, value, position, lower_constant(lower, IR_I32, 0));
    }
    case BUILTIN_CLRSB: { /* the leading zeros of x ^ x << 1, where each bit says "sign changes" */
        IrValue changes = ir_binary(ir, IR_XOR, value, ir_immediate(ir, IR_SHL, value, 1));
        return count_bits(lower, IR_CLZ, ir_immediate(ir, IR_OR, changes, 1));
    }
    default:
        value = ir_unary(ir, IR_BSWAP, type, value);
        return expr->type->size == 2 ? ir_immediate(ir, IR_SHR, value, 16) : value;
    }
}

static IrValue lower_frame_builtin(Lowering *lower, const AstExpr *expr) {
    IrAccess frame = {.base = lower_emit(lower, IR_FRAME_ADDRESS, IR_I64, IR_NONE), .type = IR_I64};
    uint64_t level = expr->arguments.items[0]->bits[0];
    if (level > FARTHEST_FRAME)
        diag_report(lower->diag, expr->location, DIAG_FRAME_LEVEL, FARTHEST_FRAME);
    for (; level > 0 && level <= FARTHEST_FRAME; level--)
        frame.base = ir_load(&lower->ir, frame);
    return expr->op == BUILTIN_FRAME_ADDRESS
               ? frame.base
               : lower_emit(lower, IR_RETURN_ADDRESS, IR_I64, frame.base);
}

static IrValue lower_scalar_builtin(Lowering *lower, const AstExpr *expr) {
    switch ((BuiltinId)expr->op) {
    case BUILTIN_VA_START: return lower_emit(lower, IR_VA_START, IR_VOID, argument(lower, expr, 0));
    case BUILTIN_VA_END: return lower_evaluate(lower, expr->arguments.items[0], false).first;
    case BUILTIN_VA_COPY: {
        IrValue to = argument(lower, expr, 0);
        lower_copy_memory(lower, to, argument(lower, expr, 1), lower->types->va_list_type->size,
                          false);
        return IR_NONE;
    }
    case BUILTIN_VA_PACK:
        diag_report(lower->diag, expr->location, DIAG_UNSUPPORTED,
                    "__builtin_va_arg_pack anywhere but as the last variable argument of a call");
        return lower_constant(lower, IR_I32, 0);
    case BUILTIN_VA_COUNT: return lower_emit(lower, IR_VA_COUNT, IR_I32, IR_NONE);
    case BUILTIN_CONSTANT_P:
    case BUILTIN_OBJECT_SIZE: return lower_query(lower, expr);
    case BUILTINS_BITS: return lower_bit_builtin(lower, expr);
    case BUILTINS_OVERFLOW: return lower_overflow_builtin(lower, expr);
    case BUILTIN_WIDE_CONSTANT: return lower_wide_constant(lower, expr).first;
    case BUILTIN_EXPECT:
        lower_discard(lower, expr->arguments.items[1]);
        return argument(lower, expr, 0);
    case BUILTIN_UNREACHABLE:
    case BUILTIN_TRAP:
        if (UNLIKELY(lower->function.sanitizers) && expr->op == BUILTIN_UNREACHABLE)
            sanitize_unreachable(lower);
        ir_end(&lower->ir, expr->op == BUILTIN_TRAP ? IR_TRAP : IR_UNREACHABLE, IR_NONE);
        return IR_NONE;
    case BUILTIN_ALLOCA: return lower_lasting_room(lower, argument(lower, expr, 0), 0);
    case BUILTIN_FRAME_ADDRESS:
    case BUILTIN_RETURN_ADDRESS: return lower_frame_builtin(lower, expr);
    case BUILTIN_SETJMP: return lower_setjmp(lower, argument(lower, expr, 0));
    case BUILTIN_LONGJMP: lower_longjmp(lower, argument(lower, expr, 0)); return IR_NONE;
    case BUILTIN_UNWIND_INIT: lower_unwind_init(lower); return IR_NONE;
    case BUILTIN_STACK_ADDRESS: return lower_emit(lower, IR_STACK_SAVE, IR_I64, IR_NONE);
    case BUILTIN_THREAD_POINTER:
        return lower_emit(lower, IR_THREAD_ADDRESS, IR_I64, lower_constant(lower, IR_I64, 0));
    case BUILTIN_SPECULATION_BARRIER: lower_speculation_barrier(lower); return IR_NONE;
    case BUILTIN_CLEAR_PADDING:
        lower_clear_padding(lower, expr->arguments.items[0]);
        return IR_NONE;
    case BUILTIN_PREFETCH: return lower_emit(lower, IR_PREFETCH, IR_VOID, argument(lower, expr, 0));
    case BUILTIN_CPU_INIT:
    case BUILTIN_CPU_SUPPORTS:
    case BUILTIN_CPU_IS: return lower_cpu_builtin(lower, expr);
    case BUILTIN_CONVERT_VECTOR: return lower_vector_conversion(lower, expr).first;
    case BUILTIN_SHUFFLE: return lower_shuffle(lower, expr).first;
    case BUILTIN_CONSTANT_SHUFFLE: return lower_constant_shuffle(lower, expr).first;
    case BUILTINS_ATOMIC:
    case BUILTINS_FENCE:
        return lower_wrap(lower, expr->type, lower_scalar(lower_atomic_builtin(lower, expr))).first;
    case BUILTIN_VA_ARG: /* these may give a pair, so lower_builtin takes them */
    case BUILTINS_FLOATING:
    case BUILTIN_COUNT: break;
    }
    internal_error("built-in function %d has no lowering", expr->op);
}

Value lower_builtin(Lowering *lower, const AstExpr *expr) {
    if (expr->op == BUILTIN_VA_ARG)
        return lower_va_arg(lower, expr);
    if (IS_IN_GROUP(expr->op, BUILTINS_ATOMIC) &&
        lower_needs_libatomic(expr->arguments.items[0]->type->base))
        return lower_large_atomic_builtin(lower, expr);
    if (IS_IN_GROUP(expr->op, BUILTINS_FLOATING))
        return lower_floating_builtin(lower, expr->op, expr->arguments);
    return lower_scalar(lower_scalar_builtin(lower, expr));
}
