/* An IR_INTRINSIC, which is one instruction of target/arm64/instructions.h.
 *
 * The allocator knows nothing of lists of consecutive registers. So a list is copied to or from a
 * group of fixed ones, as a call's arguments are. The groups take turns, and a value goes back to
 * the one that it came from, so most of the copies come to nothing.
 */
#include "arm64/select.h"

enum { FIRST_GROUP = V0 + 16, GROUP_COUNT = 4 };

/* The operands of the instruction that is being made. */
typedef struct Selection {
    MachineInst inst;
    Register list[LONGEST_NEON_LIST];
    uint32_t list_length, list_field;
    IrValue list_start;
} Selection;

static void fail(Selector *selector, IrValue value, const char *fault) {
    IrFunction *function = selector->function;
    Buffer name = {0};
    target_arm64_write_mnemonic(&name, ir_of(selector, value)->call->code);
    if (!selector->arm64->report.bad_intrinsic.text)
        selector->arm64->report.bad_intrinsic = (CodegenError){
            function->places[value].location ?: function->location,
            arena_printf(&function->arena, "'%s' needs %s", buffer_text(&name), fault)};
    buffer_free(&name);
}

/* The optimizer may have hoisted it, as a copy. */
static int32_t constant_for(Selector *selector, IrValue user, IrValue value, NeonInput input) {
    while (ir_of(selector, value)->op == IR_COPY)
        value = ir_of(selector, value)->a;
    int64_t number = number_in(selector, value);
    if (is_number(selector, value) && number >= input.least && number <= input.most)
        return (int32_t)number;
    fail(
        selector, user,
        arena_printf(&selector->arm64->arena, "a constant from %d to %d", input.least, input.most));
    return input.least;
}

static void gather_operands(Selector *selector, IrValue value, Selection *self) {
    const IrCall *call = ir_of(selector, value)->call;
    NeonInput inputs[MOST_INSTRUCTION_OPERANDS];
    uint32_t count = target_arm64_list_inputs(call->code, inputs);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t field = inputs[i].field;
        NeonOperand kind = neon_row(call->code)->operands[field];
        IrValue operand = call->operands[i];
        if (!inputs[i].size) {
            *(kind == NEON_SECOND_INDEXED ? &self->inst.displacement : &self->inst.immediate) =
                constant_for(selector, value, operand, inputs[i]);
        } else if (neon_is_list(kind) && neon_row(call->code)->list_length > 1) {
            self->list_start = self->list_start ?: operand;
            self->list[self->list_length++] = arm64_use(selector, operand);
            self->list_field = field;
        } else {
            self->inst.registers[field] = arm64_use(selector, operand);
        }
    }
}

/* ---- Lists ---- */

static Register group_for(Selector *selector, IrValue start) {
    if (!selector->groups)
        selector->groups =
            ARENA_ARRAY(&selector->arm64->arena, Register, selector->function->value_count);
    if (!selector->groups[start])
        selector->groups[start] =
            FIRST_GROUP + selector->list_count++ % GROUP_COUNT * LONGEST_NEON_LIST;
    return selector->groups[start];
}

static Register add_with_list(Selector *selector, IrValue value, Selection *self) {
    const NeonRow *row = neon_row(self->inst.detail);
    Register group = group_for(selector, self->list_start ?: value);
    RegisterSet all = (REGISTER_BIT(group) << row->list_length) - REGISTER_BIT(group);
    bool loads = !self->list_field && !(row->traits & NEON_STORES);
    if (self->list_field)
        self->inst.registers[0] = arm64_result_of(selector, self->inst);
    for (uint32_t i = 0; i < self->list_length; i++)
        arm64_copy(selector, group + i, self->list[i]);
    self->inst.registers[self->list_field] = group;
    arm64_add(selector, self->inst);
    arm64_constrain(selector, (MachineConstraint){.reads = self->list_length ? all : 0,
                                                  .writes = loads ? all : 0});
    if (!loads)
        return self->list_field ? self->inst.registers[0] : NO_REGISTER;
    selector->groups[value] = group;
    for (uint32_t i = 0; i < row->list_length; i++)
        selector->loaded[i] =
            arm64_copy(selector, arm64_new_register(selector, IR_V128), group + i);
    return selector->loaded[0];
}

/* ---- Any instruction ---- */

MachineInst arm64_neon(NeonCode code, Register n, Register m) {
    FormId form = neon_row(code)->traits & NEON_STORES ? FORM_NEON_STORE
                  : neon_reads_first(code)             ? FORM_NEON_UPDATE
                                                       : FORM_NEON;
    return (MachineInst){.form = form, .detail = code, .registers = {ZR, n, m}};
}

Register arm64_result_of(Selector *selector, MachineInst inst) {
    NeonOperand first = neon_row(inst.detail)->operands[0];
    Register result = arm64_new_register(selector, first < NEON_GENERAL ? IR_V128 : IR_I64);
    return inst.form == FORM_NEON_UPDATE ? arm64_copy(selector, result, inst.registers[0]) : result;
}

Register arm64_select_intrinsic(Selector *selector, IrValue value, Register wanted) {
    const IrInst *source = ir_of(selector, value);
    NeonCode code = source->call->code;
    NeonRowId row = neon_row_id(code);
    if (row >= NEON_RESULT2 && row <= NEON_RESULT4) {
        if (!selector->loaded[1 + row - NEON_RESULT2])
            fail(selector, value, "a load before it");
        return selector->loaded[1 + row - NEON_RESULT2];
    }
    Selection self = {.inst = arm64_neon(code, ZR, ZR)};
    gather_operands(selector, value, &self);
    if ((row == NEON_SSHLL || row == NEON_USHLL) && self.inst.immediate == 8 * (int)neon_lane(code))
        self.inst.detail = neon_code(NEON_SHLL, neon_width(code), neon_lane(code));
    Register result = NO_REGISTER;
    if (neon_row(code)->list_length > 1)
        result = add_with_list(selector, value, &self);
    else if (source->type == IR_VOID)
        arm64_add(selector, self.inst);
    else
        result =
            arm64_produce(selector, source->type, arm64_result_of(selector, self.inst), self.inst);
    return wanted ? arm64_copy(selector, wanted, result) : result;
}
