/* Writes every row of AArch64's instruction tables, at each of its widths and with many operands,
 * as an object and as text. Each kind of operand runs through the values at the edges of its range.
 */
#include "both_formats.h"

#include "arm64/private.h"

enum { SAMPLE_COUNT = 64, NEON_SAMPLE_COUNT = 13 };

#define PICK(turn, ...) \
    ((const int64_t[]){__VA_ARGS__})[(turn) % COUNT_OF(((int64_t[]){__VA_ARGS__}))]

/* As a set of bits. */
static uint32_t widths_of(FormId id) {
    switch (id) {
    case FORM_LDRS_32: return 1 | 2;
    case FORM_TBZ:
    case FORM_TBNZ: return 4 | 8;
    default: break;
    }
    static const uint8_t by_sizing[] = {
        [SIZING_FIXED] = 8,       [SIZING_SF] = 12,        [SIZING_SF_N] = 12,
        [SIZING_PRECISION] = 12,  [SIZING_SIZE] = 15,      [SIZING_SIGNED_SIZE] = 7,
        [SIZING_FLOAT_SIZE] = 31, [SIZING_FLOAT_PAIR] = 28};
    return by_sizing[arm64_forms[id].sizing];
}

static bool is_general(Operand operand) {
    if (operand.kind == KIND_REGISTER)
        return strchr("Rwx", operand.naming);
    return operand.kind == KIND_EXTENDED || operand.kind == KIND_MEMORY ||
           operand.kind == KIND_PAIR_MEMORY || operand.kind == KIND_BASE;
}

/* What the number 31 means in this place. */
static Register last_register(const MachineInst *inst, Operand operand) {
    FormId form = inst->form;
    bool is_sum = form >= FORM_ADD && form <= FORM_CMP_EXTEND && (form - FORM_ADD) % 3 != 0;
    bool is_mask = form == FORM_AND_IMM || form == FORM_ORR_IMM || form == FORM_EOR_IMM;
    if (operand.kind != KIND_REGISTER)
        return operand.kind == KIND_EXTENDED ? ZR : SP;
    if (operand.field == 0)
        return is_mask || (is_sum && form < FORM_ADDS) || form == FORM_ADD_SYMBOL ? SP : ZR;
    return is_sum || form == FORM_ADD_SYMBOL ? SP : ZR;
}

/* The fields differ in each sample, as those of some instructions must. */
static void set_register(MachineInst *inst, Operand operand, uint32_t turn) {
    uint32_t number = (turn * 5 + operand.field * 7) % 32;
    inst->registers[operand.field] = !is_general(operand) ? V0 + number
                                     : number < 31        ? X0 + number
                                                          : last_register(inst, operand);
}

/* A run of ones, rotated in an element that is then repeated. */
static uint64_t some_mask(uint32_t width, uint32_t turn) {
    uint32_t size = MIN(2U << turn % 6, 8 * width);
    uint32_t ones = (uint32_t)PICK(turn / 6, 1, size - 1, size / 2);
    uint32_t rotation = (uint32_t)PICK(turn / 18, 0, size - 1, size / 2, 1);
    uint64_t mask = 0;
    for (uint32_t bit = 0; bit < 64; bit++)
        mask |= (uint64_t)((bit + rotation) % size < ones) << bit;
    return mask;
}

static uint64_t small_float(uint32_t width, uint32_t turn) {
    double number = (double)(PICK(turn, 16, 17, 31, -16, -31) * (1 << turn / 5 % 8)) / 128;
    float single = (float)number;
    uint64_t bits = 0;
    memcpy(&bits, width == WORD ? (void *)&number : &single, width);
    return bits;
}

static void set_symbol(MachineInst *inst, IrValue symbol, Mode mode, uint32_t turn) {
    inst->mode = mode;
    inst->reference = symbol;
    inst->displacement =
        mode == MODE_PAGE || mode == MODE_LOW ? (int32_t)PICK(turn, 0, 16, -4096) : 0;
}

static void set_memory(MachineInst *inst, IrValue symbol, uint32_t turn) {
    int64_t width = inst->width;
    inst->mode = PICK(turn, MODE_OFFSET, MODE_INDEX, MODE_BEFORE, MODE_AFTER, MODE_LOW);
    turn /= 5;
    if (inst->mode == MODE_OFFSET) {
        inst->displacement = (int32_t)PICK(turn, 0, width, 4095 * width, -256, -1, 1, 255);
    } else if (inst->mode == MODE_INDEX) {
        inst->registers[2] = X0 + turn * 5 % 31;
        inst->detail = PICK(turn, UXTX, UXTW, SXTW);
        inst->immediate = turn % 2 ? __builtin_ctz(inst->width) : 0;
    } else if (inst->mode == MODE_LOW) {
        set_symbol(inst, symbol, MODE_LOW, turn);
    } else {
        inst->displacement = (int32_t)PICK(turn, -256, -1, 1, 255);
    }
}

static void set_operand(MachineInst *inst, OperandKind kind, IrValue symbol, uint32_t turn) {
    int64_t width = inst->width, bits = 8 * width;
    int64_t number = PICK(turn, 0, 1, bits / 2, bits - 2, bits - 1);
    switch (kind) {
    case KIND_SHIFT: {
        bool rotates =
            !(inst->form >= FORM_ADD && inst->form <= FORM_CMP) && inst->form != FORM_NEG;
        inst->detail = turn / 5 % (rotates ? 4 : 3);
        break;
    }
    case KIND_EXTENDED:
        number = turn % 5;
        inst->detail = PICK(turn / 5, UXTB, UXTH, UXTW, SXTB, SXTH, SXTW);
        if (width == WORD && (inst->registers[0] == SP || inst->registers[1] == SP))
            inst->detail = UXTX; /* as takes lsl for an extension only beside sp */
        break;
    case KIND_CONDITION:
    case KIND_OPPOSITE:
    case KIND_SUFFIX: inst->detail = turn % ARM64_CONDITION_COUNT; return;
    case KIND_MASK: *inst = with_number(*inst, some_mask(width, turn)); return;
    case KIND_SMALL_FLOAT: *inst = with_number(*inst, small_float(width, turn)); return;
    case KIND_FLAGS: inst->displacement = (int32_t)(turn % 16); return;
    case KIND_ADDEND: number = PICK(turn, 0, 1, 4095, 4096, 0xfff000); break;
    case KIND_HALFWORD:
        number = PICK(turn, 0, 1, 0x8000, 0xffff, 0x1234);
        inst->detail = turn * 16 % bits;
        break;
    case KIND_FIELD_OUT:
    case KIND_FIELD_IN:
        inst->detail = PICK(turn / 5, 1, bits - number, (bits - number + 1) / 2);
        break;
    case KIND_BIT: number = width == WORD ? 32 + turn % 32 : turn % 32; break;
    case KIND_FIVE_BITS: number = turn % 32; break;
    case KIND_NEAR_LABEL:
    case KIND_LABEL:
    case KIND_FAR_LABEL: {
        int64_t reach = 1 << (kind == KIND_NEAR_LABEL ? 15 : kind == KIND_LABEL ? 20 : 27);
        inst->mode = MODE_RELATIVE;
        inst->displacement =
            (int32_t)PICK(turn, -reach, -INST_SIZE, INST_SIZE, reach - INST_SIZE, 0);
        return;
    }
    case KIND_MEMORY: set_memory(inst, symbol, turn); return;
    case KIND_PAIR_MEMORY:
        inst->mode = PICK(turn, MODE_OFFSET, MODE_BEFORE, MODE_AFTER);
        inst->displacement = (int32_t)(width * PICK(turn / 3, -64, -1, 1, 63));
        return;
    case KIND_SYMBOL:
        set_symbol(inst, symbol,
                   inst->form == FORM_ADRP         ? PICK(turn / 3, MODE_PAGE, MODE_GOT_PAGE)
                   : inst->form == FORM_ADD_SYMBOL ? MODE_LOW
                                                   : MODE_CALLEE,
                   turn);
        return;
    case KIND_LEFT_COUNT:
    case KIND_RIGHT_COUNT:
    case KIND_ROTATION:
    case KIND_LOWEST_BIT: break;
    default: return;
    }
    inst->immediate = (int32_t)number;
}

static void sample_form(Assembler *assembler, FormId id, uint32_t width, IrValue symbol) {
    const Operand *operands = arm64_forms[id].operands;
    for (uint32_t turn = 0; turn < (operands->kind ? SAMPLE_COUNT : 1); turn++) {
        MachineInst inst = {.form = id, .width = width};
        for (const Operand *operand = operands; operand->kind; operand++) {
            if (operand->role)
                set_register(&inst, *operand, turn);
            set_operand(&inst, operand->kind, symbol, turn);
        }
        arm64_assemble(assembler, inst);
    }
}

/* A list must not wrap round, and an index into lanes of 16 bits leaves room for 16 registers. */
static void sample_neon(Assembler *assembler, NeonCode code, uint32_t turn) {
    const NeonRow *row = neon_row(code);
    MachineInst inst = {.form = FORM_NEON, .detail = code};
    for (uint32_t field = 0; row->operands[field]; field++) {
        NeonOperand operand = row->operands[field];
        uint32_t count = operand == NEON_ELEMENT && neon_lane(code) == 2 ? 16
                         : neon_is_list(operand)                         ? 33 - row->list_length
                                                 : 32 - (operand >= NEON_GENERAL);
        inst.registers[field] = (operand < NEON_GENERAL ? V0 : X0) + (turn * 5 + field * 7) % count;
    }
    NeonInput inputs[MOST_INSTRUCTION_OPERANDS];
    int32_t *number = &inst.immediate;
    for (uint32_t i = 0, count = target_arm64_list_inputs(code, inputs); i < count; i++) {
        if (inputs[i].size)
            continue;
        int most = inputs[i].most - (neon_has(code, NEON_LONG) && neon_has(code, NEON_LEFT));
        *number = (int32_t)PICK(turn + i, inputs[i].least, most, (most + 1) / 2, most * 2 / 3);
        number = &inst.displacement;
    }
    if (neon_has(code, NEON_PATTERN) && neon_lane(code) < WORD)
        inst.displacement = (int32_t)(turn % neon_lane(code) * 8);
    arm64_assemble(assembler, inst);
}

static void sample_all_neon(Assembler *assembler) {
    static const char extensions[][9] = {"+crc", "+rdma", "+dotprod", "+crypto", "+sha3"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        assembler->code.features |= target_arm64.cpu->feature_named(extensions[i]);
    for (NeonRowId row = NEON_NO_ROW + 1; row < NEON_ROW_COUNT; row++)
        EACH_BIT (arrangement, target_arm64_rows[row].arrangements)
            for (uint32_t turn = 0; turn < NEON_SAMPLE_COUNT && target_arm64_rows[row].operands[1];
                 turn++)
                sample_neon(assembler, row | arrangement << NEON_ROW_BITS, turn);
}

static void fill_sample(IrUnit *unit, Obj *obj, ObjFormat format) {
    IrSymbol *sample = ir_symbol_new(unit, "sample", IR_EXTERNAL);
    sample->is_function = true;
    IrFunction *function = ir_function_new(sample, NO_LOCATION);
    IrValue symbol = ir_symbol_address(function, ir_symbol_new(unit, "target", IR_EXTERNAL), 0);
    Assembler assembler = {format, function, .code = {.symbol = sample, .alignment = INST_SIZE}};
    for (FormId id = 0; id < FORM_COUNT; id++)
        EACH_BIT (logarithm, widths_of(id))
            sample_form(&assembler, id, 1U << logarithm, symbol);
    unit->target = &target_arm64;
    sample_all_neon(&assembler);
    obj_add_function(obj, &assembler.code);
    arm64_free_assembler(&assembler);
    ir_function_free(function);
}

int main(int argc, char **argv) {
    if (argc != 2)
        internal_error("usage: arm64_sample STEM");
    write_both_formats(
        argv[1], (ObjOptions){.source_name = "sample", .machine = &arm64_obj_machine}, fill_sample);
    return 0;
}
