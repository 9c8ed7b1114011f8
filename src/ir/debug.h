/* What a debugger is to know of the source: types, scopes, their variables, and inlined calls.
 *
 * Under -g, lowering replaces each instruction's location with a *site*: a fresh Location that
 * stands for a place in the source within one scope. Passes carry it along like any location, so
 * wherever the code ends up, its scope is still known.
 *
 * A later declaration may complete a type, so types, objects and functions are filled in only when
 * the unit ends. Include this through ir.h.
 */
#ifndef LRCC_IR_DEBUG_H
#define LRCC_IR_DEBUG_H

#include "diag/diag.h"

/* ---- Types ---- */

typedef enum IrDebugTypeKind {
    IR_DEBUG_VOID,
    IR_DEBUG_BASIC,
    IR_DEBUG_ENUM, /* `base` is the underlying type */
    IR_DEBUG_STRUCT,
    IR_DEBUG_UNION,
    IR_DEBUG_ARRAY,
    IR_DEBUG_FUNCTION, /* `base` is the result */
    IR_DEBUG_TYPEDEF,
    IR_DEBUG_POINTER,
    IR_DEBUG_CONST,
    IR_DEBUG_VOLATILE,
    IR_DEBUG_RESTRICT,
    IR_DEBUG_ATOMIC
} IrDebugTypeKind;

typedef enum IrDebugEncoding {
    IR_DEBUG_BOOLEAN,
    IR_DEBUG_SIGNED,
    IR_DEBUG_UNSIGNED,
    IR_DEBUG_SIGNED_CHAR,
    IR_DEBUG_UNSIGNED_CHAR,
    IR_DEBUG_FLOAT,
    IR_DEBUG_COMPLEX
} IrDebugEncoding;

typedef struct IrDebugConstant {
    uint64_t bits;
    bool is_unsigned;
} IrDebugConstant;

typedef struct IrDebugType IrDebugType;

/* A member, an enumerator or a parameter. */
typedef struct IrDebugPart {
    const char *name;  /* or NULL */
    IrDebugType *type; /* NULL for an enumerator or an unnamed bit-field */
    union {
        IrDebugConstant value;
        struct {
            uint64_t offset;
            uint16_t bit_offset, bit_width; /* the width is 0 unless it is a bit-field */
        };
    };
} IrDebugPart;

/* Equal types are one record. Slots are numbered from 1 in this file, and 0 is none. */
struct IrDebugType {
    IrDebugTypeKind kind;
    IrDebugEncoding encoding; /* of a basic type */
    bool is_complete;         /* for an array: it has a constant length */
    bool is_vector, has_prototype, is_variadic;
    bool is_variable;     /* an array whose size is known only at run time */
    bool refers_to_frame; /* it is such an array, or leads to one */
    Location location;
    const char *name; /* or NULL */
    uint64_t size;    /* for an array: of an element, or 0 if that is variable */
    uint64_t length;
    IrDebugType *base;
    const IrDebugPart *parts;
    uint32_t part_count;
    uint32_t size_slot, element_size_slot; /* of a variable array: where its sizes in bytes are */

    /* These belong to the object file's writer. */
    uint32_t entry;
    bool is_wanted;
};

/* ---- Scopes ---- */

typedef enum IrNamedKind { IR_NAMED_VARIABLE, IR_NAMED_PARAMETER, IR_NAMED_TYPEDEF } IrNamedKind;

/* A named object, or a block's typedef. */
typedef struct IrNamedObject {
    struct IrNamedObject *next;
    const char *name;              /* or NULL */
    IrDebugType *type;             /* NULL under -g1, here and in a function */
    const struct IrSymbol *symbol; /* if it is static */
    IrDebugConstant constant;
    Location location;
    uint32_t slot;  /* if it is always up to date there; if `is_indirect`, its address is */
    uint32_t index; /* in its scope */
    IrNamedKind kind;
    bool is_external, is_indirect, has_constant;
} IrNamedObject;

typedef struct IrDebugFunction {
    const char *name;
    IrDebugType *result;
    Location location;
    bool is_external, has_prototype, is_variadic;
} IrDebugFunction;

/* A function's body, a block that declares something, or an inlined copy of either. */
typedef struct IrScope {
    struct IrScope *parent;
    const IrDebugFunction *function; /* NULL for a block */
    IrNamedObject *objects;
    Location call;       /* of an inlined body */
    uint32_t depth;      /* how many inlined calls are around it */
    uint32_t first_slot; /* where inlining put the slots that `objects` name */
    uint32_t object_count;
    /* These three belong to the back end's tracking of variables. */
    uint32_t block_count; /* of the blocks up to the last that has its code */
    uint32_t first_waiting;
    bool is_entered;
    void *written; /* belongs to the object file's writer */
} IrScope;

typedef struct IrSite {
    Location location;
    IrScope *scope;
} IrSite;

/* ---- The unit ---- */

typedef enum IrMacroEventKind {
    IR_MACRO_DEFINED,
    IR_MACRO_UNDEFINED,
    IR_FILE_ENTERED,
    IR_FILE_LEFT
} IrMacroEventKind;

typedef struct IrMacroEvent {
    IrMacroEventKind kind;
    Location location; /* of the directive, if there is one */
    const char *text;  /* what follows #define or #undef, or the path of the file entered */
} IrMacroEvent;

/* Without -g it stays empty. */
typedef struct IrDebug {
    bool omits_atomic, omits_restrict; /* qualifiers that the object file's format cannot express */
    VECTOR(IrSite) sites;              /* numbered down from the last Location */
    IrNamedObject *globals;
    VECTOR(IrDebugType *) used_types; /* that the code uses, though perhaps no object has */
    bool has_macros;                  /* -g3 */
    VECTOR(IrMacroEvent) macros;
    struct DebugNotes *notes; /* lowering's own, until the unit ends */
} IrDebug;

struct IrUnit;

Location ir_site_new(struct IrUnit *unit, IrSite site);

/* What a location stands for. One that is no site stands for itself, in the scope `outermost`. */
static inline IrSite ir_site(const IrDebug *debug, Location location, IrScope *outermost) {
    return ~location < debug->sites.count ? debug->sites.items[~location]
                                          : (IrSite){location, outermost};
}

/* One call that is being inlined. The caller fills in the first five fields, and zeroes the rest.
 */
typedef struct IrInlining {
    struct IrUnit *unit;
    Arena *scratch;
    IrSite call;
    IrScope *callee; /* NULL without -g */
    uint32_t first_slot;
    Map copies; /* of the callee's scopes */
    Location latest, latest_copy;
} IrInlining;

/* The copy of one of the callee's scopes; NULL if it is inlined too deeply to have one. */
IrScope *ir_inlined_scope(IrInlining *inlining, const IrScope *scope);

/* The location for the copy of an instruction of the callee's. */
Location ir_inlined_location(IrInlining *inlining, Location location);

#endif
