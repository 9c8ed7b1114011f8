/* Turns the back end's expressions (tracking.h) into DWARF's (DWARF 5, 2.5 and 2.6).
 *
 * DWARF's stack machine has only 64-bit words. An i32 on it may have anything in its upper half,
 * and is extended just before an operation that would notice.
 */
#include "obj/dwarf.h"

enum { SHORT_FORM_COUNT = 32 }; /* of literals and registers that have an opcode each */

typedef enum Extension { AS_IT_IS, WITH_ZEROS, WITH_SIGN } Extension;

/* What one operation does the work, once the operands are extended. */
static const struct {
    uint8_t operation, extension;
} operations[IR_OP_COUNT] = {
    [IR_ADD] = {OP_PLUS, AS_IT_IS},          [IR_SUB] = {OP_MINUS, AS_IT_IS},
    [IR_MUL] = {OP_MULTIPLY, AS_IT_IS},      [IR_NEG] = {OP_NEGATE, AS_IT_IS},
    [IR_AND] = {OP_AND, AS_IT_IS},           [IR_OR] = {OP_OR, AS_IT_IS},
    [IR_XOR] = {OP_XOR, AS_IT_IS},           [IR_NOT] = {OP_NOT, AS_IT_IS},
    [IR_SHL] = {OP_SHIFT_LEFT, AS_IT_IS},    [IR_SHR] = {OP_SHIFT_RIGHT, WITH_ZEROS},
    [IR_SAR] = {OP_SHIFT_SIGNED, WITH_SIGN}, [IR_SDIV] = {OP_DIVIDE, WITH_SIGN},
    [IR_UDIV] = {OP_DIVIDE, WITH_ZEROS},     [IR_UREM] = {OP_REMAINDER, WITH_ZEROS}};

/* DWARF's division is signed. */
bool obj_can_compute(IrOp op, IrType type) {
    if (!ir_is_integer(type) || (type == IR_I64 && (op == IR_UDIV || op == IR_UREM)))
        return false;
    return operations[op].operation || op == IR_COMPARE || op == IR_SELECT || op == IR_EXTEND;
}

static void put(Buffer *out, DwarfOperation operation) {
    buffer_char(out, (char)operation);
}

static void put_constant(Buffer *out, int64_t value) {
    if ((uint64_t)value < SHORT_FORM_COUNT) {
        put(out, OP_LITERAL + value);
    } else {
        put(out, OP_SIGNED_CONSTANT);
        encode_signed(out, value);
    }
}

static void put_with_constant(Buffer *out, DwarfOperation operation, int64_t constant) {
    put_constant(out, constant);
    put(out, operation);
}

/* ---- Operations ---- */

static void extend(Buffer *out, uint32_t size, Extension extension) {
    int64_t spare = 64 - 8 * (int64_t)size;
    if (spare && extension == WITH_ZEROS) {
        put_with_constant(out, OP_AND, (int64_t)(UINT64_MAX >> spare));
    } else if (spare && extension == WITH_SIGN) {
        put_with_constant(out, OP_SHIFT_LEFT, spare);
        put_with_constant(out, OP_SHIFT_SIGNED, spare);
    }
}

static void extend_first_of_two(Buffer *out, uint32_t size, Extension extension) {
    if (size == sizeof(uint64_t) || extension == AS_IT_IS)
        return;
    put(out, OP_SWAP);
    extend(out, size, extension);
    put(out, OP_SWAP);
}

/* DWARF compares as signed. Flipping the top bits makes that an unsigned comparison. */
static void put_comparison(Buffer *out, uint32_t size, IrCondition condition) {
    static const uint8_t comparisons[] = {
        [IR_EQ] = OP_EQUAL,    [IR_NE] = OP_UNEQUAL, [IR_LT] = OP_LESS,  [IR_GE] = OP_AT_LEAST,
        [IR_GT] = OP_GREATER,  [IR_LE] = OP_AT_MOST, [IR_ULT] = OP_LESS, [IR_UGE] = OP_AT_LEAST,
        [IR_UGT] = OP_GREATER, [IR_ULE] = OP_AT_MOST};
    bool is_unsigned = ir_is_unsigned_condition(condition);
    for (int side = 0; side < 2 && (size < sizeof(uint64_t) || is_unsigned); side++) {
        if (size < sizeof(uint64_t))
            extend(out, size, is_unsigned ? WITH_ZEROS : WITH_SIGN);
        else
            put_with_constant(out, OP_XOR, INT64_MIN);
        put(out, OP_SWAP);
    }
    put(out, comparisons[condition]);
}

/* a ? b : c is b ^ ((b ^ c) & -(a == 0)). */
static void put_selection(Buffer *out, uint32_t size) {
    static const uint8_t before[] = {OP_OVER, OP_XOR, OP_ROTATE, OP_SWAP};
    static const uint8_t after[] = {OP_LITERAL, OP_EQUAL, OP_NEGATE, OP_ROTATE,
                                    OP_ROTATE,  OP_AND,   OP_XOR};
    buffer_append(out, before, sizeof before);
    extend(out, size, WITH_ZEROS);
    buffer_append(out, after, sizeof after);
}

static void put_operation(Buffer *out, const ObjTerm *term) {
    uint32_t size = ir_type_size(term->type);
    if (term->op == IR_COMPARE) {
        put_comparison(out, size, term->detail);
    } else if (term->op == IR_SELECT) {
        put_selection(out, size);
    } else if (term->op == IR_EXTEND) {
        bool is_signed = term->detail == IR_S8 || term->detail == IR_S16 || term->detail == IR_S32;
        extend(out, ir_type_size(term->detail), is_signed ? WITH_SIGN : WITH_ZEROS);
    } else {
        if (!ir_is_shift(term->op))
            extend(out, size, operations[term->op].extension);
        else if (term[-1].kind != OBJ_TERM_CONSTANT ||
                 (uint64_t)term[-1].bits >= 8 * (uint64_t)size)
            put_with_constant(out, OP_AND, 8 * (int64_t)size - 1);
        extend_first_of_two(out, size, operations[term->op].extension);
        put(out, operations[term->op].operation);
    }
}

/* ---- Terms ---- */

void dwarf_put_register(Buffer *out, int32_t number) {
    put(out, number < SHORT_FORM_COUNT ? OP_REGISTER + number : OP_ANY_REGISTER);
    if (number >= SHORT_FORM_COUNT)
        encode_unsigned(out, number);
}

static void put_register_sum(Buffer *out, int32_t number, int64_t addend) {
    put(out, number < SHORT_FORM_COUNT ? OP_REGISTER_PLUS + number : OP_ANY_REGISTER_PLUS);
    if (number >= SHORT_FORM_COUNT)
        encode_unsigned(out, number);
    encode_signed(out, addend);
}

void dwarf_put_slot_address(Buffer *out, ObjSlot slot) {
    put(out, OP_FRAME_OFFSET);
    encode_signed(out, slot.offset);
    if (slot.alignment > 1)
        put_with_constant(out, OP_AND, -(int64_t)slot.alignment);
    if (slot.moved_by) {
        put(out, OP_LOAD);
        put_with_constant(out, OP_PLUS, slot.moved_by);
    }
}

static void put_term(Dwarf *dwarf, Stream *stream, const ObjTerm *term) {
    Buffer *out = &stream->bytes;
    switch ((ObjTermKind)term->kind) {
    case OBJ_TERM_REGISTER: put_register_sum(out, term->number, 0); break;
    case OBJ_TERM_ENTRY_VALUE:
        put(out, dwarf->options->version >= 5 ? OP_ENTRY_VALUE : OP_GNU_ENTRY_VALUE);
        buffer_char(out, term->number < SHORT_FORM_COUNT ? 1 : 2); /* the length of the next */
        dwarf_put_register(out, term->number);
        break;
    case OBJ_TERM_CONSTANT: put_constant(out, term->bits); break;
    case OBJ_TERM_SYMBOL:
        dwarf_put_address(dwarf, stream, obj_symbol(dwarf->obj, term->symbol));
        if (term->number)
            put_with_constant(out, OP_PLUS, term->number);
        break;
    case OBJ_TERM_FRAME: dwarf_put_slot_address(out, (ObjSlot){term->bits, term->number, 0}); break;
    case OBJ_TERM_LOAD:
        put(out, OP_LOAD_SOME);
        buffer_char(out, (char)term->number);
        break;
    case OBJ_TERM_OPERATION: put_operation(out, term); break;
    case OBJ_TERM_IS_VALUE: put(out, OP_IS_VALUE); break;
    case OBJ_TERM_IS_ADDRESS:
    case OBJ_TERM_IS_MISSING: break;
    }
}

/* Under -gstrict-dwarf, an old version lacks some operations. */
static bool is_allowed(const Dwarf *dwarf, const ObjTerm *term) {
    int least = term->kind == OBJ_TERM_ENTRY_VALUE ? 5 : term->kind == OBJ_TERM_IS_VALUE ? 4 : 2;
    return !dwarf->options->is_strict || dwarf->options->version >= least;
}

/* A value that is just in a register or in memory is said to be there, so that it can be changed.
 */
bool dwarf_put_expression(Dwarf *dwarf, Stream *stream, const ObjTerm *terms, uint32_t count) {
    Buffer *out = &stream->bytes;
    for (const ObjTerm *term = terms, *end = terms + count; term < end; term++) {
        bool is_last = term + 1 < end && term[1].kind == OBJ_TERM_IS_VALUE;
        if (is_last && term->kind == OBJ_TERM_REGISTER) {
            dwarf_put_register(out, term++->number);
        } else if (is_last && term->kind == OBJ_TERM_LOAD) {
            term++;
        } else if (term + 2 < end && term->kind == OBJ_TERM_REGISTER &&
                   term[1].kind == OBJ_TERM_CONSTANT && term[2].kind == OBJ_TERM_OPERATION &&
                   term[2].op == IR_ADD) {
            put_register_sum(out, term->number, term[1].bits);
            term += 2;
        } else if (is_allowed(dwarf, term)) {
            put_term(dwarf, stream, term);
        } else {
            return false;
        }
        if (term->kind >= OBJ_TERM_IS_VALUE && term->number) {
            put(out, OP_PIECE);
            encode_unsigned(out, (uint32_t)term->number);
        }
    }
    return true;
}
