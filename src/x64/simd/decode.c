/* Takes a MachineInst apart, for the encoder and the printer.
 *
 * To mix SSE's encoding with AVX's is slow. So in a function that has AVX, the SSE rows of
 * forms.def come here too, and turn into rows of instructions.def.
 */
#include "x64/simd/private.h"

static X64Code code_of_form(const MachineInst *inst) {
    /* By whether the width is 8. */
    static const uint16_t rows[FORM_SIMD][2] = {
        [FORM_MOVS] = {X64_MOVSS_LOAD, X64_MOVSD_LOAD},
        [FORM_MOVS_TO] = {X64_MOVSS_TO, X64_MOVSD_TO},
        [FORM_MOVUPS] = {X64_MOVUPS, X64_MOVUPS},
        [FORM_MOVUPS_TO] = {X64_MOVUPS_TO, X64_MOVUPS_TO},
        [FORM_MOVAPS] = {X64_MOVAPS, X64_MOVAPS},
        [FORM_ADDS] = {X64_ADDSS, X64_ADDSD},
        [FORM_SUBS] = {X64_SUBSS, X64_SUBSD},
        [FORM_MULS] = {X64_MULSS, X64_MULSD},
        [FORM_DIVS] = {X64_DIVSS, X64_DIVSD},
        [FORM_MINS] = {X64_MINSS, X64_MINSD},
        [FORM_MAXS] = {X64_MAXSS, X64_MAXSD},
        [FORM_SQRTS] = {X64_SQRTSS, X64_SQRTSD},
        [FORM_UCOMIS] = {X64_UCOMISS, X64_UCOMISD},
        [FORM_COMIS] = {X64_COMISS, X64_COMISD},
        [FORM_ANDPS] = {X64_ANDPS, X64_ANDPS},
        [FORM_XORPS] = {X64_XORPS, X64_XORPS},
        [FORM_CVTSS2SD] = {X64_CVTSS2SD, X64_CVTSS2SD},
        [FORM_CVTSD2SS] = {X64_CVTSD2SS, X64_CVTSD2SS},
        [FORM_CVTSI2SS] = {X64_CVTSI2SS, X64_CVTSI2SS_64},
        [FORM_CVTSI2SD] = {X64_CVTSI2SD, X64_CVTSI2SD_64},
        [FORM_CVTTSS2SI] = {X64_CVTTSS2SI, X64_CVTTSS2SI_64},
        [FORM_CVTTSD2SI] = {X64_CVTTSD2SI, X64_CVTTSD2SI_64},
        [FORM_MOVD_IN] = {X64_MOVD_IN, X64_MOVD_IN},
        [FORM_MOVQ_IN] = {X64_MOVQ_IN, X64_MOVQ_IN},
        [FORM_MOVD_OUT] = {X64_MOVD_OUT, X64_MOVD_OUT},
        [FORM_MOVQ_OUT] = {X64_MOVQ_OUT, X64_MOVQ_OUT},
        [FORM_KMOV] = {X64_KMOVW, X64_KMOVQ},
        [FORM_KMOV_TO] = {X64_KMOVW_TO, X64_KMOVQ_TO}};
    return rows[inst->form][inst->width == 8] | x64_length_code(inst->width);
}

X64Code simd_code_of(const MachineInst *inst) {
    return inst->form == FORM_SIMD ? simd_code(inst) : code_of_form(inst);
}

/* An FMA's rows 132 and 213 differ by just this exchange. */
void exchange_last_sources(MachineInst *inst) {
    X64Code code = simd_code(inst);
    SWAP(inst->registers[FIELD_RM], inst->registers[FIELD_VVVV]);
    if (has_trait(code, X64_TRAIT_FUSES) && fused_row(code) < 2)
        inst->immediate = simd_immediate(fused_row(code) ? code - 1 : code + 1, 0);
}

static X64Operand operand_in_rm(const X64Shape *shape) {
    X64Operand found = {0};
    for (int i = -1; i < X64_MOST_SOURCES; i++) {
        X64Operand operand = i < 0 ? shape->result : shape->sources[i];
        if (operand.place >= X64_AT_RM && operand.place <= X64_AT_MEM)
            found = operand;
    }
    return found;
}

static Register take_register(SimdInst *simd, X64Place place) {
    Register *field = &simd->inst.registers[field_of(simd->code, place)];
    Register reg = *field;
    *field = NO_REGISTER;
    return reg;
}

SimdInst decode_simd(const Assembler *assembler, const MachineInst *inst) {
    X64Code code = simd_code_of(inst);
    SimdInst simd = {.inst = *inst,
                     .code = code,
                     .row = x64_instruction(code),
                     .shape = x64_shape(code),
                     .encoding = x64_encoding(assembler->function->features, code),
                     .rm = operand_in_rm(x64_shape(code)),
                     .immediate = (uint8_t)inst->immediate};
    if (code & (X64_MERGE | X64_ZERO))
        simd.mask = take_register(&simd, X64_AT_MASK);
    if (x64_shape_has(simd.shape, X64_AT_IS4))
        simd.is4 = take_register(&simd, X64_AT_IS4);

    Register *registers = simd.inst.registers;
    for (int field = 0; field < MACHINE_OPERAND_COUNT; field++)
        simd.has_new_register |= registers[field] >= XMM16 && registers[field] < FIRST_VIRTUAL;
    if (simd.has_new_register)
        simd.encoding = X64_EVEX;

    /* A source that is left out is the result's own register. */
    if (simd.rm.place && inst->mode == MODE_REGISTER && !registers[FIELD_RM])
        registers[FIELD_RM] = registers[FIELD_REG];
    if (x64_shape_has(simd.shape, X64_AT_VVVV) && !registers[FIELD_VVVV])
        registers[FIELD_VVVV] = registers[FIELD_REG];
    return simd;
}
