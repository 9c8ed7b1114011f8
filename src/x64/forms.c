/* Builds the table of instruction forms from forms.def. */
#include "x64/forms.h"

#include <elf.h>

/* An operand travels through these macros as kind * 4 + role. */
#define NONE 0
#define R(kind) (KIND_##kind * 4 + ROLE_READ)
#define W(kind) (KIND_##kind * 4 + ROLE_WRITE)
#define RW(kind) (KIND_##kind * 4 + ROLE_READ + ROLE_WRITE)
#define IS_REG(operand) ((operand) / 4 == KIND_REG || (operand) / 4 == KIND_XMM)
#define REG_PART(operand) ((operand)*IS_REG(operand))
#define RM_PART(operand) ((operand) * !IS_REG(operand))
#define OPERAND(operand) \
    { (operand) / 4, (operand) % 4 }

const Form x64_forms[FORM_COUNT] = {
#define FORM(name, text, widths, destination, source, immediate, prefix, opcode, digit, traits) \
    {text,                                                                                      \
     opcode,                                                                                    \
     traits,                                                                                    \
     WIDTHS_##widths,                                                                           \
     immediate,                                                                                 \
     prefix,                                                                                    \
     digit,                                                                                     \
     OPERAND(REG_PART(destination) + REG_PART(source)),                                         \
     OPERAND(RM_PART(destination) + RM_PART(source)),                                           \
     IS_REG(destination)},
#include "x64/forms.def"
#undef FORM
};

const uint8_t x64_form_kinds[FORM_COUNT] = {
    [FORM_GOTO] = GOTO_FORM,
    [FORM_BRANCH] = BRANCH_FORM,
    [FORM_JUMP_VIA] = INDIRECT_JUMP_FORM,
    [FORM_RET] = RETURN_FORM,
    [FORM_ASM] = SEQUENCE_FORM,
    [FORM_TLS_LOOKUP] = SEQUENCE_FORM,
    [FORM_TRACKING_CALL] = SEQUENCE_FORM,
    [FORM_CATCHING_CALL] = LABELED_SEQUENCE_FORM,
    [FORM_PROBE] = LABELED_SEQUENCE_FORM,
    [FORM_CHECK] = LABELED_SEQUENCE_FORM,
};

const ModeInfo x64_modes[MODE_COUNT] = {
    [MODE_POOL] = {R_X86_64_PC32, ""},
    [MODE_SYMBOL] = {R_X86_64_PC32, ""},
    [MODE_GOT] = {R_X86_64_REX_GOTPCRELX, "@GOTPCREL"},
    [MODE_CALLEE] = {R_X86_64_PLT32, "@PLT"},
    [MODE_GOT_CALLEE] = {R_X86_64_GOTPCRELX, "@GOTPCREL"},
    [MODE_TP_OFFSET] = {R_X86_64_TPOFF32, "@tpoff"},
    [MODE_GOT_TP] = {R_X86_64_GOTTPOFF, "@gottpoff"},
    [MODE_DTP_OFFSET] = {R_X86_64_DTPOFF32, "@dtpoff"},
    [MODE_TLS_SYMBOL] = {R_X86_64_TLSGD, "@tlsgd"},
    [MODE_TLS_MODULE] = {R_X86_64_TLSLD, "@tlsld"},
    [MODE_TLS_DESCRIPTOR] = {R_X86_64_GOTPC32_TLSDESC, "@TLSDESC"},
    [MODE_TLS_CALL] = {R_X86_64_TLSDESC_CALL, "@TLSCALL"},
};
