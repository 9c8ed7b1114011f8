/* The operations of a formula that any machine has. Most are the IR's own, under the same names.
 *
 * A suffix, as in `vadd.i32` or `load.f64`, gives the type of the lanes, of the scalars or of the
 * memory. Without one, lanes are the intrinsic's, and a scalar is like the first operand.
 */
#include "lower/intrinsic/private.h"

struct FormulaOperation {
    char name[12];
    uint8_t kind, op, condition;
};

IrType operation_type(IntrinsicType type) {
    static const uint8_t scalars[INTRINSIC_SCALAR_COUNT] = {
        IR_VOID, IR_S8, IR_U8, IR_S16, IR_U16, IR_I32, IR_I32, IR_I64, IR_I64, IR_F32, IR_F64};
    if (type.is_pointer)
        return IR_I64;
    return type.vector_size ? ir_vector_of_size(MAX(type.vector_size, IR_SMALLEST_VECTOR))
                            : scalars[type.scalar];
}

static IrType type_of(const Lowering *lower, IrValue value) {
    return ir_type(lower->ir.function, value);
}

static IrType as_lane(IrType type) {
    return ir_is_narrow(type) ? ir_integer_of_size(ir_type_size(type)) : type;
}

IrValue operation_convert(Lowering *lower, IrValue value, IrType type) {
    IrType from = type_of(lower, value), wide = ir_widened(type);
    if (from == type)
        return value;
    if (ir_is_vector(type))
        return ir_type_size(from) < ir_type_size(type)
                   ? ir_unary(&lower->ir, IR_VWIDEN, type, value)
                   : ir_vector_part(&lower->ir, type, value, 0);
    value = ir_is_vector(from) ? ir_extract(&lower->ir, wide, value, 0)
                               : ir_reinterpret(&lower->ir, value, wide);
    return wide == type ? value : ir_extend(&lower->ir, wide, type, value);
}

/* ---- Scalars and memory ---- */

static IrValue compute_scalar(Lowering *lower, const FormulaOperation *operation, Application use) {
    IrType type = use.suffix ?: type_of(lower, use.operands[0]);
    IrValue a = operation_convert(lower, use.operands[0], type);
    if (use.count == 1)
        return operation->op ? ir_unary(&lower->ir, operation->op, type, a) : a;
    IrValue b =
        operation_convert(lower, use.operands[1], ir_is_shift(operation->op) ? IR_I32 : type);
    return operation->op == IR_COMPARE ? ir_compare(&lower->ir, operation->condition, a, b)
                                       : ir_binary(&lower->ir, operation->op, a, b);
}

/* It may alias anything, and have any alignment. */
static IrValue access_memory(Lowering *lower, IrOp op, Application use) {
    IrAccess access = {.base = use.operands[0], .type = use.suffix};
    if (op == IR_PREFETCH)
        return lower_emit(lower, op, IR_VOID, access.base);
    if (op == IR_LOAD) {
        access.type = access.type ?: use.type;
        return ir_load(&lower->ir, access);
    }
    access.type = access.type ?: type_of(lower, use.operands[1]);
    ir_store(&lower->ir, access,
             operation_convert(lower, use.operands[1], ir_widened(access.type)));
    return IR_NONE;
}

/* ---- Vectors ---- */

/* Whether the value is a constant from 0 up to but not including `limit`, and which. */
static bool is_below(const Lowering *lower, IrValue value, uint32_t limit, uint32_t *number) {
    const IrInst *inst = &lower->ir.function->insts[value];
    if (inst->op != IR_CONSTANT || (uint64_t)inst->bits >= limit)
        return false;
    *number = (uint32_t)inst->bits;
    return true;
}

static IrValue compute_lanewise(Lowering *lower, const FormulaOperation *operation,
                                Application use) {
    IrInst inst = {.op = operation->op,
                   .type = type_of(lower, use.operands[0]),
                   .detail = use.lane,
                   .a = use.operands[0],
                   .b = use.operands[1],
                   .offset = operation->condition};
    return ir_is_float(use.lane) ? lower_floating_operation(lower, inst)
                                 : ir_compute(&lower->ir, inst);
}

static IrValue shift_lanes(Lowering *lower, IrOp op, Application use) {
    uint32_t count;
    if (!is_below(lower, use.operands[1], 8 * ir_type_size(use.lane), &count))
        return IR_NONE;
    return ir_lanewise(&lower->ir, op, use.lane, use.operands[0], use.operands[1]);
}

/* vextract(vector, index) and vinsert(vector, scalar, index). */
static IrValue access_lane(Lowering *lower, IrOp op, Application use) {
    IrValue vector = use.operands[0];
    uint32_t index;
    if (!is_below(lower, use.operands[use.count - 1],
                  ir_lane_count(type_of(lower, vector), use.lane), &index))
        return IR_NONE;
    if (op == IR_VEXTRACT)
        return ir_extract(&lower->ir, use.lane, vector, index);
    return ir_insert_lane(&lower->ir, use.lane, vector,
                          operation_convert(lower, use.operands[1], ir_widened(use.lane)), index);
}

static IrValue take_part(Lowering *lower, Application use) {
    IrType type = use.suffix ?: use.type;
    uint32_t index, count = ir_type_size(type_of(lower, use.operands[0])) / ir_type_size(type);
    if (!is_below(lower, use.operands[1], count, &index))
        return IR_NONE;
    return ir_vector_part(&lower->ir, type, use.operands[0], index);
}

/* The operands are repeated until they fill the vector. With none, it is zero. */
static IrValue fill_lanes(Lowering *lower, Application use, bool is_reversed) {
    if (!use.count)
        return ir_uniform_constant(lower->ir.function, use.type, IR_I32, 0);
    for (uint32_t i = 0; i < use.count; i++)
        use.operands[i] = operation_convert(lower, use.operands[i], ir_widened(use.lane));
    if (use.count == 1)
        return ir_splat(&lower->ir, use.type, use.lane, use.operands[0]);
    IrValue lanes[IR_LARGEST_VECTOR];
    for (uint32_t i = 0; i < ir_lane_count(use.type, use.lane); i++)
        lanes[i] = use.operands[is_reversed ? use.count - 1 - i % use.count : i % use.count];
    return ir_vector_of(&lower->ir, use.type, use.lane, lanes);
}

/* ---- The table ---- */

typedef enum OperationKind {
    SCALAR,
    SELECT,
    MEMORY,
    TEMPORARY,
    LANEWISE,
    BITWISE,
    JOIN,
    FILL,
    FILL_REVERSED,
    IS,
    SHIFT,
    LANE,
    PART
} OperationKind;

// clang-format off
static const FormulaOperation operations[] = {
    {"as", SCALAR, IR_NOP, 0}, /* only converts, to the type of its suffix */
    {"add", SCALAR, IR_ADD, 0},      {"sub", SCALAR, IR_SUB, 0},        {"neg", SCALAR, IR_NEG, 0},
    {"mul", SCALAR, IR_MUL, 0},      {"umulh", SCALAR, IR_UMULH, 0},    {"not", SCALAR, IR_NOT, 0},
    {"and", SCALAR, IR_AND, 0},      {"or", SCALAR, IR_OR, 0},          {"xor", SCALAR, IR_XOR, 0},
    {"shl", SCALAR, IR_SHL, 0},      {"shr", SCALAR, IR_SHR, 0},        {"rol", SCALAR, IR_ROL, 0},
    {"clz", SCALAR, IR_CLZ, 0},      {"ctz", SCALAR, IR_CTZ, 0},
    {"bswap", SCALAR, IR_BSWAP, 0},  {"popcount", SCALAR, IR_POPCOUNT, 0},
    {"eq", SCALAR, IR_COMPARE, IR_EQ},    {"ne", SCALAR, IR_COMPARE, IR_NE},
    {"ult", SCALAR, IR_COMPARE, IR_ULT},
    {"select", SELECT, IR_SELECT, 0},
    {"load", MEMORY, IR_LOAD, 0},    {"store", MEMORY, IR_STORE, 0},
    {"prefetch", MEMORY, IR_PREFETCH, 0},
    {"temporary", TEMPORARY, IR_NOP, 0}, /* the address of 8 bytes */

    {"vadd", LANEWISE, IR_VADD, 0},  {"vsub", LANEWISE, IR_VSUB, 0},
    {"vmul", LANEWISE, IR_VMUL, 0},  {"vdiv", LANEWISE, IR_VDIV, 0},
    {"veq", LANEWISE, IR_VCOMPARE, IR_EQ},  {"vne", LANEWISE, IR_VCOMPARE, IR_NE},
    {"vlt", LANEWISE, IR_VCOMPARE, IR_LT},  {"vle", LANEWISE, IR_VCOMPARE, IR_LE},
    {"vgt", LANEWISE, IR_VCOMPARE, IR_GT},  {"vge", LANEWISE, IR_VCOMPARE, IR_GE},
    {"vand", BITWISE, IR_VAND, 0},   {"vand_not", BITWISE, IR_VAND_NOT, 0},
    {"vor", BITWISE, IR_VOR, 0},     {"vxor", BITWISE, IR_VXOR, 0},
    {"vjoin", JOIN, IR_VJOIN, 0},
    {"vector", FILL, IR_NOP, 0},     {"reversed", FILL_REVERSED, IR_NOP, 0},

    /* These need a constant that is in range. */
    {"is", IS, IR_NOP, 0}, /* only tests that the first operand is the second */
    {"vshl", SHIFT, IR_VSHL, 0},     {"vshr", SHIFT, IR_VSHR, 0},       {"vsar", SHIFT, IR_VSAR, 0},
    {"vextract", LANE, IR_VEXTRACT, 0},     {"vinsert", LANE, IR_VINSERT, 0},
    {"vpart", PART, IR_VPART, 0},
};
// clang-format on

const FormulaOperation *operation_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        if (strcmp(name, operations[i].name) == 0)
            return &operations[i];
    return NULL;
}

bool operation_needs_constant(const FormulaOperation *operation) {
    OperationKind kind = operation->kind;
    return kind == IS || kind == SHIFT || kind == LANE || kind == PART;
}

IrValue operation_apply(Lowering *lower, const FormulaOperation *operation, Application use) {
    const IrValue *operands = use.operands;
    use.lane = as_lane(use.suffix ?: use.lane);
    switch ((OperationKind)operation->kind) {
    case SCALAR: return compute_scalar(lower, operation, use);
    case SELECT: return ir_select(&lower->ir, operands[0], operands[1], operands[2]);
    case MEMORY: return access_memory(lower, operation->op, use);
    case TEMPORARY: return lower_temporary(lower, lower_basic_type(lower, TYPE_LONG_LONG)).at.first;
    case IS: return operands[0] == operands[1] ? operands[0] : IR_NONE;
    case LANEWISE: return compute_lanewise(lower, operation, use);
    case BITWISE: return ir_lanewise(&lower->ir, operation->op, IR_VOID, operands[0], operands[1]);
    case SHIFT: return shift_lanes(lower, operation->op, use);
    case LANE: return access_lane(lower, operation->op, use);
    case PART: return take_part(lower, use);
    case JOIN: return ir_vector_join(&lower->ir, operands[0], operands[1]);
    case FILL:
    case FILL_REVERSED: break;
    }
    return fill_lanes(lower, use, operation->kind == FILL_REVERSED);
}
