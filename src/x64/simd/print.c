/* The text of a SIMD instruction. AT&T syntax has the operands in the reverse of Intel's order:
 *
 *   vrangeps $5, {sae}, %zmm3, %zmm2, %zmm1{%k1}{z}
 */
#include "x64/simd/private.h"

typedef struct Printer {
    Assembler *assembler;
    Buffer *out;
    SimdInst simd;
    const char *separator;
} Printer;

/* Where no register shows the size of memory, a suffix must. */
static char size_suffix(const SimdInst *simd) {
    uint32_t length = x64_code_length(simd->code);
    if (simd->inst.mode == MODE_REGISTER)
        return 0;
    if (simd->row->shape == X64_SHAPE_FROM_INTEGER)
        return simd->row->element == 8 ? 'q' : 'l';
    if (simd->row->shape == X64_SHAPE_CLASSIFY ||
        (simd->row->shape == X64_SHAPE_NARROW && simd->encoding != X64_LEGACY && length < 64))
        return "xyz"[length / 32];
    return 0;
}

/* The assembler knows nothing of the function's features. Left alone, it takes VEX where it can. */
static const char *encoding_prefix(const SimdInst *simd) {
    if (strstr(simd->row->name, "_VEX"))
        return "{vex} ";
    bool could_be_vex =
        !simd->has_new_register && x64_has_encoding(X64_EVERY_FEATURE, simd->code, X64_VEX);
    return simd->encoding == X64_EVEX && could_be_vex ? "{evex} " : "";
}

static void print_mnemonic(Buffer *out, const SimdInst *simd) {
    bool is_next = simd->encoding == X64_EVEX && (simd->row->traits & X64_TRAIT_NEXT_IN_EVEX);
    buffer_printf(out, "\t%s", encoding_prefix(simd));
    if (simd->encoding != X64_LEGACY && !(simd->row->traits & X64_TRAIT_NO_V))
        buffer_char(out, 'v');
    x64_write_mnemonic(out, simd->code + is_next);
    if (size_suffix(simd))
        buffer_char(out, size_suffix(simd));
}

static void start_operand(Printer *printer) {
    buffer_string(printer->out, printer->separator);
    printer->separator = ", ";
}

static void print_address(Printer *printer) {
    MachineInst inst = printer->simd.inst;
    for (const X64Operand *source = printer->simd.shape->sources; source->place; source++)
        if (source->place == X64_AT_INDEX)
            inst.width = x64_register_size(printer->simd.code, source->kind);
    print_memory(printer->assembler, &inst);
    if (printer->simd.code & X64_BROADCAST)
        buffer_printf(printer->out, "{1to%u}",
                      x64_code_length(printer->simd.code) / printer->simd.row->element);
}

static bool is_written_out(const SimdInst *simd, X64Place place) {
    if (place == X64_AT_VVVV)
        return simd->encoding != X64_LEGACY;
    if (place == X64_AT_XMM0)
        return simd->shape->result.place != place;
    return place >= X64_AT_REG && place <= X64_AT_IS4;
}

static void print_operand(Printer *printer, X64Operand operand) {
    const SimdInst *simd = &printer->simd;
    if (!is_written_out(simd, operand.place))
        return;
    start_operand(printer);
    Register reg = operand.place == X64_AT_XMM0  ? XMM0
                   : operand.place == X64_AT_IS4 ? simd->is4
                                                 : simd->inst.registers[field_of(0, operand.place)];
    if (operand.place == simd->rm.place && simd->inst.mode != MODE_REGISTER)
        print_address(printer);
    else
        print_register(printer->out, reg, x64_register_size(simd->code, operand.kind));
}

static void print_rounding(Printer *printer) {
    const SimdInst *simd = &printer->simd;
    start_operand(printer);
    if (simd->row->traits & X64_TRAIT_ROUNDS)
        buffer_printf(printer->out, "{r%c-sae}", "nduz"[simd->code >> ROUNDING_SHIFT]);
    else
        buffer_string(printer->out, "{sae}");
}

void print_simd(Assembler *assembler, const MachineInst *inst) {
    Printer printer = {assembler, &assembler->code.body, decode_simd(assembler, inst), "\t"};
    const SimdInst *simd = &printer.simd;
    print_mnemonic(printer.out, simd);
    if (simd->shape->immediate && simd->shape->immediate != X64_IMMEDIATE_SCALE) {
        start_operand(&printer);
        buffer_printf(printer.out, "$%u", simd->immediate);
    }
    bool owes_rounding = simd->code & X64_ROUND;
    for (int i = X64_MOST_SOURCES; i-- > 0;) {
        if (owes_rounding && x64_kind_is_vector(simd->shape->sources[i].kind)) {
            print_rounding(&printer);
            owes_rounding = false;
        }
        print_operand(&printer, simd->shape->sources[i]);
    }
    print_operand(&printer, simd->shape->result);
    if (simd->mask) {
        bool zeroes = (simd->code & X64_ZERO) && simd->shape->result.kind != X64_KIND_K;
        buffer_char(printer.out, '{');
        print_register(printer.out, simd->mask, 8);
        buffer_string(printer.out, zeroes ? "}{z}" : "}");
    }
    buffer_char(printer.out, '\n');
}
