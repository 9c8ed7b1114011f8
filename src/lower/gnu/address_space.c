/* Objects in a named address space, such as `__seg_gs`.
 *
 * The IR has just one address space. So such an object is copied to or from a temporary, a word at
 * a time, by pieces of assembly from the target, and all else works on the temporary.
 */
#include "lower/gnu/gnu.h"

enum { WORD = 8, LONGEST_UNROLLED = 8 * WORD };

typedef struct Transfer {
    IrValue object, temporary; /* addresses */
    const char *text;
    bool is_store;
} Transfer;

static void move_piece(Lowering *lower, const Transfer *transfer, IrValue offset, uint8_t size) {
    const AsmRules *rules = lower->types->target->assembly;
    IrBuilder *ir = &lower->ir;
    IrAccess held = {.base = ir_step_address(ir, IR_ADD, transfer->temporary, offset),
                     .type = lower_bytes_type(size)};
    IrAsmOperand operands[] = {
        {IR_ASM_REGISTER, rules->spaces.value_register, size, !transfer->is_store},
        {IR_ASM_MEMORY, 0, size, false}};
    IrValue values[] = {transfer->is_store ? ir_load(ir, held) : IR_NONE,
                        ir_binary(ir, IR_ADD, transfer->object, offset)};
    lower_template(lower, (IrAsm){.text = transfer->text, .operands = operands}, values,
                   COUNT_OF(values));
    if (!transfer->is_store)
        ir_store(ir, held, lower_emit(lower, IR_ASM_OUTPUT, ir_widened(held.type), IR_NONE));
}

static void move_in_loop(Lowering *lower, const Transfer *transfer, IrValue size, uint8_t step) {
    IrBuilder *ir = &lower->ir;
    IrValue offset = ir_variable(ir->function, IR_I64, NULL);
    IrBlock *test = lower_new_block(lower), *body = lower_new_block(lower);
    IrBlock *end = lower_new_block(lower);
    ir_set(ir, offset, lower_constant(lower, IR_I64, 0));
    ir_start_block(ir, test);
    ir_branch(ir, ir_compare(ir, IR_ULT, offset, size), body, end, 0);
    ir_start_block(ir, body);
    move_piece(lower, transfer, lower_snapshot(lower, lower_scalar(offset)).first, step);
    ir_set(ir, offset, ir_immediate(ir, IR_ADD, offset, step));
    ir_jump(ir, test);
    ir_start_block(ir, end);
}

/* A bit-field is moved as the bytes that it touches, and no others. */
static void move(Lowering *lower, const Place *object, const Place *temporary, bool is_store) {
    const AsmRules *rules = lower->types->target->assembly;
    const char *prefix = check_address_space_prefix(rules, object->qualifiers);
    Transfer transfer = {lower_address(lower, object), temporary->at.first,
                         arena_printf(&lower->unit->arena,
                                      is_store ? rules->spaces.store : rules->spaces.load, prefix),
                         is_store};
    if (object->type->is_variable) {
        move_in_loop(lower, &transfer, lower_size_of(lower, object->type), 1);
        return;
    }
    const Member *field = lower_is_bit_field(object) ? object->member : NULL;
    uint64_t size = field ? (field->bit_offset + field->bit_width + 7U) / 8 : object->type->size;
    uint64_t done = size > LONGEST_UNROLLED ? size - size % WORD : 0;
    if (done)
        move_in_loop(lower, &transfer, lower_constant(lower, IR_I64, (int64_t)done), WORD);
    for (uint8_t piece = WORD; piece; piece /= 2)
        for (; size - done >= piece; done += piece)
            move_piece(lower, &transfer, lower_constant(lower, IR_I64, (int64_t)done), piece);
}

/* A packed bit-field may touch one byte more than its type has. */
static Place temporary_for(Lowering *lower, const Place *object) {
    bool is_field = lower_is_bit_field(object);
    Type *type = object->type->unqualified;
    Place temporary = lower_temporary(lower, is_field ? type_array(lower->types, type, 2) : type);
    temporary.type = type;
    temporary.member = is_field ? object->member : NULL;
    temporary.may_alias = true;
    return temporary;
}

Value lower_address_space_load(Lowering *lower, const Place *place) {
    Place temporary = temporary_for(lower, place);
    move(lower, place, &temporary, false);
    return lower_load(lower, &temporary);
}

void lower_address_space_store(Lowering *lower, const Place *place, Value value) {
    Place temporary = temporary_for(lower, place);
    if (lower_is_bit_field(place))
        move(lower, place, &temporary, false);
    lower_store(lower, &temporary, value);
    move(lower, place, &temporary, true);
}
