/* Writes every row of instructions.def, at each length and in each encoding, as ELF bytes and as
 * text, for comparing the encoder with GNU as. The operands reach each special case of the
 * encoding.
 *
 * Usage: x64_simd_sample STEM
 */
#include "both_formats.h"

#include "x64/simd/private.h"

typedef struct Sampler {
    Assembler *assembler;
    IrValue target;
    X64Code code;
    X64Encoding encoding;
} Sampler;

typedef struct Place {
    Register base, index;
    int32_t displacement;
} Place;

static Register register_for(const Sampler *sampler, X64Kind kind, uint32_t number) {
    if (kind == X64_KIND_K)
        return K0 + number % 7 + 1;
    if (kind == X64_KIND_MM)
        return MM0 + number % 8;
    if (!x64_kind_is_vector(kind))
        return RAX + number % 16;
    bool can_be_high =
        sampler->encoding != X64_LEGACY && number >= 16 &&
        x64_has_encoding(sampler->assembler->function->features, sampler->code, X64_EVEX);
    return (can_be_high ? XMM16 : XMM0) + number % 16;
}

/* `numbers` is by field. Without a place, the operand that may be in memory is a register. */
static void sample(const Sampler *sampler, const uint8_t *numbers, const Place *place) {
    X64Code code = sampler->code;
    const X64Shape *shape = x64_shape(code);
    MachineInst inst = {.form = FORM_SIMD, .immediate = simd_immediate(code, 5)};
    X64Place in_rm = X64_AT_NOWHERE;
    if (place)
        inst.registers[FIELD_INDEX] = place->index;
    for (int i = -1; i < X64_MOST_SOURCES; i++) {
        X64Operand operand = i < 0 ? shape->result : shape->sources[i];
        int field = field_of(code, operand.place);
        if (!operand.place || operand.place > X64_AT_INDEX)
            continue;
        in_rm = field == FIELD_RM ? operand.place : in_rm;
        if (field != FIELD_VVVV || sampler->encoding != X64_LEGACY)
            inst.registers[field] = register_for(sampler, operand.kind, numbers[field]);
    }
    if (code & (X64_MERGE | X64_ZERO))
        inst.registers[field_of(code, X64_AT_MASK)] = K0 + 1 + numbers[0] % 7;
    if (place) {
        if ((in_rm != X64_AT_RM && in_rm != X64_AT_MEM) || (code & X64_ROUND) ||
            ((code & X64_ZERO) && shape->result.place == X64_AT_RM) ||
            (!place->base && x64_shape_has(shape, X64_AT_INDEX)))
            return;
        inst.mode = place->base ? MODE_MEMORY : MODE_SYMBOL;
        inst.reference = sampler->target;
        inst.registers[FIELD_RM] = place->base;
        inst.displacement = place->displacement;
        inst.detail = numbers[0] % 4;
    }
    if (place || (in_rm != X64_AT_MEM && !(code & X64_BROADCAST)))
        assemble(sampler->assembler, &inst);
}

static void sample_operands(const Sampler *sampler) {
    static const uint8_t numbers[][MACHINE_OPERAND_COUNT] = {
        {1, 6, 3, 2}, {9, 2, 12, 7}, {3, 14, 5, 11}, {20, 27, 17, 30}, {28, 0, 25, 4}};
    static const Place places[COUNT_OF(numbers)] = {
        {RAX, 0, 64}, {R13, R10, 0}, {RSP, RCX, -2}, {R9, 0, 1024}, {0, 0, 12}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        sample(sampler, numbers[i], NULL);
        sample(sampler, numbers[i], &places[i]);
    }
}

/* Without AVX, with everything, and with only AVX-512's form of what came before it. */
static void sample_code(Sampler *sampler, IrFunction *function, X64Code code) {
    CpuFeatures everything = X64_EVERY_FEATURE;
    CpuFeatures choices[] = {everything & ~(X64_HAS_AVX | X64_HAS_AVX512F), everything,
                             everything & ~(X64_HAS_FMA | X64_HAS_F16C)};
    X64Encoding previous = X64_UNENCODABLE;
    for (size_t i = 0; i < COUNT_OF(choices); i++, previous = sampler->encoding) {
        function->features = choices[i];
        sampler->code = code;
        sampler->encoding = x64_encoding(choices[i], code);
        bool is_replaced =
            sampler->encoding == X64_LEGACY && has_trait(code, X64_TRAIT_NEXT_IN_LEGACY);
        if (sampler->encoding != previous && !is_replaced)
            sample_operands(sampler);
    }
}

static void sample_row(Sampler *sampler, IrFunction *function, X64Code id) {
    X64Code mode = has_trait(id, X64_TRAIT_ROUNDS) ? id % 4 << ROUNDING_SHIFT : 0;
    const X64Code options[] = {
        0, X64_MERGE, X64_ZERO, X64_ROUND | mode, X64_ROUND | mode | X64_ZERO, X64_BROADCAST};
    if (!~(x64_needed_features(id) & x64_needed_features(id | X64_256) &
           x64_needed_features(id | X64_512) & x64_needed_features(id | X64_MERGE)))
        internal_error("%s has no encoding", x64_instruction(id)->name);
    for (uint32_t size = 16; size <= 64; size *= 2)
        for (size_t i = 0; i < COUNT_OF(options); i++)
            sample_code(sampler, function, id | x64_length_code(size) | options[i]);
}

static void fill_sample(IrUnit *unit, Obj *obj, ObjFormat format) {
    IrSymbol *symbol = ir_symbol_new(unit, "sample", IR_EXTERNAL);
    IrSymbol *target = ir_symbol_new(unit, "target", IR_EXTERNAL);
    symbol->is_function = true;
    IrFunction *function = ir_function_new(symbol, NO_LOCATION);
    Assembler assembler = {.format = format};
    Sampler sampler = {&assembler, .target = ir_symbol_address(function, target, 0)};
    assembler_start(&assembler, function, 1);
    for (X64Code id = 1; id < X64_INSTRUCTION_COUNT; id++)
        sample_row(&sampler, function, id);
    assembler_finish(&assembler);
    obj_add_function(obj, &assembler.code);
    assembler_free(&assembler);
    ir_function_free(function);
}

int main(int argc, char **argv) {
    if (argc != 2)
        internal_error("usage: x64_simd_sample STEM");
    write_both_formats(argv[1], (ObjOptions){.source_name = "sample"}, fill_sample);
    return 0;
}
