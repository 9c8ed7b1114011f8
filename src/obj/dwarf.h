/* What the files that write debug information share. The format is DWARF, versions 2 to 5.
 *
 *   dwarf_code.c    as each function arrives: its rows of the line table, and its scopes' extents
 *   dwarf_lines.c   the table of files, and the line table in bytes
 *   dwarf_unit.c    at the end: entries for the unit, its functions, scopes and variables
 *   dwarf_types.c   entries for the types that those refer to
 *   dwarf_calls.c   entries for the calls in optimized code
 *   dwarf_lists.c   lists of ranges, and of the locations of variables in optimized code
 *   dwarf_expressions.c  how such a location is encoded
 *   dwarf_macros.c  the table of macros
 *   dwarf_split.c   what -gsplit-dwarf adds
 *   dwarf_entry.c   how an entry is encoded
 *
 * All but the line table goes out through the ObjWriter, so text and bytes cannot disagree.
 */
#ifndef LRCC_OBJ_DWARF_H
#define LRCC_OBJ_DWARF_H

#include "obj/writer.h"

/* The numbers are from DWARF 5, chapter 7. */
typedef enum DwarfTag {
    TAG_ARRAY = 0x01,
    TAG_ENUMERATION = 0x04,
    TAG_PARAMETER = 0x05,
    TAG_BLOCK = 0x0b,
    TAG_MEMBER = 0x0d,
    TAG_POINTER = 0x0f,
    TAG_UNIT = 0x11,
    TAG_STRUCT = 0x13,
    TAG_FUNCTION_TYPE = 0x15,
    TAG_TYPEDEF = 0x16,
    TAG_UNION = 0x17,
    TAG_UNSPECIFIED_PARAMETERS = 0x18,
    TAG_INLINED_CALL = 0x1d,
    TAG_SUBRANGE = 0x21,
    TAG_BASE_TYPE = 0x24,
    TAG_CONST = 0x26,
    TAG_ENUMERATOR = 0x28,
    TAG_FUNCTION = 0x2e,
    TAG_VARIABLE = 0x34,
    TAG_VOLATILE = 0x35,
    TAG_RESTRICT = 0x37,
    TAG_ATOMIC = 0x47,
    TAG_CALL = 0x48,
    TAG_ARGUMENT = 0x49,
    TAG_SKELETON = 0x4a,
    TAG_GNU_CALL = 0x4109,
    TAG_GNU_ARGUMENT = 0x410a
} DwarfTag;

typedef enum DwarfAttribute {
    AT_LOCATION = 0x02,
    AT_NAME = 0x03,
    AT_BYTE_SIZE = 0x0b,
    AT_OLD_BIT_OFFSET = 0x0c,
    AT_BIT_SIZE = 0x0d,
    AT_LINE_TABLE = 0x10,
    AT_LOW_PC = 0x11,
    AT_HIGH_PC = 0x12,
    AT_LANGUAGE = 0x13,
    AT_FOLDER = 0x1b,
    AT_CONSTANT = 0x1c,
    AT_INLINE = 0x20,
    AT_PRODUCER = 0x25,
    AT_PROTOTYPED = 0x27,
    AT_ABSTRACT_ORIGIN = 0x31,
    AT_COUNT = 0x37,
    AT_MEMBER_LOCATION = 0x38,
    AT_DECLARED_FILE = 0x3a,
    AT_DECLARED_LINE = 0x3b,
    AT_DECLARATION = 0x3c,
    AT_ENCODING = 0x3e,
    AT_EXTERNAL = 0x3f,
    AT_FRAME_BASE = 0x40,
    AT_OLD_MACROS = 0x43,
    AT_TYPE = 0x49,
    AT_RANGES = 0x55,
    AT_CALL_COLUMN = 0x57,
    AT_CALL_FILE = 0x58,
    AT_CALL_LINE = 0x59,
    AT_BIT_OFFSET = 0x6b,
    AT_ADDRESS_BASE = 0x73,
    AT_SPLIT_NAME = 0x76,
    AT_MACROS = 0x79,
    AT_ALL_TAIL_CALLS = 0x7c,
    AT_CALL_RETURN_PC = 0x7d,
    AT_CALL_VALUE = 0x7e,
    AT_CALL_ORIGIN = 0x7f,
    AT_TAIL_CALL = 0x82,
    AT_CALL_TARGET = 0x83,
    AT_GNU_VECTOR = 0x2107,
    AT_GNU_CALL_VALUE = 0x2111,
    AT_GNU_CALL_TARGET = 0x2113,
    AT_GNU_TAIL_CALL = 0x2115,
    AT_GNU_ALL_TAIL_CALLS = 0x2116,
    AT_GNU_SPLIT_NAME = 0x2130,
    AT_GNU_SPLIT_ID = 0x2131,
    AT_GNU_RANGES_BASE = 0x2132,
    AT_GNU_ADDRESS_BASE = 0x2133
} DwarfAttribute;

/* Expressions are programs for a stack machine. */
typedef enum DwarfOperation {
    OP_ADDRESS = 0x03,
    OP_LOAD = 0x06,
    OP_CONSTANT_8 = 0x0e,
    OP_SIGNED_CONSTANT = 0x11,
    OP_OVER = 0x14,
    OP_SWAP = 0x16,
    OP_ROTATE = 0x17,
    OP_AND = 0x1a,
    OP_DIVIDE = 0x1b,
    OP_MINUS = 0x1c,
    OP_REMAINDER = 0x1d,
    OP_MULTIPLY = 0x1e,
    OP_NEGATE = 0x1f,
    OP_NOT = 0x20,
    OP_OR = 0x21,
    OP_PLUS = 0x22,
    OP_PLUS_CONSTANT = 0x23,
    OP_SHIFT_LEFT = 0x24,
    OP_SHIFT_RIGHT = 0x25,
    OP_SHIFT_SIGNED = 0x26,
    OP_XOR = 0x27,
    OP_EQUAL = 0x29,
    OP_AT_LEAST = 0x2a,
    OP_GREATER = 0x2b,
    OP_AT_MOST = 0x2c,
    OP_LESS = 0x2d,
    OP_UNEQUAL = 0x2e,
    OP_LITERAL = 0x30,
    OP_REGISTER = 0x50,
    OP_REGISTER_PLUS = 0x70,
    OP_ANY_REGISTER = 0x90,
    OP_FRAME_OFFSET = 0x91,
    OP_ANY_REGISTER_PLUS = 0x92,
    OP_PIECE = 0x93,
    OP_LOAD_SOME = 0x94,
    OP_THREAD_ADDRESS = 0x9b,
    OP_FRAME_ADDRESS = 0x9c,
    OP_IS_VALUE = 0x9f,
    OP_ADDRESS_INDEX = 0xa1,
    OP_CONSTANT_INDEX = 0xa2,
    OP_ENTRY_VALUE = 0xa3,
    OP_GNU_THREAD_ADDRESS = 0xe0,
    OP_GNU_ENTRY_VALUE = 0xf3,
    OP_GNU_ADDRESS_INDEX = 0xfb,
    OP_GNU_CONSTANT_INDEX = 0xfc
} DwarfOperation;

/* ---- Streams: a section's contents, gathered until what they refer to is known ---- */

/* `size` bytes that hold symbol - minus + addend, or else the offset of an entry that may be yet to
 * come. With a size of 0 it is a distance in LEB128.
 */
typedef struct Fixup {
    uint32_t position, size;
    ObjSymbol *symbol, *minus;
    const uint32_t *entry;
    int32_t addend;
} Fixup;

typedef struct Stream {
    Buffer bytes;
    VECTOR(Fixup) fixups;
} Stream;

void stream_fixup(Stream *stream, Fixup fixup);

/* Hands the stream to Obj.section. It must not change afterwards. */
void stream_write(Obj *obj, Stream *stream);
void stream_write_copy(Obj *obj, Stream *stream);

static inline void stream_clear(Stream *stream) {
    stream->bytes.length = stream->fixups.count = 0;
}

/* ---- The writer's state ---- */

typedef struct Address {
    ObjSymbol *symbol;
    int32_t addend;
} Address;

typedef struct Range {
    ObjSymbol *start, *end;
} Range;

typedef VECTOR(Range) Ranges;

/* A scope that has code. It is that IrScope's `written`. */
typedef struct Extent {
    const IrScope *scope;
    struct Extent *first_child, *last_child, *next;
    Ranges ranges;         /* the last has no end while the code is in this scope */
    ObjSymbol **locations; /* NULL, or by object: where its list starts */
} Extent;

typedef struct DwarfCall DwarfCall;

typedef struct DwarfFunction {
    const Extent *body;
    const ObjSlot *slots;
    DwarfCall *calls;
    uint32_t call_count, symbol_index;
    bool lists_calls;
} DwarfFunction;

/* A section of lists. The marks are NULL until there is one, and only version 5 has an `end`. */
typedef struct DwarfLists {
    SectionKind section;
    ObjSymbol *start, *end;
} DwarfLists;

typedef struct DwarfPosition {
    uint32_t file, line, column;
} DwarfPosition;

typedef struct KnownPosition {
    Location location;
    DwarfPosition position;
} KnownPosition;

enum { KNOWN_POSITION_COUNT = 1024 };

struct Dwarf {
    Obj *obj;
    const ObjDebugOptions *options;
    VECTOR(DwarfFunction) functions;
    Ranges code; /* one for each section */
    Map code_by_section;
    const DwarfFunction *function; /* whose entries are being written */
    Map origins;                   /* the offset of each inlined function's own entry */
    VECTOR(const IrDebugFunction *) inlined;
    VECTOR(struct Callee *) callees;
    Map callees_by_symbol;

    DwarfLists ranges, split_ranges, locations;
    VECTOR(ObjSymbol *) point_marks; /* in text, one for each of the latest ObjTracking.offsets */
    Stream list;                     /* the one being made */

    bool is_split; /* what is being written goes to the file of its own */
    VECTOR(Address) addresses;
    Map address_indexes;

    NameTable names; /* of files, and the shapes of entries */
    Map file_numbers;
    const char *latest_path;
    uint32_t latest_file;
    KnownPosition known_positions[KNOWN_POSITION_COUNT];
    Stream line_program, macros;

    VECTOR(IrDebugType *) wanted_types;

    Stream entries;
    Buffer abbreviations;
    Map abbreviation_numbers;
    /* The entry being made: its tag, attributes and forms, and its values. */
    Buffer shape;
    Stream values;
};

/* ---- dwarf_code.c and dwarf_lines.c ---- */

/* Fills Obj.rows, and notes the function for later. */
void dwarf_add_function(Dwarf *dwarf, const ObjSymbol *function, const ObjCode *code);

/* For the same function, once its body is written. */
void dwarf_add_tracking(Dwarf *dwarf, const ObjTracking *tracking);

DwarfPosition dwarf_position(Dwarf *dwarf, Location location);
uint32_t dwarf_file_number(Dwarf *dwarf, const char *path);
const char *dwarf_path(Dwarf *dwarf, const char *path);

/* For the ELF writer. An assembler makes this table itself, from the text writer's .loc directives.
 */
void dwarf_encode_rows(Dwarf *dwarf);
void dwarf_write_line_table(Dwarf *dwarf);

/* ---- dwarf_entry.c ---- */

/* An entry is begun, given attributes, and ended. Its children follow, then dwarf_end_children. */
void dwarf_begin(Dwarf *dwarf, DwarfTag tag, bool has_children);
void dwarf_end(Dwarf *dwarf);
void dwarf_end_children(Dwarf *dwarf);

/* Where the next entry goes, from the start of the unit. */
uint32_t dwarf_offset(const Dwarf *dwarf);

void dwarf_flag(Dwarf *dwarf, DwarfAttribute attribute, bool is_set);
void dwarf_number(Dwarf *dwarf, DwarfAttribute attribute, uint64_t value);
void dwarf_constant(Dwarf *dwarf, IrDebugConstant constant);
void dwarf_string(Dwarf *dwarf, DwarfAttribute attribute, const char *text);
void dwarf_reference(Dwarf *dwarf, DwarfAttribute attribute, const uint32_t *entry);
void dwarf_identifier(Dwarf *dwarf, DwarfAttribute attribute, uint64_t id);

/* A split unit has no relocations, and so needs the section's `start`. */
void dwarf_section_offset(Dwarf *dwarf, DwarfAttribute attribute, ObjSymbol *label,
                          ObjSymbol *start);

/* A NULL symbol is address 0. */
void dwarf_address(Dwarf *dwarf, DwarfAttribute attribute, Address address);
void dwarf_range(Dwarf *dwarf, Range range);

/* The name and the place of a declaration, as far as it has them. */
void dwarf_declared(Dwarf *dwarf, const char *name, Location location);

/* The operations go into Dwarf.values between these two, and take less than 128 bytes. */
size_t dwarf_begin_expression(Dwarf *dwarf, DwarfAttribute attribute);
void dwarf_end_expression(Dwarf *dwarf, size_t start);
void dwarf_operation(Dwarf *dwarf, DwarfOperation operation);
void dwarf_operation_with(Dwarf *dwarf, DwarfOperation operation, int64_t operand);

/* The operation that gives a symbol's address, or a thread-local one's offset. */
void dwarf_put_address(Dwarf *dwarf, Stream *stream, ObjSymbol *symbol);

/* A slot of the current function, as IrNamedObject numbers them; NULL if it is not in the frame. */
const ObjSlot *dwarf_slot(const Dwarf *dwarf, const IrScope *scope, uint32_t number);
void dwarf_slot_address(Dwarf *dwarf, const ObjSlot *slot);

/* ---- dwarf_expressions.c ---- */

/* Says whether the version of DWARF can express it. */
bool dwarf_put_expression(Dwarf *dwarf, Stream *stream, const ObjTerm *terms, uint32_t count);
void dwarf_put_register(Buffer *out, int32_t number);
void dwarf_put_slot_address(Buffer *out, ObjSlot slot);

/* ---- dwarf_lists.c ---- */

void dwarf_describe_ranges(Dwarf *dwarf, const Ranges *ranges);

/* These two are for the latest function. The second gives NULL if the list would be empty. */
Address dwarf_point(const Dwarf *dwarf, const ObjTracking *tracking, ObjPoint point);
ObjSymbol *dwarf_write_locations(Dwarf *dwarf, const ObjTracking *tracking, uint32_t first,
                                 const Ranges *scope);

void dwarf_end_lists(Dwarf *dwarf, const DwarfLists *lists);

/* ---- dwarf_calls.c ---- */

void dwarf_keep_calls(Dwarf *dwarf, DwarfFunction *function, const ObjTracking *tracking);

/* Within the function's entry; among its children; and after all functions. */
void dwarf_describe_as_callee(Dwarf *dwarf, const DwarfFunction *function);
void dwarf_write_calls(Dwarf *dwarf, const DwarfFunction *function);
void dwarf_declare_callees(Dwarf *dwarf);

/* ---- dwarf_split.c ---- */

uint32_t dwarf_address_index(Dwarf *dwarf, Address address);

/* Writes the table of addresses, and adds what leads to that and to the split unit. */
void dwarf_describe_skeleton(Dwarf *dwarf, uint64_t id);

/* ---- dwarf_types.c ---- */

/* Asks for the type's entry to be written. */
void dwarf_want_type(Dwarf *dwarf, IrDebugType *type);

/* The type that an object has in this copy of its scope. This may write entries, for variable
 * length arrays: so call it before dwarf_begin.
 */
IrDebugType *dwarf_type_in_scope(Dwarf *dwarf, const IrScope *scope, IrDebugType *type);

/* Asks for the type and adds the attribute, unless it is void or NULL. */
void dwarf_refer_to_type(Dwarf *dwarf, IrDebugType *type);

/* Writes every type that has been asked for. */
void dwarf_write_types(Dwarf *dwarf);

/* Writes a typedef at once, so that its name is known only in the scope being written. */
void dwarf_write_typedef(Dwarf *dwarf, IrDebugType *type);

/* ---- dwarf_macros.c ---- */

/* Writes the table, and adds the attribute that leads to it to the unit's entry. */
void dwarf_describe_macros(Dwarf *dwarf, ObjSymbol *line_table);

/* ---- dwarf_unit.c ---- */

Dwarf *dwarf_new(Obj *obj);
void dwarf_free(Dwarf *dwarf);
void dwarf_finish(Dwarf *dwarf);

#endif
