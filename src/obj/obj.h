/* Object files: sections, symbols, relocations, unwind tables and debug information, as ELF bytes
 * or assembler text.
 *
 * The back end hands over each function as an ObjCode. Its body is machine code or assembler text,
 * as the format asks, and every offset in it counts bytes of that body. So labels and unwind rules
 * are described once: the ELF writer turns them into tables, and the text writer into lines at
 * those places. All that this stage knows of the machine is in an ObjMachine.
 */
#ifndef LRCC_OBJ_H
#define LRCC_OBJ_H

#include "ir/ir.h"
#include "obj/tracking.h"

typedef enum ObjFormat { OBJ_ELF, OBJ_TEXT } ObjFormat;

/* A field in machine code that depends on an address. */
typedef struct ObjRelocation {
    uint32_t offset;
    uint32_t type;          /* one of the machine's ELF relocation types */
    const IrSymbol *symbol; /* NULL for an item of the function's pool */
    uint32_t pool_item;
    int64_t addend;
} ObjRelocation;

/* A place in the body. Its number is its index in ObjCode.labels; offsets never fall. */
typedef struct ObjLabel {
    uint32_t offset;
    const IrSymbol *symbol; /* a label symbol that is defined here too, or NULL */
} ObjLabel;

/* Read-only data that belongs to one function: a constant, or a jump table whose 32-bit entries are
 * each a label's distance from the table.
 */
typedef struct ObjPoolItem {
    uint32_t size; /* of a constant, and its alignment: 4 to 64. 0 for a table. */
    uint64_t bits[8];
    uint32_t label_count;
    const uint32_t *labels;
} ObjPoolItem;

/* How to find the caller's frame from `offset` on (DWARF 5, 6.4.2). Registers are DWARF's. */
typedef enum ObjUnwindKind {
    OBJ_CFA,      /* the canonical frame address is register + value */
    OBJ_SAVED,    /* the register is saved at the frame address + value */
    OBJ_RESTORED, /* the register holds the caller's value again */
    OBJ_REMEMBER, /* push the rules in force */
    OBJ_RECALL,   /* pop them */
    OBJ_SIGNING   /* the return address gains its signature, or loses it */
} ObjUnwindKind;

typedef struct ObjUnwindStep {
    uint32_t offset;
    ObjUnwindKind kind;
    uint32_t register_number;
    int64_t value;
} ObjUnwindStep;

/* The code from `offset` on is for this place in the source. */
typedef struct ObjLine {
    uint32_t offset;
    Location location;
    /* Only for code with `tracking`. Several statements may begin at one offset. */
    bool is_statement, ends_prologue;
} ObjLine;

/* A slot's address is the canonical frame address plus `offset`, rounded down to `alignment`. */
typedef struct ObjSlot {
    int64_t offset;
    uint32_t alignment; /* 0 if the slot is not in the frame */
    uint32_t moved_by;  /* if not 0, the slot is this far past the address that is kept there */
} ObjSlot;

/* An exception from the call that returns to one label goes to the other, its landing pad. */
typedef struct ObjCallSite {
    uint32_t return_label, landing_pad;
} ObjCallSite;

typedef struct ObjCode {
    const IrSymbol *symbol;
    uint32_t alignment;
    CpuFeatures features; /* the function's, if the assembler must be told of them */
    Buffer body;
    VECTOR(ObjRelocation) relocations; /* in order of offset; none in text */
    VECTOR(ObjLabel) labels;
    VECTOR(ObjPoolItem) pool;
    VECTOR(ObjUnwindStep) unwind;   /* in order of offset */
    VECTOR(ObjCallSite) call_sites; /* likewise. Exceptions pass through all other calls. */

    /* Only if they were asked for. The first line is the function's own, for its prologue. */
    VECTOR(ObjLine) lines; /* in order of offset */
    VECTOR(ObjSlot) slots; /* by the index of the IrSlot */
    IrScope *scope;        /* the function's */
    ObjTracking *tracking; /* NULL unless it is optimized, and its variables are wanted */
} ObjCode;

/* A copy, only for reading, that lasts as long as the arena. */
const ObjCode *obj_copy_code(Arena *arena, const ObjCode *code);
void obj_free_code(ObjCode *code);

/* Functions that code may call though the source does not name them. They are in no IrUnit, so any
 * thread may use a copy of one at any time.
 */
typedef enum ObjRuntimeFunction {
    OBJ_STACK_SMASHED,
    OBJ_TLS_ADDRESS,
    OBJ_PERSONALITY,
    OBJ_STACK_SECRET, /* an object, where the thread pointer does not lead to one */
    OBJ_RUNTIME_COUNT
} ObjRuntimeFunction;

extern const IrSymbol obj_runtime_functions[OBJ_RUNTIME_COUNT];

/* Debug information needs each ObjCode's lines and slots. */
typedef struct ObjDebugOptions {
    int level;      /* 0 for none, 1 for lines and functions, more for variables and types too */
    int version;    /* of DWARF: 2 to 5 */
    bool is_strict; /* GNU's extensions are left out */
    bool no_columns;
    const char *split_path; /* if most of it is to be moved to a file of its own */
    const char *producer, *source_path, *folder;
    PrefixMaps prefixes;
    Diagnostics *diag;
} ObjDebugOptions;

/* A 64-bit little-endian machine, as ELF, DWARF and GNU as see it. */
typedef struct ObjMachine {
    uint16_t elf_machine;
    const char *code_mark; /* if not NULL, the symbol that tells tools where instructions start */

    /* Relocation types for data. */
    uint32_t absolute[9];   /* an address, by its size in bytes */
    uint32_t relative_32;   /* an address less that of the field */
    uint32_t thread_offset; /* eight bytes: a thread-local object's offset in its module's block */

    /* The type that does the same for an offset in a section, or 0 if only a symbol will do. */
    uint32_t (*section_relocation)(uint32_t type);

    /* Fills in a field that needs only the distance to its target, and says whether this is one. */
    bool (*resolve_relative)(uint8_t *field, uint32_t type, int64_t distance);

    /* With the no-operation instructions that GNU as would use. */
    void (*fill_with_nops)(uint8_t *bytes, size_t count);
    uint32_t shortest_nop;

    /* DWARF's register numbers, and the unwind rules in force on entering a function. */
    uint32_t stack_pointer, return_address;
    const ObjUnwindStep *entry_rules;
    uint32_t entry_rule_count;

    /* The assembler's syntax. */
    const char *before_thread_offset, *after_thread_offset; /* around the symbol */
    const char *separators; /* the characters that can end a name among an instruction's operands */
} ObjMachine;

/* A GNU program property, which the linker merges with those of other objects. */
typedef struct ObjProperty {
    uint32_t type, bits; /* with no bits it is left out */
} ObjProperty;

typedef struct ObjOptions {
    const ObjMachine *machine;
    ObjFormat format;
    const char *source_name;
    bool function_sections, data_sections;
    ObjProperty property;
    ObjDebugOptions debug;
} ObjOptions;

typedef struct Obj Obj;

Obj *obj_new(const IrUnit *unit, ObjOptions options);
void obj_free(Obj *obj);

/* Copies what it needs, so the caller may reuse `code`. */
void obj_add_function(Obj *obj, const ObjCode *code);

/* Defines a symbol by its `data` or `alias`. An alias comes after its target. The data is not
 * copied: it must last until obj_finish.
 */
void obj_add_symbol(Obj *obj, const IrSymbol *symbol);

/* Appends the whole file to `out`. Linkage and visibility are read only now, since a later
 * declaration may change them. A label symbol that no function defined points at the end of the
 * code, and its distance from any other label is 0.
 */
void obj_finish(Obj *obj, Buffer *out);

/* How assembler text names things. */
void obj_write_symbol(Buffer *out, const IrSymbol *symbol);
void obj_write_label(Buffer *out, const IrSymbol *function, uint32_t label);
void obj_write_pool_item(Buffer *out, const IrSymbol *function, uint32_t item);

/* These go around inline assembly, so that the assembler's messages name its line in the source. */
void obj_begin_asm(Buffer *out, const IrAsm *assembly);
void obj_end_asm(Buffer *out, const IrAsm *assembly);

#endif
