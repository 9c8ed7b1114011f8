/* C's types (C17 6.2.5), their layout on the target, and when two of them are compatible. */
#ifndef LRCC_TYPES_H
#define LRCC_TYPES_H

#include "scope/scope.h"
#include "target/target.h"

/* Integers are in order of rank, each signed one before its unsigned twin. An enum has the kind of
 * its underlying type, and a tag. Of two floating types, the later is their common type (C23
 * H.4.3).
 */
typedef enum TypeKind {
    TYPE_ERROR,
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_CHAR,
    TYPE_SIGNED_CHAR,
    TYPE_UNSIGNED_CHAR,
    TYPE_SHORT,
    TYPE_UNSIGNED_SHORT,
    TYPE_INT,
    TYPE_UNSIGNED_INT,
    TYPE_LONG,
    TYPE_UNSIGNED_LONG,
    TYPE_LONG_LONG,
    TYPE_UNSIGNED_LONG_LONG,
    TYPE_INT128,
    TYPE_UNSIGNED_INT128,
    TYPE_WIDE_INT, /* a _BitInt of over 128 bits */
    TYPE_UNSIGNED_WIDE_INT,
    TYPE_FLOAT16,
    TYPE_FLOAT,
    TYPE_FLOAT32,
    TYPE_FLOAT32X,
    TYPE_DOUBLE,
    TYPE_FLOAT64,
    TYPE_FLOAT64X,
    TYPE_LONG_DOUBLE,
    TYPE_FLOAT128,
    TYPE_COMPLEX, /* two of `base`, which is floating or, in GNU C, an integer */
    TYPE_POINTER, /* nullptr_t is one too */
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_STRUCT,
    TYPE_UNION,
    TYPE_VECTOR /* GNU C's */
} TypeKind;

enum TypeQualifier {
    TYPE_CONST = KEYWORD_CONST,
    TYPE_VOLATILE = KEYWORD_VOLATILE,
    TYPE_RESTRICT = KEYWORD_RESTRICT,
    TYPE_ATOMIC = KEYWORD_ATOMIC,
    TYPE_ADDRESS_SPACE = KEYWORD_SEG_FS | KEYWORD_SEG_GS /* at most one of them */
};

/* A bit-field starts `bit_offset` bits (0 to 7) into the byte at `offset`, and so touches
 * (bit_offset + bit_width + 7) / 8 bytes. Unless it is packed, it lies within one aligned unit of
 * its type's size; but that unit may hold other members too.
 */
struct Member {
    Name *name; /* NULL for an anonymous struct or union, or an unnamed bit-field */
    Type *type;
    const Symbol *written_typedef; /* as in a Symbol */
    uint64_t offset;
    Symbol
        *offset_variable; /* after a member of variable size: it is added, as in `size_variable` */
    Location location;
    uint32_t alignment;   /* what it has in its struct */
    uint32_t deprecation; /* the checker's flags for `deprecated` and `unavailable` */
    bool is_bit_field;
    bool is_packed;
    uint8_t bit_offset;
    uint16_t bit_width;
    bool is_nonstring;
    uint8_t strict_flex_array; /* one more than the level in the attribute so named, or 0 */
};

/* What the source says about the layout of a struct or union. */
typedef struct Packing {
    uint32_t limit;     /* from #pragma pack, or 0 */
    uint32_t alignment; /* from an attribute, or 0 */
    bool is_packed;     /* then so is each member */
    bool is_microsoft;  /* ms_struct */
} Packing;

/* The members of a struct or union, in order. */
typedef struct Record {
    Member *members;
    uint32_t count;
    Packing packing;
    bool has_const_member, has_array;
    bool has_flexible_array; /* itself, or in a member */
    Map by_name; /* of a large record: the member that is, or contains, the one so named */
    void *lowered;
} Record;

struct Type {
    uint8_t kind;
    uint8_t qualifiers;   /* an array has its elements' */
    bool is_unsigned : 1; /* bool and pointers too */
    bool is_complete : 1;
    bool is_variably_modified : 1; /* C17 6.7.6p3 */
    bool is_variable : 1;          /* an array, struct or union sized only at run time */
    bool has_prototype : 1;
    bool is_variadic : 1;
    bool is_microsoft : 1;                      /* a function with the attribute ms_abi */
    bool is_untracked : 1, returns_by_jump : 1; /* or with nocf_check, or indirect_return */
    bool is_nullptr : 1;
    bool is_transparent : 1; /* a union, by attribute */
    bool may_alias : 1;      /* by attribute */
    bool is_opaque : 1;      /* a vector from a comparison, which converts to any of its size */
    bool is_fp16 : 1;        /* Arm's __fp16: a _Float16 that is promoted to float */
    bool is_field_type : 1;  /* see type_of_bit_field */
    /* Of a _BitInt or a field type, whose kind is that of the smallest type to hold it; else 0. */
    uint16_t precision;
    uint8_t format; /* of a floating type, real or complex: a FloatFormatId */
    uint32_t alignment;
    uint64_t size;      /* 1 for void and functions, as GNU C's pointer arithmetic wants */
    Type *base;         /* what is pointed to, the element, or the result */
    Type *unqualified;  /* also without what attributes added; often the type itself */
    Type *next_variant; /* the list, from `unqualified`, of those that share it */
    Type *pointer;      /* to this type, once made */
    union {
        struct {
            union {
                uint64_t length; /* of a vector or array, if it is complete and not variable */
                Tag *tag;        /* of a struct, union or enum */
            };
            Record *record; /* of a complete struct or union */
            /* If is_variable: the temporary, an unsigned long, that holds the size in bytes. It
             * lives only as long as the tree that declared the type.
             */
            Symbol *size_variable;
        };
        struct {                             /* functions */
            Type **parameters;               /* adjusted and unqualified */
            const Symbol **written_typedefs; /* of the parameters, as in a Symbol; or NULL */
            uint32_t parameter_count;
        };
    };
};

#define TYPE_VARIABLE_LENGTH UINT64_MAX

/* A type as a cast, sizeof or other type name spelled it. */
typedef struct SpelledType {
    const Type *type;
    const Symbol *written_typedef; /* as in a Symbol */
} SpelledType;

/* The types of one translation unit. */
typedef struct Types {
    const Target *target;
    Arena arena;
    Type *basic[TYPE_COMPLEX]; /* by kind */
    Type *complex[TYPE_COMPLEX];
    Type *nullptr_type, *wchar_type;
    Type *va_list_type, *va_list_struct; /* the first is the second, or an array of one */
    Map arrays, bit_precise;
    VECTOR(Tag *) enums;         /* those that have been defined */
    VECTOR(SpelledType) spelled; /* for -g: a debugger's user will want to write the same */
} Types;

void types_start(Types *types, NameTable *names, const Language *language);
void types_free(Types *types);

static inline bool type_is_integer(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_UNSIGNED_WIDE_INT;
}

static inline bool type_is_wide(const Type *type) {
    return type->precision > 128;
}

/* Real floating types only. */
static inline bool type_is_floating(const Type *type) {
    return type->kind >= TYPE_FLOAT16 && type->kind <= TYPE_FLOAT128;
}

static inline const FloatFormat *type_format(const Type *floating) {
    return &float_formats[floating->format];
}

/* _Float128, and on some machines long double. No instruction computes in that format. */
static inline bool type_is_binary128(const Type *type) {
    return type->format == FLOAT_BINARY128;
}

/* _Float16, or its complex type. */
static inline bool type_is_half(const Type *type) {
    return type->format == FLOAT_BINARY16;
}

static inline bool type_is_real(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_FLOAT128;
}

static inline bool type_is_arithmetic(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_COMPLEX;
}

static inline bool type_is_scalar(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_POINTER;
}

static inline bool type_is_record(const Type *type) {
    return type->kind == TYPE_STRUCT || type->kind == TYPE_UNION;
}

static inline bool type_holds_array(const Type *type) {
    return type->kind == TYPE_ARRAY ||
           (type_is_record(type) && type->record && type->record->has_array);
}

/* Its value has parts, and is copied whole. */
static inline bool type_is_record_or_vector(const Type *type) {
    return type->kind >= TYPE_STRUCT;
}

/* Whether Microsoft's calling convention passes it by value, rather than by its address. gcc has no
 * machine mode for a vector of one floating element, and so makes that an exception.
 */
static inline bool type_fills_microsoft_word(const Type *type, bool is_result) {
    bool is_lone_float =
        type->kind == TYPE_VECTOR && type->length == 1 && type_is_floating(type->base);
    return !type->is_variable && type->size <= 8 && is_power_of_two(type->size) &&
           (is_result || !is_lone_float);
}

static inline bool type_is_enum(const Type *type) {
    return type_is_integer(type) && type->tag;
}

enum { TYPE_WIDEST_BIT_INT = UINT16_MAX };

/* How many bits of an integer hold its value and sign. (For a bool, this gives 8.) */
static inline uint32_t type_width(const Type *type) {
    return type->precision ? type->precision : 8 * (uint32_t)type->size;
}

/* From "32", "64x" and the like, which end `_Float32`, `1.5f32` and `sinf32`. Else TYPE_ERROR. */
TypeKind type_kind_of_float_size(const char *text, size_t length);

/* ---- Making types ---- */

Type *type_bit_precise(Types *types, uint32_t precision, bool is_unsigned);

/* The type of just a bit-field's width that GNU C gives it (C17 6.7.2.1p10): a standard one if
 * there is such, or else one that computes as a _BitInt does.
 */
Type *type_of_bit_field(Types *types, const Member *field);

Type *type_pointer(Types *types, Type *base);
Type *type_complex(Types *types, Type *real);
Type *type_array(Types *types, Type *element, uint64_t length);
Type *type_incomplete_array(Types *types, Type *element);
Type *type_variable_array(Types *types, Type *element, uint64_t length, Symbol *size_variable);
Type *type_vector(Types *types, Type *element, uint64_t size);

/* A function without a prototype. The caller may go on to give it one. */
Type *type_function(Types *types, Type *result);

/* A new function type that differs at most in its result. */
Type *type_function_like(Types *types, const Type *model, Type *result);

/* An incomplete struct, union or enum. */
Type *type_tagged(Types *types, Tag *tag);

/* Adds qualifiers; to an array's elements, if it is one. */
Type *type_qualified(Types *types, Type *type, unsigned qualifiers);

/* A fresh variant, for an attribute to change. */
Type *type_variant(Types *types, Type *type);

/* ---- Completing types ---- */

/* Lays out the members and keeps them. On entry a member's `alignment` is what the source asked
 * for, or 0. Gives false if the type would be too large.
 */
bool type_complete_record(Types *types, Type *type, Member *members, uint32_t count,
                          Packing packing);
void type_complete_enum(Type *type, const Type *underlying);

/* The member that has this name, or the anonymous one that contains it, or NULL. */
const Member *type_find_member(const Type *type, const Name *name);

/* ---- Comparing types ---- */

/* C17 6.2.7. */
bool type_compatible(const Type *a, const Type *b);

/* Whether two bodies for one tag in one scope say just the same (C23 6.7.3.4p1). */
bool type_same_definition(const Type *a, const Type *b);

/* Whether a value of one type is one of the other, as far as structs, unions and vectors go. */
static inline bool type_same_record(const Type *a, const Type *b) {
    return type_is_record_or_vector(a) && a->kind == b->kind &&
           type_compatible(a->unqualified, b->unqualified);
}

Type *type_composite(Types *types, Type *a, Type *b);

/* The integer promotions (C17 6.3.1.1), and those of an argument without a prototype (6.5.2.2). */
Type *type_promoted(Types *types, Type *type);
Type *type_promoted_argument(Types *types, Type *type);

/* The usual arithmetic conversions (C17 6.3.1.8), for two promoted types. */
Type *type_common(Types *types, Type *a, Type *b);

/* Writes a type as C would: "int (*)[3]". */
void type_print(Buffer *out, const Type *type);

#endif
