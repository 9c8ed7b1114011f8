/* Writes every row of the instruction table, with many operands, as ELF bytes and as text, for
 * comparing the encoder with GNU as. The operands reach each special case of the encoding.
 *
 * Usage: x64_sample STEM
 */
#include "both_formats.h"

#include "x64/assemble.h"

typedef struct Sampler {
    Assembler *assembler;
    IrValue target;
} Sampler;

static void sample_immediates(Sampler *sampler, MachineInst inst) {
    static const int32_t values[] = {0,   1,    7,     -1,        127,      -128,
                                     128, -129, 32767, INT32_MAX, INT32_MIN};
    Immediate kind = x64_forms[inst.form].immediate;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        inst.immediate = values[i];
        bool fits =
            kind == IMM_8
                ? values[i] >= 0 && values[i] < 8
                : inst.width >= 4 ||
                      values[i] == ir_extend_bits(inst.width == 1 ? IR_S8 : IR_S16, values[i]);
        if (kind == IMM_64)
            inst.displacement = values[COUNT_OF(values) - 1 - i];
        if (fits)
            assemble(sampler->assembler, &inst);
        if (kind == NO_IMM || kind == BY_CL)
            break;
    }
}

static void sample_memory(Sampler *sampler, MachineInst inst) {
    static const struct {
        Register base, index;
        uint8_t scale;
        int32_t displacement;
    } places[] = {{RAX, 0, 0, 0},   {RSP, 0, 0, 0},    {RBP, 0, 0, 0},      {R12, 0, 0, 127},
                  {R13, 0, 0, 0},   {RSI, 0, 0, -128}, {R9, 0, 0, 128},     {RSP, RBP, 0, -129},
                  {RBP, R12, 1, 0}, {R13, RAX, 2, 0},  {RDI, R15, 3, 4096}, {0, RCX, 3, 0},
                  {0, R10, 2, -8},  {0, 0, 0, 4096}};
    Condition condition = inst_condition(&inst);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        MachineInst placed = inst;
        placed.mode = MODE_MEMORY;
        placed.registers[FIELD_RM] = places[i].base;
        placed.registers[FIELD_INDEX] = places[i].index;
        placed.detail = places[i].scale;
        placed.displacement = places[i].displacement;
        inst_set_condition(&placed, condition);
        sample_immediates(sampler, placed);
    }
    inst.mode = MODE_SYMBOL;
    inst.reference = sampler->target;
    inst.displacement = 12;
    sample_immediates(sampler, inst);
}

static void sample_operands(Sampler *sampler, MachineInst inst) {
    static const uint8_t numbers[] = {0, 3, 4, 7, 8, 13};
    const Form *form = &x64_forms[inst.form];
    for (size_t i = 0; i < (form->reg.kind ? COUNT_OF(numbers) : 1); i++) {
        if (form->reg.kind)
            inst.registers[FIELD_REG] = (form->reg.kind == KIND_XMM ? XMM0 : RAX) + numbers[i];
        if (form->rm.kind >= KIND_RM && !(form->traits & NO_MEMORY))
            sample_memory(sampler, inst);
        MachineInst in_register = inst;
        for (uint32_t number = 0; number < 16 && form->rm.kind != KIND_MEM; number++) {
            in_register.registers[FIELD_RM] = (form->rm.kind == KIND_XMM_RM ? XMM0 : RAX) + number;
            sample_immediates(sampler, in_register);
        }
    }
}

static void sample_form(Sampler *sampler, MachineInst inst) {
    Assembler *assembler = sampler->assembler;
    OperandKind kind = x64_forms[inst.form].rm.kind;
    if (kind == KIND_LABEL) {
        /* To the first label, which is far, and to a new one, which is near. */
        assemble_jump(assembler, inst.form, inst_condition(&inst), 0);
        assemble_jump(assembler, inst.form, inst_condition(&inst), assembler->code.labels.count);
        assemble_label(assembler, NULL);
    } else if (kind == KIND_CALLEE) {
        inst.mode = MODE_CALLEE;
        inst.reference = sampler->target;
        assemble(assembler, &inst);
    } else if (kind == KIND_NONE) {
        assemble(assembler, &inst);
    } else {
        sample_operands(sampler, inst);
    }
}

/* The body of `symbol`. `target` is a symbol for the instructions to refer to. */
static void sample_instructions(Assembler *assembler, const IrSymbol *symbol, IrSymbol *target) {
    static const uint8_t least_widths[] = {
        [WIDTHS_PSEUDO] = 16, [WIDTHS_BARE] = 8, [WIDTHS_SCALAR] = 4, [WIDTHS_PACKED] = 4,
        [WIDTHS_BWLQ] = 1,    [WIDTHS_LQ] = 4,   [WIDTHS_Q] = 8};
    IrFunction *function = ir_function_new(target, NO_LOCATION);
    Sampler sampler = {assembler, ir_symbol_address(function, target, 0)};
    assembler_start(assembler, function, 1);
    assembler->code.symbol = symbol;
    assemble_label(assembler, NULL);
    for (FormId id = 0; id < FORM_COUNT; id++) {
        bool is_conditional = x64_forms[id].traits & CONDITIONAL;
        for (uint8_t width = least_widths[x64_forms[id].widths]; width <= 8; width *= 2) {
            for (Condition condition = IF_B; condition <= (is_conditional ? IF_G : IF_B);
                 condition++) {
                MachineInst inst = {.form = id, .width = width};
                inst_set_condition(&inst, condition);
                sample_form(&sampler, inst);
            }
        }
    }
    assembler_finish(assembler);
    ir_function_free(function);
}

static void fill_sample(IrUnit *unit, Obj *obj, ObjFormat format) {
    IrSymbol *sample = ir_symbol_new(unit, "sample", IR_EXTERNAL);
    sample->is_function = true;
    Assembler assembler = {.format = format};
    IrSymbol *target = ir_symbol_new(unit, "target", IR_EXTERNAL);
    sample_instructions(&assembler, sample, target);
    obj_add_function(obj, &assembler.code);
    assembler_free(&assembler);
}

int main(int argc, char **argv) {
    if (argc != 2)
        internal_error("usage: x64_sample STEM");
    write_both_formats(argv[1], (ObjOptions){.source_name = "sample"}, fill_sample);
    return 0;
}
