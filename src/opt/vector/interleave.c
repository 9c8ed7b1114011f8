/* Shuffles between an array of small structs, as in memory, and one vector for each member.
 *
 *     r0 g0 b0 r1 | g1 b1 r2 g2 | b2 r3 g3 b3          r0 r1 r2 r3 | g0 g1 g2 g3 | b0 b1 b2 b3
 *
 * A wide register is treated as several of 16 bytes, since lanes cross between those only slowly.
 */
#include "opt/vector/cost.h"
#include "opt/vector/emit.h"

/* `sources` numbers the lanes of 16 bytes of a, and then those of b. */
static IrValue shuffle_blocks(IrBuilder *builder, IrType lane, IrValue a, IrValue b,
                              const uint8_t *sources) {
    uint32_t count = ir_lane_count(ir_type(builder->function, a), lane);
    uint32_t in_block = ir_lane_count(IR_V128, lane);
    uint8_t indexes[IR_LARGEST_VECTOR];
    for (uint32_t i = 0; i < count; i++)
        indexes[i] = i - i % in_block + sources[i % in_block] % in_block +
                     sources[i % in_block] / in_block * count;
    return ir_shuffle(builder, lane, a, b, indexes);
}

/* ---- Two or four members: a round for each bit of the member's number ---- */

static void separate_even_from_odd(IrBuilder *builder, IrType lane, IrValue *vectors,
                                   uint32_t count) {
    IrValue before[LARGEST_GROUP];
    memcpy(before, vectors, count * sizeof(IrValue));
    for (size_t i = 0; i < count; i++) {
        uint8_t sources[IR_SMALLEST_VECTOR];
        for (uint32_t j = 0; j < ir_lane_count(IR_V128, lane); j++)
            sources[j] = 2 * j + (i >= count / 2);
        vectors[i] = shuffle_blocks(builder, lane, before[2 * i % count], before[2 * i % count + 1],
                                    sources);
    }
}

/* The first half of all the lanes takes turns with the second, as in a perfect shuffle of cards. */
static void riffle(IrBuilder *builder, IrType lane, IrValue *vectors, uint32_t count) {
    IrValue before[LARGEST_GROUP];
    memcpy(before, vectors, count * sizeof(IrValue));
    for (uint32_t i = 0; i < count; i++) {
        IrValue second = before[(i + count) / 2];
        if (count % 2)
            second = i % 2 ? emit_unpack(builder, IR_I64, second, second, false)
                           : emit_unpack(builder, IR_I64, second, second, true);
        vectors[i] = emit_unpack(builder, lane, before[i / 2], second, i % 2);
    }
}

/* ---- Three members ---- */

/* `sources` numbers the lanes of all three. */
static IrValue pick_from_three(IrBuilder *builder, IrType lane, const IrValue *vectors,
                               const uint8_t *sources) {
    uint32_t count = ir_lane_count(IR_V128, lane);
    IrValue zero = ir_zero(builder->function, ir_type(builder->function, vectors[0]));
    IrValue result = ir_is_narrow(lane) ? zero : vectors[0];
    for (uint32_t which = !ir_is_narrow(lane); which < 3; which++) {
        uint8_t indexes[IR_SMALLEST_VECTOR];
        for (uint32_t i = 0; i < count; i++) {
            bool is_first_of_two = !ir_is_narrow(lane) && which == 1 && sources[i] < count;
            indexes[i] = sources[i] / count == which ? count + sources[i] % count
                         : is_first_of_two           ? sources[i]
                                                     : i;
        }
        result =
            ir_is_narrow(lane)
                ? ir_lanewise(builder, IR_VOR, IR_VOID,
                              shuffle_blocks(builder, lane, zero, vectors[which], indexes), result)
                : shuffle_blocks(builder, lane, result, vectors[which], indexes);
    }
    return result;
}

/* The same by one instruction. */
static IrValue look_up_in_three(Emitter *emitter, IrType lane, const IrValue *vectors,
                                const uint8_t *sources) {
    uint8_t bytes[IR_SMALLEST_VECTOR];
    for (uint32_t i = 0, size = ir_type_size(lane); i < IR_SMALLEST_VECTOR; i++)
        bytes[i] = sources[i / size] * size + i % size;
    IrValue operands[] = {vectors[0], vectors[1], vectors[2],
                          ir_vector_constant(emitter->function, IR_V128, bytes)};
    return ir_emit(&emitter->body, ir_intrinsic_new(emitter->function, IR_INTRINSIC, IR_V128,
                                                    emit_machine(emitter)->look_up_in_three,
                                                    operands, COUNT_OF(operands)));
}

static void transpose_three(Emitter *emitter, IrType lane, IrValue *vectors, bool interleaves) {
    uint32_t count = ir_lane_count(IR_V128, lane);
    IrValue before[] = {vectors[0], vectors[1], vectors[2]};
    for (uint32_t which = 0; which < 3; which++) {
        uint8_t sources[IR_SMALLEST_VECTOR] = {0};
        for (uint32_t i = 0, at = which * count; i < count; i++, at++)
            sources[i] = interleaves ? at % 3 * count + at / 3 : 3 * i + which;
        vectors[which] = emit_machine(emitter)->look_up_in_three
                             ? look_up_in_three(emitter, lane, before, sources)
                             : pick_from_three(&emitter->body, lane, before, sources);
    }
}

/* Of n lanes, a riffle moves lane i to 2i modulo n - 1. So one for each bit of a lane's number
 * within its vector separates the members.
 */
void emit_deinterleave(Emitter *emitter, IrType lane, IrValue *vectors, uint32_t count) {
    IrBuilder *builder = &emitter->body;
    if (count != 3)
        for (uint32_t left = count; left > 1; left /= 2)
            separate_even_from_odd(builder, lane, vectors, count);
    else if (ir_is_narrow(lane) && !cost_has_byte_shuffle(emitter->plan->pass))
        for (uint32_t left = ir_lane_count(IR_V128, lane); left > 1; left /= 2)
            riffle(builder, lane, vectors, count);
    else
        transpose_three(emitter, lane, vectors, false);
}

void emit_interleave(Emitter *emitter, IrType lane, IrValue *vectors, uint32_t count) {
    if (count == 3)
        transpose_three(emitter, lane, vectors, true);
    else
        for (uint32_t left = count; left > 1; left /= 2)
            riffle(&emitter->body, lane, vectors, count);
}
