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
    HeldList held;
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

static int32_t constant_for(Selector *selector, IrValue user, IrValue value, NeonInput input) {
    value = uncopied(selector, value);
    int64_t number = number_in(selector, value);
    if (is_number(selector, value) && number >= input.least && number <= input.most)
        return (int32_t)number;
    fail(
        selector, user,
        arena_printf(&selector->arm64->arena, "a constant from %d to %d", input.least, input.most));
    return input.least;
}

/* ---- Operands that the instruction can make itself ---- */

/* With lanes of 16 bits, the index takes a bit from the register's number. */
static void set_element(Selector *selector, MachineInst *inst, Register reg) {
    inst->registers[2] = reg;
    if (neon_lane(inst->detail) == 2) {
        inst->roles[2] = ROLE_RESTRICTED;
        selector->machine->restricted = ARM64_BITS(ARM64_V0, ARM64_V0 + 15);
    }
}

/* Says whether a product can take its last factor straight from a lane, as it then does. */
static bool fold_element(Selector *selector, MachineInst *inst, IrValue factor) {
    const IrInst *splat = subtree(selector, factor, IR_VSPLAT);
    NeonCode code = inst->detail + 1;
    Lane lane;
    if (!splat || neon_row_id(code) == NEON_ROW_COUNT || !neon_has(code, NEON_ELEMENT) ||
        !neon_exists(code) || ir_type_size(splat->detail) != neon_lane(code) ||
        !arm64_is_lane(selector, splat->a, neon_lane(code), &lane))
        return false;
    inst->detail = code;
    inst->immediate = lane.index;
    set_element(selector, inst, lane.reg);
    return true;
}

IrValue arm64_high_half_of(const Selector *selector, IrValue value) {
    const IrInst *widened = subtree(selector, value, IR_VWIDEN);
    const IrInst *inst = widened ? subtree(selector, widened->a, IR_VEXTRACT)
                                 : subtree(selector, value, IR_VSHUFFLE);
    if (!inst || ir_type_size(inst->detail) != WORD)
        return IR_NONE;
    int32_t index = widened ? inst->offset : ir_vector_bytes(selector->function, inst->c)[0] % 4;
    return index == 1 ? inst->a : IR_NONE;
}

/* An instruction that widens the low halves of its operands has a form for the high ones. */
static bool takes_high_halves(const Selector *selector, const IrCall *call, const NeonInput *inputs,
                              uint32_t count) {
    bool takes = neon_has(call->code, NEON_LONG) && neon_width(call->code) == NEON_64;
    bool gains = false;
    for (uint32_t i = 0; takes && i < count; i++) {
        if (neon_row(call->code)->operands[inputs[i].field] != NEON_SAME)
            continue;
        bool is_high = arm64_high_half_of(selector, call->operands[i]);
        takes = is_high || ir_of(selector, call->operands[i])->op == IR_VSPLAT;
        gains |= is_high;
    }
    return takes && gains && !neon_has(call->code, NEON_ELEMENT);
}

static void gather_operands(Selector *selector, IrValue value, Selection *self) {
    const IrCall *call = ir_of(selector, value)->call;
    NeonInput inputs[MOST_INSTRUCTION_OPERANDS];
    uint32_t count = target_arm64_list_inputs(call->code, inputs);
    bool is_high = takes_high_halves(selector, call, inputs, count);
    if (is_high)
        self->inst.detail = NEON_CODE(neon_row_id(call->code), NEON_128, neon_lane(call->code));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t field = inputs[i].field;
        NeonOperand kind = neon_row(call->code)->operands[field];
        IrValue operand = call->operands[i];
        if (!inputs[i].size) {
            *(kind == NEON_SECOND_INDEXED ? &self->inst.displacement : &self->inst.immediate) =
                constant_for(selector, value, operand, inputs[i]);
        } else if (neon_is_list(kind) && neon_row(call->code)->list_length > 1) {
            self->held.values[self->list_length] = operand;
            self->list[self->list_length++] = arm64_use(selector, operand);
            self->list_field = field;
        } else if (is_high && kind == NEON_SAME && arm64_high_half_of(selector, operand)) {
            self->inst.registers[field] =
                arm64_use(selector, arm64_high_half_of(selector, operand));
        } else if (kind == NEON_ELEMENT) {
            set_element(selector, &self->inst, arm64_use(selector, operand));
        } else if (field != 2 || !fold_element(selector, &self->inst, operand)) {
            self->inst.registers[field] = arm64_use(selector, operand);
        }
    }
}

/* A new register for the instruction to write. If it reads that too, it starts as a copy. */
static Register result_of(Selector *selector, MachineInst inst) {
    Register result = arm64_new_register(selector, IR_V128);
    return inst.form == FORM_NEON_UPDATE ? arm64_copy(selector, result, inst.registers[0]) : result;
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

/* Whether the latest instruction with fixed registers has left the same list in them. */
static bool is_in_place(const Selector *selector, const HeldList *list) {
    const HeldList *old = &selector->held;
    bool is_same = old->block == list->block && old->constraint_count == list->constraint_count;
    for (uint32_t i = 0; i < LONGEST_NEON_LIST; i++)
        is_same &= old->values[i] == list->values[i] &&
                   ir_of(selector, list->values[i])->op != IR_VARIABLE;
    return is_same;
}

static Register add_with_list(Selector *selector, IrValue value, Selection *self) {
    const NeonRow *row = neon_row(self->inst.detail);
    Register group = group_for(selector, self->held.values[0] ?: value);
    RegisterSet all = (REGISTER_BIT(group) << row->list_length) - REGISTER_BIT(group);
    bool loads = !self->list_field && !(row->traits & NEON_STORES);
    if (self->list_field)
        self->inst.registers[0] = result_of(selector, self->inst);
    self->held.block = ir_block_of(selector->function, value);
    self->held.constraint_count = selector->machine->constraints.count;
    bool is_ready = is_in_place(selector, &self->held);
    for (uint32_t i = 0; i < self->list_length && !is_ready; i++)
        arm64_copy(selector, group + i, self->list[i]);
    self->inst.registers[self->list_field] = group;
    arm64_add(selector, self->inst);
    arm64_constrain(selector, (MachineConstraint){.reads = self->list_length ? all : 0,
                                                  .writes = loads ? all : 0});
    self->held.constraint_count++;
    selector->held = loads ? (HeldList){0} : self->held;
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

MachineInst arm64_on_values(Selector *selector, NeonRowId row, uint32_t lane, IrValue a,
                            IrValue b) {
    MachineInst inst = on_lanes(row, lane, arm64_use(selector, a), ZR);
    if (b && !fold_element(selector, &inst, b))
        inst.registers[2] = b == a ? inst.registers[1] : arm64_use(selector, b);
    return inst;
}

Register arm64_finish(Selector *selector, MachineInst inst, Register wanted) {
    if (inst.form != FORM_NEON_UPDATE)
        return arm64_produce(selector, IR_V128, wanted, inst);
    Register result = arm64_produce(selector, IR_V128, result_of(selector, inst), inst);
    return arm64_copy(selector, wanted ?: result, result);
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
        self.inst.detail = NEON_CODE(NEON_SHLL, neon_width(self.inst.detail), neon_lane(code));
    if (neon_row(code)->list_length > 1) {
        Register result = add_with_list(selector, value, &self);
        return arm64_copy(selector, wanted ?: result, result);
    }
    if (source->type == IR_V128)
        return arm64_finish(selector, self.inst, wanted);
    if (source->type != IR_VOID)
        return arm64_produce(selector, source->type, wanted, self.inst);
    arm64_add(selector, self.inst);
    return NO_REGISTER;
}
