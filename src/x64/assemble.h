/* Turns finished instructions into the body of an ObjCode, as bytes or as text. */
#ifndef LRCC_X64_ASSEMBLE_H
#define LRCC_X64_ASSEMBLE_H

#include "obj/obj.h"
#include "x64/forms.h"

/* Something whose offset or size is not known until the jumps have been sized. */
typedef struct Mark {
    enum { MARK_LABEL, MARK_JUMP, MARK_ALIGN } kind;
    uint32_t offset;                   /* in the bytes that are known */
    uint32_t address;                  /* in the finished body */
    uint32_t item;                     /* the label; or the most padding */
    uint32_t line_count, unwind_count; /* of those that come before it */
    uint8_t size;
    union {
        uint8_t alignment;
        uint8_t condition; /* of a jump, as is the form */
    };
    uint16_t form;
} Mark;

typedef struct Assembler {
    ObjFormat format;
    const IrFunction *function; /* whose leaves name the symbols */
    ObjCode code;
    Location location;  /* of the latest line */
    Buffer known;       /* machine code but for jumps and padding */
    VECTOR(Mark) marks; /* on the heap, as are the vectors in `code` */
} Assembler;

void assembler_start(Assembler *assembler, const IrFunction *function, uint32_t alignment);
void assembler_finish(Assembler *assembler);
void assembler_free(Assembler *assembler);

/* Labels are numbered as they are defined. */
void assemble_label(Assembler *assembler, const IrSymbol *symbol);
void assemble_jump(Assembler *assembler, FormId form, Condition condition, uint32_t label);
void assemble_alignment(Assembler *assembler, uint8_t alignment, uint32_t most_padding);
void assemble_bytes(Assembler *assembler, const char *bytes);
void assemble_raw(Assembler *assembler, const uint8_t *bytes, size_t count);
void assemble_unwind(Assembler *assembler, ObjUnwindKind kind, Register reg, int64_t value);
int32_t dwarf_register_number(Register physical);

/* For bytes and for text. An instruction has only physical registers by now, and no MODE_FRAME. */
void encode_inst(Assembler *assembler, const MachineInst *inst);
void print_inst(Assembler *assembler, const MachineInst *inst);

/* Those two pass on what forms.def cannot give, to simd/. */
static inline bool is_for_simd(const Assembler *assembler, const MachineInst *inst) {
    return form_is_sse(inst->form) &&
           (inst->form == FORM_SIMD || (assembler->function->features & X64_HAS_AVX));
}

X64Code simd_code_of(const MachineInst *inst);
void exchange_last_sources(MachineInst *inst);
void encode_simd(Assembler *assembler, const MachineInst *inst);
void print_simd(Assembler *assembler, const MachineInst *inst);

typedef struct ModrmContext {
    uint8_t digit, immediate_size;
    uint8_t unit; /* of a displacement that has one byte */
} ModrmContext;

/* Writes the ModR/M byte, and any SIB byte and displacement. Gives their end. */
uint8_t *encode_modrm(Assembler *assembler, uint8_t *out, const MachineInst *inst,
                      ModrmContext context);

void print_memory(Assembler *assembler, const MachineInst *inst);
void print_register(Buffer *out, Register reg, uint32_t width);

enum { SHORT_JUMP_SIZE = 2 };
uint8_t long_jump_size(FormId form);
void encode_jump(uint8_t *bytes, const Mark *jump, int32_t distance);

/* In machine code, assembler_finish adds the jumps and padding that come before. */
static inline uint32_t assembler_offset(const Assembler *assembler) {
    return (uint32_t)(assembler->format == OBJ_ELF ? assembler->known.length
                                                   : assembler->code.body.length);
}

static inline void assemble_location(Assembler *assembler, Location location) {
    if (location != assembler->location)
        VECTOR_PUSH(NULL, assembler->code.lines,
                    (ObjLine){assembler_offset(assembler), .location = location});
    assembler->location = location;
}

static inline void assemble(Assembler *assembler, const MachineInst *inst) {
    if (assembler->format == OBJ_ELF)
        encode_inst(assembler, inst);
    else
        print_inst(assembler, inst);
}

extern const ObjMachine x64_obj_machine;

#endif
