/* Shuffles by constant indexes.
 *
 * A shuffle is first spelled out in bytes, so that its lanes' size no longer matters. Then it is
 * held against what each instruction can do, cheapest first. One that none can do is split: by its
 * two sources, by its halves, and in the end by its lanes.
 */
#include "x64/vector/private.h"

enum { ANY = UINT8_MAX }; /* of a byte that may come from anywhere */

typedef struct Shuffle {
    IrValue a, b; /* the same, if it takes from only one */
    uint32_t size;
    uint8_t bytes[IR_LARGEST_VECTOR]; /* where each comes from: below `size` in a, and else in b */
} Shuffle;

static bool is_zero(const Rewriter *rewriter, IrValue value) {
    uint64_t bits;
    return ir_is_uniform(rewriter->function, value, IR_I64, &bits) && !bits;
}

static Shuffle with_sources_exchanged(Shuffle shuffle) {
    SWAP(shuffle.a, shuffle.b);
    for (uint32_t i = 0; i < shuffle.size; i++)
        if (shuffle.bytes[i] != ANY && shuffle.a != shuffle.b)
            shuffle.bytes[i] ^= shuffle.size;
    return shuffle;
}

/* The indexes of lanes of this size, if the shuffle moves only whole ones. */
static bool find_lanes(const Shuffle *shuffle, uint32_t lane_size, uint8_t *indexes) {
    for (uint32_t i = 0; i < shuffle->size; i++) {
        uint8_t *index = &indexes[i / lane_size];
        uint32_t source = shuffle->bytes[i];
        if (i % lane_size == 0)
            *index = ANY;
        if (source == ANY)
            continue;
        if (source % lane_size != i % lane_size || (*index != ANY && *index != source / lane_size))
            return false;
        *index = source / lane_size;
    }
    return true;
}

/* Two bits of each of four indexes. */
static IrValue order_of(const Rewriter *rewriter, const uint8_t *indexes) {
    return order(rewriter, indexes[0] % 4, indexes[1] % 4, indexes[2] % 4, indexes[3] % 4);
}

/* ---- Shuffles of 16 bytes, which a wider register does in each 16 ---- */

/* Whether byte `i` may come from `source`, as an instruction would have it. Of zeros, any will do.
 */
static bool allows(const Rewriter *rewriter, const Shuffle *shuffle, uint32_t i, uint32_t source) {
    uint32_t wanted = shuffle->bytes[i];
    if (shuffle->a == shuffle->b)
        source %= XMM_SIZE;
    return wanted == ANY || wanted == source ||
           (wanted / XMM_SIZE == source / XMM_SIZE &&
            is_zero(rewriter, source < XMM_SIZE ? shuffle->a : shuffle->b));
}

/* Where byte `i` comes from, for some lanes of `size` bytes and some number. */
typedef uint32_t Pattern(uint32_t i, uint32_t size, uint32_t number);

static bool matches(const Rewriter *rewriter, const Shuffle *shuffle, Pattern *pattern,
                    uint32_t size, uint32_t number) {
    for (uint32_t i = 0; i < XMM_SIZE; i++)
        if (!allows(rewriter, shuffle, i, pattern(i, size, number)))
            return false;
    return true;
}

static uint32_t interleaving(uint32_t i, uint32_t size, uint32_t is_high) {
    return i / size % 2 * XMM_SIZE + is_high * XMM_SIZE / 2 + i / (2 * size) * size + i % size;
}

static uint32_t window(uint32_t i, uint32_t size, uint32_t start) {
    return start * size + i;
}

static uint32_t every_other(uint32_t i, uint32_t size, uint32_t is_odd) {
    return (i / size * 2 + is_odd) * size + i % size;
}

static uint32_t blending(uint32_t i, uint32_t size, uint32_t lanes_of_b) {
    return (lanes_of_b >> i / size & 1) * XMM_SIZE + i;
}

static IrValue as_interleaving(const Rewriter *rewriter, const Shuffle *shuffle) {
    static const Family of_integers[2] = {
        {X64_PUNPCKLBW, X64_PUNPCKLWD, X64_PUNPCKLDQ, X64_PUNPCKLQDQ},
        {X64_PUNPCKHBW, X64_PUNPCKHWD, X64_PUNPCKHDQ, X64_PUNPCKHQDQ}};
    static const Family of_floats[2] = {{0, 0, X64_UNPCKLPS, X64_UNPCKLPD},
                                        {0, 0, X64_UNPCKHPS, X64_UNPCKHPD}};
    for (uint32_t row = 0; row < 4; row++) {
        for (uint32_t is_high = 0; is_high < 2; is_high++) {
            X64Code code = of_integers[is_high][row];
            if (ir_is_float(rewriter->lane) || !has(rewriter, code))
                code = of_floats[is_high][row];
            if (matches(rewriter, shuffle, interleaving, 1 << row, is_high) && has(rewriter, code))
                return INTRINSIC(rewriter, code, shuffle->a, shuffle->b);
        }
    }
    return IR_NONE;
}

static IrValue as_blend(const Rewriter *rewriter, const Shuffle *shuffle) {
    for (uint32_t size = 4; size >= 2; size /= 2) {
        uint32_t lanes_of_b = 0;
        for (uint32_t i = 0; i < XMM_SIZE; i++)
            lanes_of_b |= (uint32_t)(shuffle->bytes[i] / XMM_SIZE == 1) << i / size;
        if (!matches(rewriter, shuffle, blending, size, lanes_of_b))
            continue;
        if (size == 4 && has(rewriter, X64_BLENDPS))
            return INTRINSIC(
                rewriter, X64_BLENDPS, shuffle->a, shuffle->b,
                number(rewriter, lanes_of_b * (rewriter->size > XMM_SIZE ? 0x11L : 1)));
        if (size == 4 && lanes_of_b == 1 && has(rewriter, X64_MOVSS))
            return INTRINSIC(rewriter, X64_MOVSS, shuffle->a, shuffle->b);
        if (size == 2 && has(rewriter, X64_PBLENDW))
            return INTRINSIC(rewriter, X64_PBLENDW, shuffle->a, shuffle->b,
                             number(rewriter, lanes_of_b));
    }
    return IR_NONE;
}

/* shufps takes its low half from a, and its high half from b. */
static IrValue as_32_bit_lanes(const Rewriter *rewriter, const Shuffle *shuffle) {
    uint8_t indexes[4];
    if (!find_lanes(shuffle, 4, indexes))
        return IR_NONE;
    bool is_unary = shuffle->a == shuffle->b;
    if (is_unary && !ir_is_float(rewriter->lane) && has(rewriter, X64_PSHUFD))
        return INTRINSIC(rewriter, X64_PSHUFD, shuffle->a, order_of(rewriter, indexes));
    for (uint32_t i = 0; i < 4 && !is_unary; i++)
        if (indexes[i] != ANY && indexes[i] / 4 != i / 2)
            return IR_NONE;
    return INTRINSIC(rewriter, X64_SHUFPS, shuffle->a, shuffle->b, order_of(rewriter, indexes));
}

/* Each half's words may be put in any order. */
static IrValue as_words_in_halves(const Rewriter *rewriter, const Shuffle *shuffle) {
    uint8_t indexes[8];
    bool moves[2] = {false, false};
    if (shuffle->a != shuffle->b || !has(rewriter, X64_PSHUFLW) || !find_lanes(shuffle, 2, indexes))
        return IR_NONE;
    for (uint32_t i = 0; i < 8; i++) {
        if (indexes[i] != ANY && indexes[i] / 4 != i / 4)
            return IR_NONE;
        moves[i / 4] |= indexes[i] != ANY && indexes[i] != i;
    }
    if (moves[0] && moves[1] && has(rewriter, X64_PSHUFB))
        return IR_NONE;
    IrValue result = shuffle->a;
    for (size_t half = 0; half < 2; half++)
        if (moves[half])
            result = INTRINSIC(rewriter, half ? X64_PSHUFHW : X64_PSHUFLW, result,
                               order_of(rewriter, indexes + 4 * half));
    return result;
}

static IrValue as_window(const Rewriter *rewriter, const Shuffle *shuffle) {
    for (uint32_t start = 1; start < XMM_SIZE && has(rewriter, X64_PSRLDQ); start++) {
        if (!matches(rewriter, shuffle, window, 1, start))
            continue;
        bool has_zeros = is_zero(rewriter, shuffle->a) || is_zero(rewriter, shuffle->b);
        if (!has_zeros && has(rewriter, X64_PALIGNR))
            return INTRINSIC(rewriter, X64_PALIGNR, shuffle->b, shuffle->a,
                             number(rewriter, start));
        IrValue low = shuffle->a;
        IrValue high = shuffle->b;
        if (!is_zero(rewriter, low))
            low = INTRINSIC(rewriter, X64_PSRLDQ, low, number(rewriter, start));
        if (!is_zero(rewriter, high))
            high = INTRINSIC(rewriter, X64_PSLLDQ, high, number(rewriter, XMM_SIZE - start));
        return bitwise(rewriter, IR_VOR, low, high);
    }
    return IR_NONE;
}

/* A pack saturates, so each lane that is wanted is first extended over the other. */
static IrValue as_pack(const Rewriter *rewriter, const Shuffle *shuffle) {
    if (!has(rewriter, X64_PACKUSWB) || (shuffle->a == shuffle->b && has(rewriter, X64_PSHUFB)))
        return IR_NONE;
    for (uint32_t variant = 0; variant < 4; variant++) {
        uint32_t size = 1 + variant / 2;
        bool is_odd = variant % 2;
        if (!matches(rewriter, shuffle, every_other, size, is_odd))
            continue;
        IrValue sources[2] = {shuffle->a, shuffle->b};
        for (IrValue *source = sources; source < sources + 2; source++) {
            if (size == 2)
                *source = shifted(rewriter, IR_VSAR, IR_I32,
                                  shifted(rewriter, IR_VSHL, IR_I32, *source, is_odd ? 0 : 16), 16);
            else if (is_odd)
                *source = shifted(rewriter, IR_VSHR, IR_U16, *source, 8);
            else
                *source = bitwise(rewriter, IR_VAND, *source, uniform(rewriter, IR_U16, UINT8_MAX));
        }
        return INTRINSIC(rewriter, size == 1 ? X64_PACKUSWB : X64_PACKSSDW, sources[0], sources[1]);
    }
    return IR_NONE;
}

static bool stays_within_16_bytes(const Shuffle *shuffle) {
    for (uint32_t i = 0; i < shuffle->size; i++)
        if (shuffle->bytes[i] != ANY &&
            shuffle->bytes[i] % shuffle->size / XMM_SIZE != i / XMM_SIZE)
            return false;
    return true;
}

static IrValue as_repeated(const Rewriter *rewriter, const Shuffle *whole) {
    static IrValue (*const ways[])(const Rewriter *, const Shuffle *) = {
        as_blend, as_32_bit_lanes, as_interleaving, as_words_in_halves, as_window, as_pack};
    Shuffle shuffle = {.a = whole->a, .b = whole->b, .size = XMM_SIZE};
    memset(shuffle.bytes, ANY, XMM_SIZE);
    for (uint32_t i = 0; i < whole->size; i++) {
        uint32_t source = whole->bytes[i] / whole->size * XMM_SIZE + whole->bytes[i] % XMM_SIZE;
        uint8_t *byte = &shuffle.bytes[i % XMM_SIZE];
        if (whole->bytes[i] == ANY)
            continue;
        if (*byte != ANY && *byte != source)
            return IR_NONE;
        *byte = source;
    }
    Shuffle exchanged = with_sources_exchanged(shuffle);
    IrValue result = IR_NONE;
    for (size_t i = 0; i < COUNT_OF(ways) && !result; i++)
        result = ways[i](rewriter, &shuffle) ?: ways[i](rewriter, &exchanged);
    return result;
}

/* ---- Any shuffle ---- */

static IrValue rewrite(const Rewriter *rewriter, Shuffle shuffle);

/* pshufb gives 0 for an index with its top bit set, so two results can be joined by an or. */
static IrValue as_byte_lookup(const Rewriter *rewriter, const Shuffle *shuffle) {
    IrValue result = ir_zero(rewriter->function, rewriter->type);
    for (uint32_t side = 0; side < 1U + (shuffle->a != shuffle->b); side++) {
        IrValue source = side ? shuffle->b : shuffle->a;
        uint8_t indexes[IR_LARGEST_VECTOR];
        for (uint32_t i = 0; i < shuffle->size; i++)
            indexes[i] =
                shuffle->bytes[i] / shuffle->size == side ? shuffle->bytes[i] % XMM_SIZE : 0x80;
        if (!is_zero(rewriter, source))
            result =
                bitwise(rewriter, IR_VOR, result,
                        INTRINSIC(rewriter, X64_PSHUFB, source,
                                  ir_vector_constant(rewriter->function, rewriter->type, indexes)));
    }
    return result;
}

static IrValue as_permutation(const Rewriter *rewriter, const Shuffle *shuffle) {
    uint8_t indexes[IR_LARGEST_VECTOR];
    if (shuffle->size == YMM_SIZE && find_lanes(shuffle, XMM_SIZE, indexes))
        return INTRINSIC(rewriter, X64_PERM2F128, shuffle->a, shuffle->b,
                         number(rewriter, indexes[0] % 4 | indexes[1] % 4 << 4));
    if (shuffle->size == YMM_SIZE && shuffle->a == shuffle->b && has(rewriter, X64_PERMQ_IMM) &&
        find_lanes(shuffle, 8, indexes))
        return INTRINSIC(rewriter, X64_PERMQ_IMM, shuffle->a, order_of(rewriter, indexes));
    IrValue result = IR_NONE;
    for (uint32_t size = 4; size && !result; size /= 2) {
        uint8_t bytes[IR_LARGEST_VECTOR];
        if (!find_lanes(shuffle, size, indexes))
            continue;
        for (uint32_t i = 0; i < shuffle->size / size; i++)
            ir_put_lane(bytes, ir_integer_of_size(size), i, indexes[i]);
        result = permute(rewriter, size, shuffle->a, shuffle->b,
                         ir_vector_constant(rewriter->function, rewriter->type, bytes));
    }
    return result;
}

/* Each source is shuffled by itself, and the two are blended. */
static IrValue by_sources(const Rewriter *rewriter, const Shuffle *shuffle) {
    Shuffle blend = *shuffle;
    uint8_t takes_b[IR_LARGEST_VECTOR];
    for (uint32_t side = 0; side < 2; side++) {
        Shuffle own = *shuffle;
        for (uint32_t i = 0; i < own.size; i++) {
            takes_b[i] = shuffle->bytes[i] / own.size == 1 ? UINT8_MAX : 0;
            if (own.bytes[i] / own.size == side)
                blend.bytes[i] = side * own.size + i;
            else
                own.bytes[i] = ANY;
        }
        *(side ? &blend.b : &blend.a) = rewrite(rewriter, own);
    }
    return as_repeated(rewriter, &blend)
               ?: ir_vector_select(rewriter->builder, IR_U8,
                                   ir_vector_constant(rewriter->function, rewriter->type, takes_b),
                                   blend.b, blend.a);
}

/* Of one source: what must cross to the other half is taken from a copy with its halves exchanged.
 */
static IrValue by_exchanging_halves(const Rewriter *rewriter, Shuffle shuffle) {
    shuffle.b = INTRINSIC(rewriter, X64_PERM2F128, shuffle.a, shuffle.a, number(rewriter, 1));
    for (uint32_t i = 0; i < YMM_SIZE; i++)
        if (shuffle.bytes[i] != ANY && shuffle.bytes[i] / XMM_SIZE != i / XMM_SIZE)
            shuffle.bytes[i] ^= YMM_SIZE | XMM_SIZE;
    return rewrite(rewriter, shuffle);
}

/* Of one source: each half of the result is a shuffle of the two halves. */
static IrValue by_result_halves(const Rewriter *rewriter, const Shuffle *shuffle) {
    Rewriter narrower = *rewriter;
    narrower.type = ir_half_vector(rewriter->type);
    narrower.size /= 2;
    Shuffle half = {.size = narrower.size};
    half.a = ir_vector_part(rewriter->builder, narrower.type, shuffle->a, 0);
    half.b = ir_vector_part(rewriter->builder, narrower.type, shuffle->a, 1);
    IrValue results[2];
    for (size_t i = 0; i < 2; i++) {
        memcpy(half.bytes, shuffle->bytes + i * half.size, half.size);
        results[i] = rewrite(&narrower, half);
    }
    return ir_vector_join(rewriter->builder, results[0], results[1]);
}

/* For SSE2, which has no instruction to put words or bytes in any order. */
static IrValue by_words(const Rewriter *rewriter, const Shuffle *shuffle) {
    IrBuilder *builder = rewriter->builder;
    uint8_t indexes[XMM_SIZE];
    if (!find_lanes(shuffle, 2, indexes)) {
        IrValue bytes = ir_vector_constant(rewriter->function, IR_V128, shuffle->bytes);
        return backend_shuffle_in_memory(builder,
                                         (IrInst){.op = IR_VSHUFFLE,
                                                  .type = IR_V128,
                                                  .detail = IR_U8,
                                                  .operands = {shuffle->a, shuffle->b, bytes}});
    }
    IrValue result = shuffle->a;
    for (uint32_t i = 0; i < 8; i++) {
        IrValue source = indexes[i] < 8 ? shuffle->a : shuffle->b;
        if (indexes[i] != ANY && indexes[i] != i)
            result = ir_insert_lane(builder, IR_U16, result,
                                    ir_extract(builder, IR_U16, source, indexes[i] % 8), i);
    }
    return result;
}

/* Leaves it with a alone, if it takes from only one source. Says whether it moves any byte. */
static bool normalize(Shuffle *shuffle) {
    bool takes[2] = {false, false};
    bool moves = false;
    for (uint32_t i = 0; i < shuffle->size; i++)
        if (shuffle->bytes[i] != ANY)
            takes[shuffle->bytes[i] / shuffle->size] = true;
    if (!takes[0] || !takes[1])
        shuffle->a = shuffle->b = takes[1] ? shuffle->b : shuffle->a;
    for (uint32_t i = 0; i < shuffle->size; i++) {
        if (shuffle->bytes[i] != ANY && shuffle->a == shuffle->b)
            shuffle->bytes[i] %= shuffle->size;
        moves |= shuffle->bytes[i] != ANY && shuffle->bytes[i] % shuffle->size != i;
    }
    return moves;
}

static IrValue rewrite(const Rewriter *rewriter, Shuffle shuffle) {
    bool moves = normalize(&shuffle);
    bool is_unary = shuffle.a == shuffle.b;
    if (is_unary && (!moves || is_zero(rewriter, shuffle.a)))
        return shuffle.a;
    bool stays = stays_within_16_bytes(&shuffle);
    IrValue result = stays ? as_repeated(rewriter, &shuffle) : IR_NONE;
    if (!result && !(stays && is_unary && has(rewriter, X64_PSHUFB)))
        result = as_permutation(rewriter, &shuffle);
    if (result)
        return result;
    uint8_t indexes[IR_LARGEST_VECTOR];
    bool is_of_32_bits = find_lanes(&shuffle, 4, indexes);
    if (!is_unary && (is_of_32_bits || !moves))
        return by_sources(rewriter, &shuffle);
    if (stays && has(rewriter, X64_PSHUFB))
        return as_byte_lookup(rewriter, &shuffle);
    if (shuffle.size == XMM_SIZE)
        return by_words(rewriter, &shuffle);
    if (!is_unary)
        return by_sources(rewriter, &shuffle);
    return shuffle.size == YMM_SIZE && has(rewriter, X64_PSHUFB)
               ? by_exchanging_halves(rewriter, shuffle)
               : by_result_halves(rewriter, &shuffle);
}

IrValue rewrite_constant_shuffle(const Rewriter *rewriter) {
    IrInst inst = rewriter->inst;
    const uint8_t *indexes = ir_vector_bytes(rewriter->function, inst.c);
    Shuffle shuffle = {.a = inst.a, .b = inst.b, .size = rewriter->size};
    for (uint32_t i = 0; i < shuffle.size; i++) {
        uint32_t within = i % rewriter->lane_size;
        shuffle.bytes[i] =
            (indexes[i - within] * rewriter->lane_size + within) % (2 * shuffle.size);
    }
    return rewrite(rewriter, shuffle);
}
