/* The procedure call standard. An aggregate of one to four floats or vectors of one type is
 * *homogeneous*, and takes a vector register for each. Any other takes general registers if it has
 * up to 16 bytes, and else goes by address.
 */
#include "arm64/abi.h"

enum { MOST_HOMOGENEOUS_PARTS = 4 };

typedef struct Survey {
    uint32_t size;   /* of the parts so far, or 0 */
    bool is_vector;  /* or _Float16 */
    uint32_t filled; /* by bit */
} Survey;

static bool has_like_parts(Survey *survey, IrPassing passing, uint64_t offset) {
    const IrAggregate *aggregate = passing.aggregate;
    if (aggregate && !aggregate->is_float) {
        for (uint32_t i = 0; i < aggregate->member_count; i++)
            if (!has_like_parts(survey, aggregate->members[i].passing,
                                offset + aggregate->members[i].offset))
                return false;
        return true;
    }
    if (!aggregate && !ir_is_float(passing.type) && passing.type != IR_V128)
        return false;
    uint32_t size = aggregate ? (uint32_t)aggregate->size : ir_type_size(passing.type);
    if ((survey->size && (size != survey->size || survey->is_vector != (aggregate != NULL))) ||
        offset % size || offset / size >= MOST_HOMOGENEOUS_PARTS)
        return false;
    *survey = (Survey){size, aggregate != NULL, survey->filled | 1U << offset / size};
    return true;
}

/* All but where it goes. */
static Placement classify(IrPassing passing) {
    const IrAggregate *aggregate = passing.aggregate;
    uint64_t size = aggregate ? aggregate->size : ir_type_size(passing.type);
    bool is_aligned = (aggregate ? aggregate->alignment : size) >= QUADWORD;
    Survey survey = {0};
    if (has_like_parts(&survey, passing, 0) && survey.size &&
        size <= (uint64_t)MOST_HOMOGENEOUS_PARTS * survey.size &&
        survey.filled + 1 == 1U << (size + survey.size - 1) / survey.size)
        return (Placement){.count = (uint32_t)size / survey.size,
                           .part_size = survey.size,
                           .is_float = true,
                           .is_aligned = is_aligned,
                           .size = size};
    if (size > QUADWORD)
        return (Placement){.count = 1, .part_size = WORD, .is_indirect = true, .size = WORD};
    return (Placement){.count = (uint32_t)(size + WORD - 1) / WORD,
                       .part_size = WORD,
                       .is_aligned = is_aligned && size > WORD,
                       .size = size};
}

Placement arm64_place_result(IrPassing result) {
    Placement placement = classify(result);
    placement.first = placement.is_indirect ? X8 : placement.is_float ? V0 : X0;
    return placement;
}

/* Once an argument has gone to the stack, so do all later ones of its class. */
Placement arm64_place_argument(AbiState *state, IrPassing argument) {
    Placement placement = classify(argument);
    if (argument.aggregate && argument.aggregate->is_static_chain) {
        placement.first = STATIC_CHAIN;
        return placement;
    }
    uint32_t *taken = placement.is_float ? &state->float_count : &state->integer_count;
    if (placement.is_aligned && !placement.is_float)
        *taken += *taken % 2;
    if (*taken + placement.count <= ARGUMENT_REGISTER_COUNT) {
        placement.first = (placement.is_float ? V0 : X0) + *taken;
        *taken += placement.count;
        return placement;
    }
    *taken = ARGUMENT_REGISTER_COUNT;
    placement.stack_offset = align_up(state->stack_size, placement.is_aligned ? QUADWORD : WORD);
    state->stack_size = placement.stack_offset + align_up(placement.size, WORD);
    return placement;
}

static RegisterParts parts_of(Placement placement) {
    RegisterParts parts = {placement.first && !placement.is_indirect ? placement.count : 0, {{0}}};
    for (uint32_t i = 0; i < parts.count; i++)
        parts.items[i] = (RegisterPart){i * placement.part_size, part_size(&placement, i),
                                        placement.is_float ? CLASS_FLOAT : CLASS_INTEGER};
    return parts;
}

static RegisterParts parts_of_result(AbiState *state, IrPassing result) {
    (void)state;
    return parts_of(arm64_place_result(result));
}

static RegisterParts parts_of_argument(AbiState *state, IrPassing argument) {
    return parts_of(arm64_place_argument(state, argument));
}

const CallingConvention arm64_convention = {parts_of_result, parts_of_argument};
