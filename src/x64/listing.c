/* Instructions for the views, as the register allocator saw them. */
#include "x64/private.h"

static void write_inst(void *state, Buffer *out, const MachineInst *inst) {
    static const char *const pseudo_names[] = {[FORM_COPY] = "copy",
                                               [FORM_GOTO] = "goto",
                                               [FORM_BRANCH] = "branch",
                                               [FORM_UNREACHABLE] = "unreachable",
                                               [FORM_ZERO] = "zero",
                                               [FORM_ASM] = "asm",
                                               [FORM_TLS_LOOKUP] = "tls_lookup",
                                               [FORM_CATCHING_CALL] = "catching_call",
                                               [FORM_PROBE] = "probe"};
    Assembler *printer = state;
    Buffer *text = &printer->code.body;
    text->length = 0;
    if (x64_forms[inst->form].widths != WIDTHS_PSEUDO || inst->form == FORM_SIMD) {
        print_inst(printer, inst);
        buffer_append(out, text->bytes + 1, text->length - 2);
        return;
    }
    buffer_string(text, pseudo_names[inst->form]);
    const char *separator = "\t";
    if (inst->mode != MODE_REGISTER) {
        buffer_string(text, separator);
        print_memory(printer, inst);
    }
    for (int field = FIELD_RM; inst->mode == MODE_REGISTER && field >= FIELD_REG; field--) {
        if (inst->registers[field]) {
            buffer_string(text, separator);
            print_register(text, inst->registers[field], 8);
            separator = ", ";
        }
    }
    buffer_append(out, text->bytes, text->length);
}

static void write_register(Buffer *out, Register reg) {
    print_register(out, reg, 8);
}

const Listing *x64_listing(void *state) {
    X64 *x64 = state;
    Assembler printer = {
        .format = OBJ_TEXT, .function = x64->function, .code.symbol = x64->function->symbol};
    const Listing *listing = backend_list(&x64->layout, x64->variable_registers,
                                          (ListingWriter){&printer, write_inst, write_register});
    assembler_free(&printer);
    return listing;
}
