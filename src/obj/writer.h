/* What the files of this stage share.
 *
 * obj.c and sections.c decide what goes where. They say it through an ObjWriter, whose operations
 * are those of an assembler: text.c prints each as a directive, and elf.c carries it out.
 */
#ifndef LRCC_OBJ_WRITER_H
#define LRCC_OBJ_WRITER_H

#include "obj/numbers.h"
#include "obj/obj.h"

#include <elf.h>

#ifndef SHF_GNU_RETAIN /* before glibc 2.33 */
#define SHF_GNU_RETAIN (1 << 21)
#endif

/* ---- Sections ---- */

typedef enum SectionKind {
    SECTION_TEXT,
    SECTION_COLD_TEXT,
    SECTION_DATA,
    SECTION_BSS,
    SECTION_RODATA,
    SECTION_RELRO,
    SECTION_TLS_DATA,
    SECTION_TLS_BSS,
    SECTION_CONSTANTS_4, /* these five are in order of size */
    SECTION_CONSTANTS_8,
    SECTION_CONSTANTS_16,
    SECTION_CONSTANTS_32,
    SECTION_CONSTANTS_64,
    SECTION_INIT_ARRAY,
    SECTION_FINI_ARRAY,
    SECTION_PREINIT_ARRAY,
    SECTION_UNWIND,
    SECTION_EXCEPTION_TABLES,
    SECTION_PATCH_AREAS,
    SECTION_PROPERTY_NOTE,
    SECTION_STACK_NOTE,
    SECTION_DEBUG_ENTRIES,
    SECTION_DEBUG_ABBREVIATIONS,
    SECTION_DEBUG_LINES,
    SECTION_DEBUG_ADDRESSES,
    SECTION_DEBUG_RANGES,
    SECTION_DEBUG_RANGE_LISTS,
    SECTION_DEBUG_MACROS,
    SECTION_DEBUG_OLD_MACROS,
    SECTION_DEBUG_LOCATIONS,
    SECTION_DEBUG_LOCATION_LISTS,
    SECTION_DEBUG_ADDRESS_TABLE,
    SECTION_SPLIT_ENTRIES,
    SECTION_SPLIT_ABBREVIATIONS,
    SECTION_SPLIT_RANGE_LISTS,
    SECTION_SPLIT_LOCATIONS,
    SECTION_SPLIT_LOCATION_LISTS,
    SECTION_SPLIT_MACROS,
    SECTION_SPLIT_OLD_MACROS,
    SECTION_KIND_COUNT
} SectionKind;

/* A long run of bytes that a section holds without a copy. */
typedef struct Span {
    size_t position;      /* where it belongs among the copied bytes */
    const uint8_t *bytes; /* NULL for zeros */
    uint64_t length;
} Span;

typedef struct ObjSymbol ObjSymbol;

/* A field that holds symbol - minus + addend. With no `minus`, the field's own address stands in.
 */
typedef struct Difference {
    uint64_t offset;
    uint32_t size;
    const ObjSymbol *symbol, *minus;
    int64_t addend;
} Difference;

typedef struct Section {
    const char *name;
    uint32_t index;                   /* in Obj.sections */
    uint32_t type, flags, entry_size; /* SHT_* and SHF_* */

    /* The ELF writer's contents. */
    uint32_t alignment;
    uint64_t size;
    Buffer copied;
    VECTOR(Span) spans;
    VECTOR(Elf64_Rela) relocations; /* each names its symbol by ObjSymbol.id */
    VECTOR(Difference) differences;
} Section;

uint64_t obj_hash(const char *bytes, size_t count);

Section *section_standard(Obj *obj, SectionKind kind);

/* The section of this kind whose name ends in a dot and `suffix`. */
Section *section_with_suffix(Obj *obj, SectionKind kind, const char *suffix);

/* Where a function or an object goes; NULL if it is a common block, which the linker places. */
Section *section_for_symbol(Obj *obj, const IrSymbol *source, bool has_alias);
Section *section_for_jump_table(Obj *obj, const IrSymbol *function);

/* ---- Symbols ---- */

typedef enum ObjSymbolKind {
    SYMBOL_OF_UNIT,
    SYMBOL_LABEL,
    SYMBOL_POOL_ITEM,
    SYMBOL_MARK
} ObjSymbolKind;

/* Anything with an address: a symbol of the unit, a numbered label or pool item of a function, or a
 * mark, which is a label for debug information.
 */
struct ObjSymbol {
    const IrSymbol *source; /* the symbol itself, or that function; NULL for a mark */
    Section *section;       /* NULL while undefined */
    uint64_t value, size; /* the value is an offset in the section; only the ELF writer knows it */
    uint32_t number;
    uint32_t id; /* in Obj.symbols */
    ObjSymbolKind kind;
    bool is_common;
    bool has_alias;
    bool is_lost_label; /* its block was never written out */
    bool is_needed;     /* ELF writer: a relocation names it in the symbol table */
};

ObjSymbol *obj_symbol(Obj *obj, const IrSymbol *source);
ObjSymbol *obj_new_mark(Obj *obj);

/* A label of the function that has just been written. */
ObjSymbol *obj_label(Obj *obj, const ObjSymbol *function, const ObjCode *code, uint32_t number);

/* Below this come the indices of a unit's symbols. */
enum { FIRST_RUNTIME_INDEX = INT32_MAX - OBJ_RUNTIME_COUNT };

ObjSymbol *obj_runtime_symbol(Obj *obj, ObjRuntimeFunction which);

/* Where the unit has a symbol with a runtime function's name, makes the two one. */
void obj_merge_runtime_symbols(Obj *obj);

/* Goes on in this section, defines the mark at its end, and gives the mark. */
ObjSymbol *obj_place_mark(Obj *obj, SectionKind kind, ObjSymbol *mark);

static inline bool obj_is_thread_local(const ObjSymbol *symbol) {
    return symbol->source && symbol->source->is_thread_local;
}

/* Whether the symbol is only the assembler's business, like any whose name starts with ".L". */
static inline bool obj_is_private(const ObjSymbol *symbol) {
    return symbol->kind != SYMBOL_OF_UNIT || symbol->source->linkage == IR_PRIVATE;
}

/* STB_* and STT_*. */
uint8_t obj_binding(const ObjSymbol *symbol);
uint8_t obj_type(const ObjSymbol *symbol);

/* ---- The two writers ---- */

/* All but the last two add to Obj.section. */
typedef struct ObjWriter {
    void (*align)(Obj *obj, uint32_t alignment);
    void (*define)(Obj *obj, ObjSymbol *symbol);
    /* The bytes must last until the file is finished. NULL stands for zeros. */
    void (*bytes)(Obj *obj, const uint8_t *bytes, uint64_t count);
    /* `size` bytes that hold symbol - minus + addend. Either symbol may be NULL. A thread-local
     * one stands for its offset in a thread's block.
     */
    void (*field)(Obj *obj, uint32_t size, ObjSymbol *symbol, ObjSymbol *minus, int64_t addend);
    /* In LEB128, `addend` and the distance between two symbols that one section already has. */
    void (*distance)(Obj *obj, const ObjSymbol *from, const ObjSymbol *to, int64_t addend);
    /* The body of a function just defined, with its label symbols, unwind rules and Obj.rows. */
    void (*body)(Obj *obj, ObjSymbol *function, const ObjCode *code);
    void (*alias)(Obj *obj, ObjSymbol *symbol, ObjSymbol *target);
    void (*finish)(Obj *obj, Buffer *out);
} ObjWriter;

extern const ObjWriter obj_elf_writer, obj_text_writer;

/* A gap in the text, for the directives that enter a section or else describe a symbol. */
typedef struct TextGap {
    size_t position;
    const Section *section;
    const ObjSymbol *symbol;
} TextGap;

/* What debug information says of a place in a function's body. */
typedef struct ObjRow {
    uint32_t offset;
    uint32_t file, line, column; /* a row of the line table, unless `file` is 0 */
    bool ends_prologue;
    bool is_inside_statement; /* so it is no place for a debugger to stop */
    ObjSymbol *mark;          /* or NULL */
} ObjRow;

typedef struct Dwarf Dwarf;

struct Obj {
    const IrUnit *unit;
    ObjOptions options;
    const ObjWriter *writer;
    Arena arena;

    VECTOR(Section *) sections;
    Section *standard_sections[SECTION_KIND_COUNT];
    Map sections_by_name;
    Section *section; /* the one being added to */

    VECTOR(ObjSymbol *) symbols;
    VECTOR(ObjSymbol *) by_index; /* by IrSymbol.index; NULL until first needed */
    VECTOR(ObjSymbol *) waiting;  /* objects and aliases, which are written last */
    VECTOR(ObjSymbol *) pool;     /* of the function being added */
    Map constants;
    ObjSymbol *runtime[OBJ_RUNTIME_COUNT]; /* NULL until first needed */

    ObjSymbol *personality;     /* a word with that routine's address; NULL until first needed */
    ObjSymbol *exception_table; /* of the function being added, if it has call sites */
    size_t common_entries[2];   /* ELF writer: 1 + the offsets of the CIEs without and with those */

    Dwarf *dwarf;               /* NULL without -g */
    VECTOR(ObjRow) rows;        /* of the function being added, in order of offset */
    VECTOR(const char *) files; /* that rows name, from 1 on */

    struct {
        Buffer lines;
        VECTOR(TextGap) gaps;
        const Section *section;   /* the one that the lines have entered */
        bool is_inside_statement; /* as the latest row was */
    } text;
};

/* Adds a plain number to Obj.section. */
static inline void obj_write_number(Obj *obj, uint32_t size, uint64_t value) {
    obj->writer->field(obj, size, NULL, NULL, (int64_t)value);
}

/* ---- Unwind rules ---- */

/* How the tables for unwinding hold an address (Linux Standard Base, "DWARF Extensions"). */
enum {
    ENCODING_UNSIGNED_32 = 0x03,
    ENCODING_RELATIVE_32 = 0x1b,
    ENCODING_INDIRECT_32 = 0x9b, /* relative, and of a word that holds the address */
    ENCODING_OMITTED = 0xff
};

/* These go before and after a function with call sites. The first sets Obj.exception_table. */
void obj_announce_exception_table(Obj *obj);
void obj_add_exception_table(Obj *obj, ObjSymbol *function, const ObjCode *code);

/* Follows which register the frame address is based on, starting from the stack pointer. Says
 * whether `step` is an OBJ_CFA that keeps that register, for which there is a shorter form.
 */
bool obj_unwind_keeps_base(uint32_t *base, const ObjUnwindStep *step);

/* ---- Within the text writer ---- */

void text_write_name(Buffer *out, const ObjSymbol *symbol);

/* Writes a symbol's or section's name, in quotes if it needs them. */
void text_write_identifier(Buffer *out, const char *name);
void text_write_string(Buffer *out, const char *bytes, size_t count);

/* ---- Within the ELF writer ---- */

enum { ELF_SHORTEST_SPAN = 256 }; /* fewer bytes are copied */

static inline void elf_append(Section *section, const void *bytes, size_t count) {
    buffer_append(&section->copied, bytes, count);
    section->size += count;
}

/* The low `size` bytes of a number. */
static inline void elf_append_fixed(Section *section, uint64_t value, size_t size) {
    encode_fixed(&section->copied, value, size);
    section->size += size;
}

void elf_append_unsigned(Section *section, uint64_t value); /* in LEB128 */
void elf_append_signed(Section *section, int64_t value);

/* Whether a relocation has to name the symbol, where an offset in its section will not do. */
bool elf_needs_symbol(const Obj *obj, uint32_t type, const ObjSymbol *symbol);
void elf_add_unwind_table(Obj *obj, ObjSymbol *function, const ObjCode *code);
void elf_write_file(Obj *obj, Buffer *out);

#endif
