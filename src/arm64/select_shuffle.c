/* Vector constants, and moving lanes about. Each function gives the last instruction, and has added
 * those before it.
 */
#include "arm64/select.h"

/* ---- Constants ---- */

/* movi and mvni hold one byte of each lane. For 64 bits, movi holds a bit for each byte. */
static bool is_pattern(uint64_t bits, NeonCode code, MachineInst *inst) {
    uint32_t lane = neon_lane(code);
    uint64_t ones = UINT64_MAX >> (64 - 8 * lane),
             held = (neon_row_id(code) == NEON_MVNI ? ~bits : bits) & ones;
    *inst = arm64_neon(code, ZR, ZR);
    if (!neon_exists(inst->detail) || bits != (bits & ones) * (UINT64_MAX / ones))
        return false;
    if (lane < WORD) {
        inst->displacement = held ? __builtin_ctzll(held) & -8 : 0;
        inst->immediate = (uint8_t)(held >> inst->displacement);
        return held >> inst->displacement <= UINT8_MAX;
    }
    for (int i = 0; i < WORD; i++)
        inst->immediate |= (int32_t)(bits >> 8 * i & 1) << i;
    return bits == (bits & UINT64_MAX / UINT8_MAX) * UINT8_MAX;
}

MachineInst arm64_vector_constant(Selector *selector, const uint8_t *bytes) {
    ObjCode *code = &selector->arm64->assembler.code;
    ObjPoolItem item = {.size = QUADWORD};
    memcpy(item.bits, bytes, QUADWORD);
    MachineInst inst;
    NeonWidth width = item.bits[0] == item.bits[1] ? NEON_128 : NEON_64; /* clears the high half */
    for (uint32_t lane = 1; lane <= WORD && (width == NEON_128 || !item.bits[1]); lane *= 2)
        if (is_pattern(item.bits[0], NEON_CODE(NEON_MOVI, width, lane), &inst) ||
            is_pattern(item.bits[0], NEON_CODE(NEON_MVNI, width, lane), &inst))
            return inst;
    VECTOR_PUSH(NULL, code->pool, item);
    return (MachineInst){.form = FORM_LOAD_POOL,
                         .flags = IN_POOL,
                         .width = QUADWORD,
                         .mode = MODE_PAGE,
                         .reference = code->pool.count - 1};
}

/* ---- Shuffles ---- */

/* Each byte of the result, by its number among those of the first source and then the second. */
typedef struct Shuffle {
    IrValue sources[2];
    bool is_zero[2];
    uint8_t bytes[QUADWORD];
} Shuffle;

/* Which lane of its two operands an instruction puts in lane `i`. `number` is its constant. */
static uint32_t source_lane(NeonRowId row, uint32_t i, uint32_t count, uint32_t number) {
    uint32_t is_second = (row - NEON_ZIP1) % 2;
    switch (row) {
    case NEON_DUPlane: return number;
    case NEON_EXT: return number + i;
    case NEON_REV64: return i ^ (count / 2 - 1);
    case NEON_REV32: return i ^ (count / 4 - 1);
    case NEON_REV16: return i ^ 1;
    case NEON_ZIP1:
    case NEON_ZIP2: return i / 2 + is_second * count / 2 + i % 2 * count;
    case NEON_UZP1:
    case NEON_UZP2: return 2 * i + is_second;
    default: return i - i % 2 + is_second + i % 2 * count;
    }
}

/* One zero is as good as another. */
static bool takes(const Shuffle *shuffle, uint32_t lane, uint32_t i, uint32_t source) {
    uint32_t range = shuffle->sources[0] == shuffle->sources[1] ? QUADWORD : 2 * QUADWORD;
    for (uint32_t byte = 0; byte < lane; byte++) {
        uint32_t wanted = shuffle->bytes[i * lane + byte], given = (source * lane + byte) % range;
        if (wanted != given &&
            (wanted / QUADWORD != given / QUADWORD || !shuffle->is_zero[given / QUADWORD]))
            return false;
    }
    return true;
}

static bool is_permutation(Selector *selector, const Shuffle *shuffle, uint32_t lane,
                           MachineInst *inst) {
    static const uint16_t rows[] = {NEON_DUPlane, NEON_EXT,  NEON_REV64, NEON_REV32,
                                    NEON_REV16,   NEON_ZIP1, NEON_ZIP2,  NEON_UZP1,
                                    NEON_UZP2,    NEON_TRN1, NEON_TRN2};
    uint32_t count = QUADWORD / lane, number = shuffle->bytes[0] / lane;
    for (size_t r = 0; r < COUNT_OF(rows) && number < count; r++) {
        uint32_t i = 0;
        while (neon_exists(NEON_CODE(rows[r], NEON_128, lane)) && i < count &&
               takes(shuffle, lane, i, source_lane(rows[r], i, count, number)))
            i++;
        if (i < count)
            continue;
        bool is_binary = target_arm64_rows[rows[r]].operands[2];
        *inst = arm64_on_values(selector, rows[r], lane, shuffle->sources[0],
                                is_binary ? shuffle->sources[1] : IR_NONE);
        inst->immediate = (int32_t)number;
        return true;
    }
    return false;
}

/* Whether it is the first source with one lane changed. */
static bool is_insertion(Selector *selector, const Shuffle *shuffle, uint32_t lane,
                         MachineInst *inst) {
    uint32_t count = QUADWORD / lane, changed = 0;
    for (uint32_t i = 0; i < count; i++)
        changed |= !takes(shuffle, lane, i, i) << i;
    uint32_t target = changed ? __builtin_ctz(changed) : 0;
    uint32_t source = shuffle->bytes[(size_t)target * lane] / lane;
    if (changed >> target > 1 || !takes(shuffle, lane, target, source))
        return false;
    Register old = arm64_use(selector, shuffle->sources[0]);
    *inst = updating(old,
                     on_lanes(NEON_INSlane, lane,
                              source < count ? old : arm64_use(selector, shuffle->sources[1]), ZR));
    inst->immediate = (int32_t)target;
    inst->displacement = (int32_t)(source % count);
    return true;
}

/* For an index that is out of range, tbl gives 0, and tbx keeps what was there. */
static MachineInst look_up(Selector *selector, NeonRowId row, const Shuffle *shuffle) {
    Register table = arm64_use(selector, shuffle->sources[0]);
    return on_lanes(row, 1, table,
                    arm64_step(selector, arm64_vector_constant(selector, shuffle->bytes)));
}

MachineInst arm64_shuffle(Selector *selector, const IrInst *inst) {
    const uint8_t *indexes = ir_vector_bytes(selector->function, inst->c);
    uint32_t size = ir_type_size(inst->detail), count = QUADWORD / size, from_b = 0;
    for (size_t i = 0; i < count; i++)
        from_b += (indexes[i * size] & count) != 0;
    IrValue a = from_b == count ? inst->b : inst->a, b = from_b ? inst->b : inst->a;
    bool is_a_zero = is_filled_with(selector, a, 0), is_b_zero = is_filled_with(selector, b, 0);
    Shuffle orders[] = {{{a, b}, {is_a_zero, is_b_zero}, {0}},
                        {{b, a}, {is_b_zero, is_a_zero}, {0}}};
    uint32_t order_count = a == b ? 1 : 2;
    for (uint32_t i = 0; i < QUADWORD; i++) {
        orders[0].bytes[i] = (indexes[i - i % size] * size + i % size) % (order_count * QUADWORD);
        orders[1].bytes[i] = orders[0].bytes[i] ^ QUADWORD;
    }
    MachineInst made;
    for (uint32_t lane = WORD; lane; lane /= 2)
        for (uint32_t i = 0; i < order_count; i++)
            if (is_permutation(selector, &orders[i], lane, &made) ||
                is_insertion(selector, &orders[i], lane, &made))
                return made;
    made = look_up(selector, NEON_TBLof1, &orders[a != b && is_a_zero]);
    if (a == b || is_a_zero || is_b_zero)
        return made;
    Register from_first = arm64_step(selector, made);
    return updating(from_first, look_up(selector, NEON_TBXof1, &orders[1]));
}

/* ---- Single lanes ---- */

bool arm64_is_lane(Selector *selector, IrValue scalar, uint32_t lane, Lane *found) {
    IrValue bits = arm64_low_bytes(selector, scalar, lane);
    const IrInst *extract = subtree(selector, bits, IR_VEXTRACT);
    if (extract && ir_type_size(extract->detail) == lane)
        *found = (Lane){arm64_use(selector, extract->a), extract->offset};
    else if (ir_is_float(ir_of(selector, scalar)->type))
        *found = (Lane){arm64_use(selector, scalar), 0};
    else
        return false;
    return true;
}

/* The plain load of just one lane that gives the scalar, or NULL. */
static const IrInst *lane_load(Selector *selector, IrValue scalar, uint32_t lane) {
    const IrInst *load = subtree(selector, arm64_low_bytes(selector, scalar, lane), IR_LOAD);
    return load && ir_type_size(load->detail) == lane && !ir_has_effect(load) ? load : NULL;
}

static Register address_in(Selector *selector, const IrInst *access) {
    Place place = arm64_place_at(selector, access->a, access->offset, 0);
    return place.mode == MODE_OFFSET && !place.displacement
               ? place.registers[1]
               : arm64_address_of(selector, place, NO_REGISTER);
}

/* `rows` are for a scalar in memory, in a vector register, and in a general one. */
static MachineInst from_scalar(Selector *selector, const uint16_t rows[3], IrValue scalar,
                               uint32_t lane, int32_t *index) {
    const IrInst *load = lane_load(selector, scalar, lane);
    Lane source;
    if (load)
        return on_lanes(rows[0], lane, address_in(selector, load), ZR);
    if (!arm64_is_lane(selector, scalar, lane, &source))
        return on_lanes(rows[2], lane, arm64_use(selector, arm64_low_bytes(selector, scalar, lane)),
                        ZR);
    *index = source.index;
    return on_lanes(rows[1], lane, source.reg, ZR);
}

MachineInst arm64_splat(Selector *selector, const IrInst *inst) {
    static const uint16_t rows[] = {NEON_LD1R, NEON_DUPlane, NEON_DUP};
    int32_t index = 0;
    MachineInst splat = from_scalar(selector, rows, inst->a, ir_type_size(inst->detail), &index);
    splat.immediate = index;
    return splat;
}

static bool is_narrowed_half(const Selector *selector, const IrInst *insert) {
    const IrInst *half = subtree(selector, insert->b, IR_VEXTRACT);
    const IrInst *narrow = half ? subtree(selector, half->a, IR_INTRINSIC) : NULL;
    return narrow && ir_type_size(insert->detail) == WORD && insert->offset && !half->offset &&
           neon_has(narrow->call->code, NEON_NARROW) && neon_width(narrow->call->code) == NEON_64;
}

MachineInst arm64_insertion(Selector *selector, const IrInst *inst) {
    static const uint16_t rows[] = {NEON_LD1lane, NEON_INSlane, NEON_INS};
    Register old = arm64_use(selector, inst->a);
    int32_t index = 0;
    MachineInst insert = from_scalar(selector, rows, inst->b, ir_type_size(inst->detail), &index);
    if (is_narrowed_half(selector, inst)) { /* that has a form for the high half */
        MachineInst narrow = selector->machine->insts.items[--selector->machine->insts.count];
        insert = on_lanes(neon_row_id(narrow.detail), neon_lane(narrow.detail), narrow.registers[1],
                          narrow.registers[2]);
        insert.immediate = narrow.immediate;
        return updating(old, insert);
    }
    insert.immediate = inst->offset;
    insert.displacement = index;
    return updating(old, insert);
}

/* A float in the first lane is the vector's own register. */
static Register scalar_in(Selector *selector, IrType type, uint32_t lane, Lane source,
                          Register wanted) {
    if (!source.index && !ir_is_integer(type) && lane >= 4)
        return arm64_copy(selector, wanted ?: arm64_new_register(selector, type), source.reg);
    NeonCode code = !ir_is_integer(type) ? NEON_CODE(NEON_DUPscalar, NEON_128, lane)
                                         : NEON_CODE(NEON_UMOV, lane == WORD, lane);
    MachineInst move = arm64_neon(code, source.reg, ZR);
    move.immediate = source.index;
    return arm64_produce(selector, type, wanted, move);
}

Register arm64_extract(Selector *selector, const IrInst *inst, Register wanted) {
    return scalar_in(selector, inst->type, ir_type_size(inst->detail),
                     (Lane){arm64_use(selector, inst->a), inst->offset}, wanted);
}

Register arm64_widen(Selector *selector, IrValue scalar, Register wanted) {
    uint32_t size = width_of(selector, scalar);
    const IrInst *load = lane_load(selector, scalar, size);
    Lane source;
    if (load)
        return arm64_load(selector, IR_V128, load->detail,
                          arm64_place_at(selector, load->a, load->offset, size), wanted);
    if (arm64_is_lane(selector, scalar, size, &source))
        return scalar_in(selector, IR_V128, size, source, wanted);
    return arm64_produce(selector, IR_V128, wanted,
                         operation(FORM_FMOV_IN, size, arm64_use(selector, scalar), ZR));
}

bool arm64_store_lane(Selector *selector, const IrInst *store) {
    uint32_t lane = ir_type_size(store->detail);
    const IrInst *extract =
        subtree(selector, arm64_low_bytes(selector, store->b, lane), IR_VEXTRACT);
    if (!extract || ir_type_size(extract->detail) < lane || (store->flags & IR_VOLATILE) ||
        ir_ordering(store))
        return false;
    Register vector = arm64_use(selector, extract->a);
    if (!extract->offset) {
        arm64_store(selector, arm64_place_at(selector, store->a, store->offset, lane), lane,
                    vector);
        return true;
    }
    MachineInst inst =
        updating(vector, on_lanes(NEON_ST1lane, lane, address_in(selector, store), ZR));
    inst.immediate = (int32_t)(extract->offset * ir_type_size(extract->detail) / lane);
    arm64_add(selector, inst);
    return true;
}
