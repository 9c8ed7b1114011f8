/* __builtin_shuffle and __builtin_shufflevector: vectors made of the lanes of one or two others. */
#include "lower/vector/pieces.h"

/* The one or two vectors at the start of the arguments. Their lanes are numbered in a row. */
typedef struct Sources {
    Pieces items[2];
    uint32_t count;
} Sources;

static Sources evaluate_sources(Lowering *lower, const AstExpr *builtin, uint32_t count,
                                bool needs_memory) {
    Sources sources = {.count = count};
    for (uint32_t i = 0; i < count; i++) {
        const AstExpr *vector = builtin->arguments.items[i];
        sources.items[i] = pieces_of(lower, vector->type, lower_value(lower, vector), needs_memory);
    }
    return sources;
}

/* Lanes that are only moved need no type of their own. */
static IrType moved_lane(const Type *element) {
    return pieces_lane(element) ?: ir_integer_of_size(element->size);
}

/* ---- With a vector of indexes ---- */

/* The sources go into one array, which each lane of the mask then indexes. */
static Value shuffle_through_memory(Lowering *lower, const Type *type, const Sources *sources,
                                    const Type *mask_type, Value mask_value) {
    Type *array_type = type_vector(lower->types, type->base, sources->count * type->size);
    array_type->alignment = MIN(type->alignment, IR_SMALLEST_VECTOR);
    Pieces array = pieces_new(lower, array_type, true);
    for (uint32_t i = 0; i < sources->count; i++)
        lower_store(lower,
                    &(Place){type, array.value, (int64_t)(i * type->size), .may_alias = true},
                    sources->items[i].value);
    Steps steps = steps_over(type, 1);
    Pieces mask = pieces_of(lower, mask_type, mask_value, true);
    Pieces made = pieces_new(lower, type, true);
    while (steps_next(lower, &steps)) {
        Value index = lower_convert(lower, pieces_read_lane(lower, &mask, steps.index),
                                    mask_type->base, lower_basic_type(lower, TYPE_LONG));
        IrValue chosen =
            ir_immediate(&lower->ir, IR_AND, index.first, (int64_t)array_type->length - 1);
        pieces_write_lane(lower, &made, steps.index, pieces_read_lane(lower, &array, chosen));
    }
    return pieces_finish(lower, &made);
}

Value lower_shuffle(Lowering *lower, const AstExpr *builtin) {
    const Type *type = builtin->type;
    const AstExpr *mask = VECTOR_LAST(builtin->arguments);
    Sources sources = evaluate_sources(lower, builtin, builtin->arguments.count - 1, false);
    Value indexes = lower_value(lower, mask);
    if (!lower_is_held_vector(lower, type) || type->size < IR_SMALLEST_VECTOR || type->length == 1)
        return shuffle_through_memory(lower, type, &sources, mask->type, indexes);
    IrInst inst = {.op = IR_VSHUFFLE,
                   .type = lower_carrier(lower, type),
                   .detail = moved_lane(type->base),
                   .operands = {sources.items[0].value.first,
                                sources.items[sources.count - 1].value.first, indexes.first}};
    return lower_scalar(ir_compute(&lower->ir, inst));
}

/* ---- With constant indexes ---- */

/* Where a lane of the result comes from. There is no `source` if any value will do. */
typedef struct Origin {
    const Pieces *source;
    uint32_t lane;
} Origin;

static Origin origin_of(const Sources *sources, const AstExpr *index) {
    uint64_t lane = index->bits[0], first_length = sources->items[0].type->length;
    if (index->bits[1])
        return (Origin){0};
    return lane < first_length ? (Origin){&sources->items[0], (uint32_t)lane}
                               : (Origin){&sources->items[1], (uint32_t)(lane - first_length)};
}

/* Makes one register of the result. Each piece of a source that it needs is shuffled in, in turn,
 * but the first two share one shuffle.
 */
static IrValue gather(Lowering *lower, const Sources *sources, AstExpr *const *indexes,
                      uint32_t count) {
    const Type *element = sources->items[0].type->base;
    IrType type = pieces_register(count * element->size), lane = moved_lane(element);
    uint32_t room = ir_lane_count(type, lane);
    Origin wanted[IR_LARGEST_VECTOR] = {0};
    uint8_t order[IR_LARGEST_VECTOR], unchanged[IR_LARGEST_VECTOR];
    for (uint32_t i = 0; i < room; i++) {
        wanted[i] = i < count ? origin_of(sources, indexes[i]) : (Origin){0};
        order[i] = unchanged[i] = (uint8_t)i;
    }
    IrValue made = IR_NONE;
    for (uint32_t i = 0; i < count; i++) {
        Origin first = wanted[i];
        if (!first.source)
            continue;
        for (uint32_t j = i; j < count; j++)
            if (wanted[j].source == first.source && wanted[j].lane / room == first.lane / room) {
                order[j] = (uint8_t)(wanted[j].lane % room + (made ? room : 0));
                wanted[j].source = NULL;
            }
        IrValue piece = pieces_read(lower, first.source, MIN(room, first.source->type->length),
                                    lower_constant(lower, IR_I64, first.lane / room), false);
        piece = pieces_widen(lower, type, piece);
        if (made) {
            piece = ir_shuffle(&lower->ir, lane, made, piece, order);
            memcpy(order, unchanged, room);
        }
        made = piece;
    }
    if (!made)
        return ir_uniform_constant(lower->ir.function, type, lane, 0);
    return memcmp(order, unchanged, room) ? ir_shuffle(&lower->ir, lane, made, made, order) : made;
}

/* Two halves of the result's register are better joined first than each widened. */
static void join_halves(Lowering *lower, Sources *sources, const Type *result) {
    Pieces *low = &sources->items[0], *high = &sources->items[1];
    if (sources->count == 2 && low->type->size >= IR_SMALLEST_VECTOR &&
        low->type->size == high->type->size && 2 * low->type->size == result->size &&
        lower_is_held_vector(lower, result))
        *low = (Pieces){
            result, .value.first = ir_vector_join(&lower->ir, low->value.first, high->value.first)};
}

Value lower_constant_shuffle(Lowering *lower, const AstExpr *builtin) {
    const Type *type = builtin->type;
    uint32_t source_count = builtin->arguments.count - (uint32_t)type->length;
    AstExpr *const *indexes = builtin->arguments.items + source_count;
    uint32_t lanes =
        type->base->size > 8 ? 0 : pieces_lanes_that_fit(lower, type, type->base->size);
    Sources sources = evaluate_sources(lower, builtin, source_count, !lanes);
    Pieces made = pieces_new(lower, type, !lanes);
    if (lanes)
        join_halves(lower, &sources, type);
    for (uint32_t i = 0; i < type->length / MAX(lanes, 1); i++) {
        IrValue index = lower_constant(lower, IR_I64, i);
        Origin origin = origin_of(&sources, indexes[i]);
        if (lanes)
            pieces_write(lower, &made, lanes, index,
                         gather(lower, &sources, indexes + (size_t)i * lanes, lanes));
        else if (origin.source)
            pieces_write_lane(
                lower, &made, index,
                pieces_read_lane(lower, origin.source, lower_constant(lower, IR_I64, origin.lane)));
    }
    return pieces_finish(lower, &made);
}
