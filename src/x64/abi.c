/* Classification: each eight bytes of a small aggregate get a class from the members that lie
 * there, and the classes pick registers. The steps and their order are the ABI's.
 */
#include "x64/abi.h"

const Register abi_integer_arguments[INTEGER_ARGUMENT_COUNT] = {RDI, RSI, RDX, RCX, R8, R9};

typedef enum AbiClass { NO_CLASS, INTEGER, SSE, SSE_UP, X87, X87_UP, MEMORY } AbiClass;

typedef struct Classes {
    AbiClass of[2];
} Classes;

static const Classes IN_MEMORY = {{MEMORY, MEMORY}};

static AbiClass merge(AbiClass a, AbiClass b) {
    if (a == b || a == NO_CLASS || b == NO_CLASS || a == MEMORY || b == MEMORY)
        return MAX(a, b);
    if (a == INTEGER || b == INTEGER)
        return INTEGER;
    return a >= X87 || b >= X87 ? MEMORY : SSE;
}

static Classes classify_scalar(IrType type, uint32_t offset) {
    Classes classes = {0};
    if (type == IR_VOID)
        return classes;
    if (offset % ir_type_size(type) || ir_type_size(type) > 2 * EIGHTBYTE)
        return IN_MEMORY;
    if (type == IR_F80 || type == IR_V128)
        return type == IR_F80 ? (Classes){{X87, X87_UP}} : (Classes){{SSE, SSE_UP}};
    classes.of[offset >= EIGHTBYTE] = type == IR_F32 || type == IR_F64 ? SSE : INTEGER;
    return classes;
}

static Classes classify(IrPassing passing, uint32_t offset) {
    const IrAggregate *aggregate = passing.aggregate;
    if (!aggregate)
        return classify_scalar(passing.type, offset);
    if (aggregate->size > 2 * (uint64_t)EIGHTBYTE)
        return IN_MEMORY;
    Classes all = {0};
    if (aggregate->is_float && offset % aggregate->alignment)
        return IN_MEMORY;
    if (aggregate->is_float)
        all.of[offset >= EIGHTBYTE] = SSE;
    for (uint32_t i = 0; i < aggregate->member_count; i++) {
        IrPassing inner = aggregate->members[i].passing;
        if (inner.type == IR_VOID)
            return IN_MEMORY;
        Classes member = classify(inner, offset + aggregate->members[i].offset);
        all = (Classes){{merge(all.of[0], member.of[0]), merge(all.of[1], member.of[1])}};
    }
    if (all.of[0] == MEMORY || all.of[1] == MEMORY || (all.of[1] == X87_UP && all.of[0] != X87))
        return IN_MEMORY;
    if (all.of[1] == SSE_UP && all.of[0] != SSE)
        all.of[1] = SSE;
    return all;
}

/* How many bytes from the start have the classes SSE, SSE_UP, SSE_UP and so on. If any has another,
 * gives more than a register holds.
 */
static uint64_t vector_extent(IrPassing passing, uint32_t offset) {
    const IrAggregate *aggregate = passing.aggregate;
    if (!aggregate && ir_is_vector(passing.type) && offset == 0)
        return ir_type_size(passing.type);
    if (!aggregate || aggregate->is_float) {
        bool is_first = offset < EIGHTBYTE && classify(passing, offset).of[0] == SSE;
        return is_first ? EIGHTBYTE : UINT64_MAX;
    }
    uint64_t extent = 0;
    for (uint32_t i = 0; i < aggregate->member_count; i++) {
        const IrMember *member = &aggregate->members[i];
        uint64_t inner = vector_extent(member->passing, offset + member->offset);
        extent = MAX(extent, inner);
    }
    return aggregate->size > 2 * (uint64_t)EIGHTBYTE && extent != aggregate->size ? UINT64_MAX
                                                                                  : extent;
}

/* Whether it takes one whole ymm or zmm register. */
static bool is_wide_vector(IrPassing passing, uint64_t size) {
    return size > 2 * (uint64_t)EIGHTBYTE && vector_extent(passing, 0) == size;
}

static AbiPlacement in_wide_register(AbiPlacement placement, Register reg) {
    placement.parts[placement.part_count++] = (AbiPart){reg, 0, (uint32_t)placement.size};
    return placement;
}

static AbiPlacement measure(IrPassing passing) {
    const IrAggregate *aggregate = passing.aggregate;
    uint64_t alignment = aggregate ? aggregate->alignment : ir_type_size(passing.type);
    return (AbiPlacement){.size = aggregate ? aggregate->size : ir_type_size(passing.type),
                          .alignment = MAX(alignment, EIGHTBYTE)};
}

/* There must be enough registers left. */
static void take_registers(AbiPlacement *placement, Classes classes, const Register *integers,
                           AbiState *state) {
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t offset = i * EIGHTBYTE;
        if (classes.of[i] == SSE_UP)
            placement->parts[0].size += EIGHTBYTE;
        else if (classes.of[i] != NO_CLASS)
            placement->parts[placement->part_count++] =
                (AbiPart){classes.of[i] == INTEGER ? integers[state->integer_count++]
                                                   : XMM0 + state->float_count++,
                          offset, MIN((uint32_t)placement->size - offset, EIGHTBYTE)};
    }
}

/* Most values are integers or pointers, and need no classifying. */
static bool is_plain_integer(IrPassing passing) {
    return !passing.aggregate && ir_is_integer(passing.type);
}

static AbiPlacement in_one_register(Register reg, IrType type) {
    return (AbiPlacement){ABI_REGISTERS,
                          1,
                          {{reg, 0, ir_type_size(type)}},
                          .size = ir_type_size(type),
                          .alignment = EIGHTBYTE};
}

AbiPlacement abi_place_result(AbiState *state, IrPassing result) {
    static const Register integers[] = {RAX, RDX};
    if (is_plain_integer(result))
        return in_one_register(RAX, result.type);
    AbiPlacement placement = measure(result);
    if (is_wide_vector(result, placement.size))
        return in_wide_register(placement, XMM0);
    Classes classes = classify(result, 0);
    bool is_complex_x87 = result.aggregate && result.aggregate->is_complex &&
                          result.aggregate->members[0].passing.type == IR_F80;
    if (is_complex_x87 || classes.of[0] == X87) {
        placement.kind = ABI_X87;
        placement.part_count = 1 + is_complex_x87;
    } else if (classes.of[0] == MEMORY) {
        placement.kind = ABI_MEMORY;
        state->integer_count++;
    } else {
        take_registers(&placement, classes, integers, &(AbiState){0});
    }
    return placement;
}

AbiPlacement abi_place_argument(AbiState *state, IrPassing argument) {
    if (is_plain_integer(argument) && state->integer_count < INTEGER_ARGUMENT_COUNT)
        return in_one_register(abi_integer_arguments[state->integer_count++], argument.type);
    if (argument.aggregate && argument.aggregate->is_static_chain)
        return in_one_register(R10, IR_I64);
    AbiPlacement placement = measure(argument);
    if (is_wide_vector(argument, placement.size) && state->float_count < FLOAT_ARGUMENT_COUNT)
        return in_wide_register(placement, XMM0 + state->float_count++);
    Classes classes = classify(argument, 0);
    uint32_t integer_count = (classes.of[0] == INTEGER) + (classes.of[1] == INTEGER);
    uint32_t float_count = (classes.of[0] == SSE) + (classes.of[1] == SSE);
    if (classes.of[0] < X87 && state->integer_count + integer_count <= INTEGER_ARGUMENT_COUNT &&
        state->float_count + float_count <= FLOAT_ARGUMENT_COUNT) {
        take_registers(&placement, classes, abi_integer_arguments, state);
        return placement;
    }
    placement.kind = ABI_MEMORY;
    placement.stack_offset = align_up(state->stack_size, placement.alignment);
    state->stack_size = placement.stack_offset + align_up(placement.size, EIGHTBYTE);
    state->stack_alignment = MAX(state->stack_alignment, placement.alignment);
    return placement;
}

static RegisterParts register_parts(AbiPlacement placement) {
    bool is_small = placement.kind == ABI_REGISTERS && placement.size <= 2 * (uint64_t)EIGHTBYTE;
    RegisterParts parts = {.count = is_small ? placement.part_count : 0};
    for (uint32_t i = 0; i < parts.count; i++) {
        AbiPart part = placement.parts[i];
        parts.items[i] =
            (RegisterPart){part.offset, part.size, part.reg < XMM0 ? CLASS_INTEGER : CLASS_FLOAT};
    }
    return parts;
}

static RegisterParts result_parts(AbiState *state, IrPassing result) {
    return register_parts(abi_place_result(state, result));
}

static RegisterParts argument_parts(AbiState *state, IrPassing argument) {
    return register_parts(abi_place_argument(state, argument));
}

const CallingConvention abi_convention = {result_parts, argument_parts};
