/* Selects one row of instructions.def. The row's shape says where each operand goes, so there is
 * one method for all: read the constants, put the sources in their best order, work each one out,
 * copy the one that the result replaces, and fill any fixed registers.
 */
#include "x64/simd/private.h"

enum { ROUND_AS_CURRENT = 4, ROUND_QUIETLY = 8 };

/* One instruction being selected. */
typedef struct Selection {
    Selector *selector;
    SimdOperation operation;
    X64Encoding encoding;
    uint32_t count;
    X64Operand operands[X64_MOST_OPERANDS];
    Register registers[X64_MOST_OPERANDS];
    int tied;        /* the operand that the result replaces, or -1 */
    int in_rm;       /* the source that may be in memory, or -1 */
    RmOperand rm;    /* the operand in that field */
    RmOperand *into; /* where the result is to be stored, or NULL */
} Selection;

/* ---- Machine instructions ---- */

static uint32_t needed_alignment(X64Code code, X64Encoding encoding, uint32_t size) {
    bool is_strict = encoding == X64_LEGACY && size == 16 && !has_trait(code, X64_TRAIT_UNALIGNED);
    return is_strict || has_trait(code, X64_TRAIT_ALIGNED) ? size : 1;
}

/* A spill slot is only as large as its register, and sure only of 16 bytes of alignment. */
static bool can_read_spill_slot(const Selector *selector, X64Code code, Register reg) {
    if (reg < FIRST_VIRTUAL || (code & X64_ROUND) || has_trait(code, X64_TRAIT_ALIGNED))
        return false;
    for (const X64Operand *source = x64_shape(code)->sources; source->place; source++)
        if (source->place == X64_AT_RM)
            return regalloc_register(selector->machine, reg)->size >=
                   x64_memory_size(code, source->kind);
    return false;
}

/* A field's role as the result's, if it is that. */
static uint8_t result_role(const Selector *selector, X64Code code, int *field) {
    const X64Shape *shape = x64_shape(code);
    X64Place place = shape->result.place;
    if (!place || place == X64_AT_MEM || place > X64_AT_VVVV)
        return 0;
    bool is_tied = x64_shape_has(shape, X64_AT_VVVV) &&
                   x64_encoding(selector->function->features, code) == X64_LEGACY;
    bool is_merged = (code & X64_MERGE) && shape->result.kind != X64_KIND_K &&
                     !has_trait(code, X64_TRAIT_SELECTS);
    *field = is_tied && place == X64_AT_VVVV ? FIELD_RM : field_of(code, place);
    return ROLE_WRITE | (is_tied || is_merged || x64_shape_has(shape, X64_AT_SAME) ? ROLE_READ : 0);
}

MachineInst *add_simd(Selector *selector, X64Code code, Register reg, Register vvvv, RmOperand rm,
                      uint8_t immediate) {
    MachineInst *inst = add_inst(selector, FORM_SIMD, x64_code_length(code), reg, rm);
    inst->immediate = simd_immediate(code, immediate);
    inst->registers[FIELD_VVVV] = vvvv;
    for (int field = 0; field < MACHINE_OPERAND_COUNT; field++)
        inst->roles[field] = inst->registers[field] ? ROLE_READ : 0;
    if (rm.mode == MODE_REGISTER && can_read_spill_slot(selector, code, rm.base))
        inst->roles[FIELD_RM] |= ROLE_MEMORY;
    int field = FIELD_RM;
    uint8_t role = result_role(selector, code, &field);
    if (role && (field != FIELD_RM || rm.mode == MODE_REGISTER))
        inst->roles[field] = role;
    return inst;
}

/* ---- Constants ---- */

static void fail(const Selection *self, const char *fault, const char *detail) {
    X64 *x64 = self->selector->x64;
    if (x64->bad_intrinsic.text)
        return;
    Buffer text = {0};
    X64Code code = self->operation.code;
    bool has_v = !has_trait(code, X64_TRAIT_NO_V) &&
                 (self->encoding == X64_UNENCODABLE
                      ? x64_needed_features(code) & (X64_HAS_AVX | X64_HAS_AVX512F)
                      : self->encoding != X64_LEGACY);
    buffer_string(&text, has_v ? "'v" : "'");
    x64_write_mnemonic(&text, code);
    buffer_printf(&text, "' needs %s%s", fault, detail);
    x64->bad_intrinsic = (CodegenError){
        x64->function->places[self->operation.source].location ?: x64->function->location,
        arena_string(&x64->function->arena, text.bytes, text.length)};
    buffer_free(&text);
}

/* The optimizer may have hoisted it, as a copy. */
static bool find_constant(const Selector *selector, IrValue value, int64_t *bits) {
    const IrInst *inst = inst_of(selector, value);
    while (inst->op == IR_COPY)
        inst = inst_of(selector, inst->a);
    *bits = inst->bits;
    return inst->op == IR_CONSTANT;
}

static void list_operands(Selection *self) {
    self->count = x64_list_operands(self->operation.code, self->operands);
    self->encoding = x64_encoding(self->selector->function->features, self->operation.code);
}

static void read_rounding(Selection *self) {
    X64Code *code = &self->operation.code;
    bool has_modes = has_trait(*code, X64_TRAIT_ROUNDS);
    int64_t mode;
    bool is_constant =
        find_constant(self->selector, self->operation.operands[self->count - 1], &mode);
    if (is_constant && mode == ROUND_AS_CURRENT)
        *code &= ~X64_ROUND;
    else if (is_constant && has_modes && (mode & ~3) == ROUND_QUIETLY)
        *code |= (mode & 3) << ROUNDING_SHIFT;
    else if (!is_constant || has_modes || (mode & ~ROUND_AS_CURRENT) != ROUND_QUIETLY)
        fail(self, "a constant for its rounding: ", has_modes ? "4, or 8 to 11" : "4 or 8");
    list_operands(self);
}

/* Gives what the immediate may be, or NULL if it is that. */
static const char *immediate_fault(const Selection *self, bool is_constant, int64_t bits) {
    X64Code code = self->operation.code;
    X64Immediate kind = x64_shape(code)->immediate;
    if (kind == X64_IMMEDIATE_SCALE)
        return is_constant && bits <= 8 && bits > 0 && is_power_of_two(bits) ? NULL
                                                                             : "1, 2, 4 or 8";
    if (kind != X64_IMMEDIATE_PREDICATE)
        return is_constant && bits >= INT8_MIN && bits <= UINT8_MAX ? NULL : "0 to 255";
    if (self->encoding != X64_LEGACY && has_trait(code, X64_TRAIT_FLOATING))
        return is_constant && bits >= 0 && bits < 32 ? NULL : "0 to 31";
    return is_constant && bits >= 0 && bits < 8 ? NULL : "0 to 7";
}

/* A shift by a variable is the row before. One by 255 already moves every bit out. */
static void read_immediate(Selection *self, uint32_t index) {
    SimdOperation *operation = &self->operation;
    int64_t bits;
    bool is_constant = find_constant(self->selector, operation->operands[index], &bits);
    if (x64_shape(operation->code)->immediate == X64_IMMEDIATE_COUNT) {
        operation->code -= !is_constant;
        bits = (int64_t)MIN((uint64_t)bits, UINT8_MAX);
        list_operands(self);
    } else if (immediate_fault(self, is_constant, bits)) {
        fail(self, "a constant for its immediate: ", immediate_fault(self, is_constant, bits));
        bits = 1;
    }
    operation->immediate = (int32_t)bits;
}

static void read_constants(Selection *self) {
    SimdOperation *operation = &self->operation;
    list_operands(self);
    if (operation->code & X64_ROUND)
        read_rounding(self);
    for (uint32_t i = 0; i < self->count; i++)
        if (self->operands[i].place == X64_AT_IMMEDIATE && operation->operands[i])
            read_immediate(self, i);
    if (self->encoding == X64_LEGACY && has_trait(operation->code, X64_TRAIT_NEXT_IN_LEGACY)) {
        operation->code++;
        list_operands(self);
    }
    if (self->encoding == X64_UNENCODABLE) {
        const IrFunction *function = self->selector->function;
        fail(self, "the option -m",
             target_feature_name(function->cpu,
                                 x64_needed_features(operation->code) & ~function->features));
    }
}

/* ---- The order of the sources ---- */

static void find_special_sources(Selection *self) {
    bool is_two_address =
        self->encoding == X64_LEGACY && x64_shape_has(x64_shape(self->operation.code), X64_AT_VVVV);
    self->tied = is_two_address || (self->count && self->operands[0].place == X64_AT_SAME) ? 0 : -1;
    self->in_rm = -1;
    for (uint32_t i = 0; i < self->count; i++)
        if (self->operands[i].place == X64_AT_RM)
            self->in_rm = (int)i;
}

static uint32_t rm_size(const Selection *self) {
    return x64_memory_size(self->operation.code, self->operands[self->in_rm].kind);
}

static uint32_t rm_alignment(const Selection *self) {
    return needed_alignment(self->operation.code, self->encoding, rm_size(self));
}

/* The lane that EVEX could read and repeat in place of this source, or IR_NONE. */
static IrValue lane_to_broadcast(const Selection *self, IrValue value) {
    X64Code code = self->operation.code;
    if (!has_features(self->selector, X64_HAS_AVX512F) ||
        !x64_has_instruction(self->selector->function->features, code | X64_BROADCAST))
        return IR_NONE;
    return repeated_lane(self->selector, value, x64_instruction(code)->element);
}

/* How good a source is as the one that gets overwritten. The worst is one that memory could give.
 */
static int merit(const Selection *self, int index, Register wanted) {
    IrValue value = self->operation.operands[index];
    if (lane_to_broadcast(self, value))
        return -2;
    if (!(self->operation.code & X64_ROUND) &&
        is_in_memory(self->selector, value, rm_size(self), rm_alignment(self)))
        return -1;
    const IrInst *inst = inst_of(self->selector, value);
    if (inst->op == IR_COPY && ir_has_trait(inst_of(self->selector, inst->a), IR_LEAF))
        return 0; /* a hoisted constant outlives its last use in the loop */
    return inst->op == IR_LOAD && self->selector->values[value].is_deferred
               ? 4
               : overwriting_merit(self->selector, value, wanted);
}

/* An instruction on lane 0 takes the other lanes from its first source. */
static bool needs_first_source(const Selection *self) {
    return self->operands[self->in_rm].kind == X64_KIND_S && ir_is_vector(self->operation.type);
}

static void commute(Selection *self, Register wanted) {
    int second = self->in_rm, first = second - 1;
    int first_merit = merit(self, first, wanted), second_merit = merit(self, second, wanted);
    if (!needs_first_source(self) && second_merit > first_merit &&
        (first_merit < 0 || self->tied == first))
        SWAP(self->operation.operands[first], self->operation.operands[second]);
}

/* An FMA's three rows add their second, third or first source. So any order has a row. */
static void order_fused(Selection *self, Register wanted) {
    SimdOperation *operation = &self->operation;
    IrValue *values = operation->operands;
    uint32_t row = fused_row(operation->code);
    int addend = (int)(row + 1) % 3;
    bool keeps_first = (operation->code & X64_MERGE) || needs_first_source(self);
    static const uint8_t pairs[][2] = {{0, 1}, {0, 2}, {1, 2}};
    for (size_t i = keeps_first ? 2 : 0; i < COUNT_OF(pairs); i++) {
        int left = pairs[i][0], right = pairs[i][1];
        if (merit(self, right, wanted) > merit(self, left, wanted)) {
            SWAP(values[left], values[right]);
            addend = addend == left ? right : addend == right ? left : addend;
        }
    }
    operation->code += (addend + 2) % 3 - row;
}

/* ---- Sources ---- */

static RmOperand in_one_register(Selector *selector, RmOperand memory) {
    Register address = new_register(selector, IR_I64);
    add_inst(selector, FORM_LEA, 8, address, memory);
    return at_address(address, 0);
}

/* Another operand may need the place of the address's index. */
static void make_room_in_address(Selection *self) {
    X64Code code = self->operation.code;
    bool has_vector_index = x64_shape_has(x64_shape(code), X64_AT_INDEX);
    bool needs_field =
        has_vector_index || x64_shape_has(x64_shape(code), X64_AT_IS4) ||
        ((code & (X64_MERGE | X64_ZERO)) && field_of(code, X64_AT_MASK) == FIELD_INDEX);
    if ((needs_field && self->rm.index) || (has_vector_index && self->rm.mode >= MODE_POOL))
        self->rm = in_one_register(self->selector, self->rm);
}

static Register use_source(Selector *selector, IrValue value, X64Kind kind) {
    if (kind == X64_KIND_K)
        return use_mask(selector, value);
    if (!x64_kind_is_vector(kind) || !ir_is_integer(inst_of(selector, value)->type))
        return use_value(selector, value);
    Register count = new_register(selector, IR_V128);
    add_simd(selector, X64_MOVD_IN, count, NO_REGISTER, in_register(use_value(selector, value)), 0);
    return count;
}

static RmOperand source_in_rm(Selection *self, IrValue value, X64Kind kind) {
    Selector *selector = self->selector;
    IrValue lane = lane_to_broadcast(self, value);
    if (lane) {
        self->operation.code |= X64_BROADCAST;
        return vector_operand(selector, lane, x64_instruction(self->operation.code)->element, 1);
    }
    if ((self->operation.code & X64_ROUND) || kind == X64_KIND_K ||
        (x64_kind_is_vector(kind) && ir_is_integer(inst_of(selector, value)->type)))
        return in_register(use_source(selector, value, kind));
    return x64_kind_is_vector(kind)
               ? vector_operand(selector, value, rm_size(self), rm_alignment(self))
               : operand_for(selector, value, rm_size(self));
}

static Register copy_of(Selector *selector, Register source) {
    VirtualRegister info = *regalloc_register(selector->machine, source);
    Register copy = regalloc_new_register(selector->machine, info.class, info.size);
    add_copy(selector, copy, source);
    return copy;
}

/* A gather or a scatter clears its mask. */
static bool is_consumed(X64Code code, X64Place place) {
    return (place == X64_AT_VVVV || place == X64_AT_MASK) &&
           x64_shape_has(x64_shape(code), X64_AT_INDEX);
}

/* A deferred source that is overwritten comes first, so that a long chain holds few values. */
static void work_out_sources(Selection *self) {
    Selector *selector = self->selector;
    for (uint32_t i = 0; i < self->count; i++) {
        X64Operand operand = self->operands[i];
        IrValue value = self->operation.operands[i];
        if ((int)i == self->tied) {
            if (selector->values[value].is_deferred)
                self->registers[i] = take_value(selector, value, NO_REGISTER);
        } else if (operand.place == X64_AT_MEM) {
            self->rm = self->into ? *self->into : memory_at(selector, value, 0);
        } else if (operand.place == X64_AT_RM) {
            self->rm = source_in_rm(self, value, operand.kind);
        } else if (operand.place != X64_AT_IMMEDIATE && operand.place != X64_AT_ROUNDING) {
            self->registers[i] = use_source(selector, value, operand.kind);
            if (operand.place == X64_AT_RM_REG)
                self->rm = in_register(self->registers[i]);
            if (is_consumed(self->operation.code, operand.place))
                self->registers[i] = copy_of(selector, self->registers[i]);
        }
    }
    make_room_in_address(self);
}

/* ---- The result ---- */

static Register take_tied_source(const Selection *self, Register wanted) {
    Selector *selector = self->selector;
    IrValue value = self->operation.operands[self->tied];
    bool is_read = self->rm.base == wanted || self->rm.index == wanted;
    for (uint32_t i = 0; i < self->count; i++)
        is_read |= self->registers[i] == wanted;
    Register target =
        self->registers[self->tied] ?: take_value(selector, value, is_read ? NO_REGISTER : wanted);
    VirtualRegister *info = regalloc_register(selector->machine, target);
    info->size = MAX(info->size, ir_type_size(self->operation.type));
    return target;
}

/* For the field that the shape's result is in, or NO_REGISTER if there is none. */
static Register choose_target(const Selection *self, Register wanted) {
    X64Code code = self->operation.code;
    X64Operand result = x64_shape(code)->result;
    if (!x64_result(code).place || !result.place || result.place > X64_AT_VVVV)
        return NO_REGISTER;
    if (self->tied >= 0)
        return take_tied_source(self, wanted);
    if (result.kind == X64_KIND_K)
        return new_mask_register(self->selector);
    if (x64_code_has_condition(code))
        return new_register(self->selector, x64_kind_is_vector(result.kind) ? IR_V128 : IR_I64);
    return result_register(self->selector, self->operation.type, wanted);
}

/* A source that is also the overwritten one can be read from its copy, and so die there. */
static void read_copy_twice(Selection *self, Register target) {
    const IrValue *values = self->operation.operands;
    for (uint32_t i = 1; i < self->count; i++) {
        X64Place place = self->operands[i].place;
        if (values[i] != values[self->tied] || is_consumed(self->operation.code, place))
            continue;
        if (place == X64_AT_VVVV)
            self->registers[i] = target;
        else if (place == X64_AT_RM && self->rm.mode == MODE_REGISTER)
            self->rm.base = target;
    }
}

static RegisterSet fixed_registers(X64Place place) {
    switch (place) {
    case X64_AT_XMM0: return REGISTER_BIT(XMM0);
    case X64_AT_RAX: return REGISTER_BIT(RAX);
    case X64_AT_RCX: return REGISTER_BIT(RCX);
    case X64_AT_RDX: return REGISTER_BIT(RDX);
    case X64_AT_RDI: return REGISTER_BIT(RDI);
    case X64_AT_RDX_RAX: return REGISTER_BIT(RAX) | REGISTER_BIT(RDX);
    default: return 0;
    }
}

static Register first_of(RegisterSet set) {
    return FIRST_PHYSICAL + __builtin_ctzll((uint64_t)set);
}

static RegisterSet fill_fixed_registers(const Selection *self) {
    Selector *selector = self->selector;
    RegisterSet filled = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        RegisterSet set = fixed_registers(self->operands[i].place);
        filled |= set;
        if (set)
            add_copy(selector, first_of(set), self->registers[i]);
        if (self->operands[i].place == X64_AT_RDX_RAX) {
            add_copy(selector, RDX, self->registers[i]);
            add_with_immediate(selector, FORM_SHR, 8, in_register(RDX), 32);
        }
    }
    return filled;
}

static RegisterSet overwritten_registers(X64Code code) {
    uint32_t id = code & X64_ID_BITS;
    if (id == X64_ZEROUPPER || id == X64_ZEROALL)
        return FLOAT_REGISTERS;
    return fixed_registers(x64_shape(code)->result.place) |
           (id == X64_RDTSCP ? REGISTER_BIT(RCX) : 0);
}

static void add_selected(const Selection *self, Register target) {
    X64Code code = self->operation.code;
    Register fields[MACHINE_OPERAND_COUNT] = {0};
    RmOperand rm = self->rm;
    for (uint32_t i = 0; i < self->count; i++) {
        X64Place place = self->operands[i].place;
        if ((int)i != self->tied && (place <= X64_AT_INDEX || place == X64_AT_MASK))
            fields[field_of(code, place)] = self->registers[i];
    }
    int field = FIELD_RM;
    if (target && result_role(self->selector, code, &field))
        fields[field] = target;
    if (target && field == FIELD_RM)
        rm = in_register(target);
    rm.index = fields[FIELD_INDEX] ?: rm.index;
    if (x64_shape(code)->immediate == X64_IMMEDIATE_SCALE)
        rm.scale = __builtin_ctz(self->operation.immediate);

    RegisterSet reads = fill_fixed_registers(self);
    MachineInst *inst = add_simd(self->selector, code, fields[FIELD_REG], fields[FIELD_VVVV], rm,
                                 self->operation.immediate);
    if (has_trait(code, X64_TRAIT_FUSES) ||
        (has_trait(code, X64_TRAIT_COMMUTES) && self->in_rm >= 0 && !needs_first_source(self)))
        if (rm.mode == MODE_REGISTER &&
            can_read_spill_slot(self->selector, code, fields[FIELD_VVVV]))
            inst->roles[FIELD_VVVV] |= ROLE_MEMORY; /* see exchange_last_sources */
    if (is_consumed(code, X64_AT_VVVV))
        inst->roles[FIELD_VVVV] |= ROLE_WRITE;
    if (reads || overwritten_registers(code))
        constrain(self->selector, reads, overwritten_registers(code));
}

static Register take_fixed_result(const Selection *self, Register wanted) {
    Selector *selector = self->selector;
    X64Place place = x64_shape(self->operation.code)->result.place;
    if (place == X64_AT_RDX_RAX) {
        add_with_immediate(selector, FORM_SHL, 8, in_register(RDX), 32);
        add_inst(selector, FORM_OR, 8, RAX, in_register(RDX));
    }
    Register target = result_register(selector, self->operation.type, wanted);
    add_copy(selector, target, first_of(fixed_registers(place)));
    return target;
}

/* Gives the shape's result, if it has one and the code wants it. */
static Register select_operation(Selection *self, Register wanted) {
    Selector *selector = self->selector;
    read_constants(self);
    find_special_sources(self);
    X64Code code = self->operation.code;
    if (self->in_rm >= 0 && has_trait(code, X64_TRAIT_FUSES))
        order_fused(self, wanted);
    else if (self->in_rm >= 0 && has_trait(code, X64_TRAIT_COMMUTES))
        commute(self, wanted);
    work_out_sources(self);
    Register target = choose_target(self, wanted);
    if (self->tied >= 0)
        read_copy_twice(self, target);
    add_selected(self, target);

    if (self->count && self->operands[0].place == X64_AT_STORED)
        store_register(selector, at_address(self->registers[0], 0),
                       target ? x64_instruction(code)->element : 4, target ?: RCX);
    X64Operand result = x64_result(code);
    if (fixed_registers(result.place))
        return take_fixed_result(self, wanted);
    return result.kind == X64_KIND_K ? mask_as_integer(selector, &self->operation, target, wanted)
                                     : target;
}

Register compute_simd(Selector *selector, SimdOperation operation, Register wanted) {
    Selection self = {.selector = selector, .operation = operation};
    if (!x64_code_has_condition(operation.code))
        return select_operation(&self, wanted);
    select_operation(&self, NO_REGISTER);
    return condition_as_integer(selector, x64_code_condition(operation.code), wanted);
}

/* ---- Intrinsics ---- */

SimdOperation operation_of(const Selector *selector, IrValue intrinsic) {
    const IrInst *inst = inst_of(selector, intrinsic);
    SimdOperation operation = {.code = inst->call->code, .type = inst->type, .source = intrinsic};
    memcpy(operation.operands, inst->call->operands, inst->count * sizeof(IrValue));
    return operation;
}

bool is_simd_condition(const Selector *selector, IrValue value) {
    const IrInst *inst = deferred(selector, value, IR_INTRINSIC);
    return inst && x64_code_has_condition(inst->call->code);
}

Condition select_simd_condition(Selector *selector, IrValue value) {
    Selection self = {.selector = selector, .operation = operation_of(selector, value)};
    select_operation(&self, NO_REGISTER);
    return x64_code_condition(self.operation.code);
}

void store_simd(Selector *selector, SimdOperation operation, RmOperand target) {
    memmove(operation.operands + 1, operation.operands, (X64_MOST_OPERANDS - 1) * sizeof(IrValue));
    operation.code |= X64_MEMORY;
    select_operation(&(Selection){.selector = selector, .operation = operation, .into = &target},
                     NO_REGISTER);
}
