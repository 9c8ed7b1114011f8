/* Reads one instruction of the IR's text, in any of the forms that print.c writes. */
#include "ir/read_body.h"

/* ---- Operands ---- */

static IrValue read_number(Body *body) {
    const IrToken *token = body->reader->token++;
    char last = token->text[token->length - 1];
    bool is_hexadecimal = memchr(token->text, 'x', token->length);
    if (!is_hexadecimal && strcspn(token->text, ".e") < token->length) {
        char *end;
        double value = last == 'f' ? strtof(token->text, &end) : strtod(token->text, &end);
        if (end + (last == 'f') != token->text + token->length)
            ir_reader_fail(body->reader, token, "expected a number");
        return ir_float_constant(body->function, last == 'f' ? IR_F32 : IR_F64, value);
    }
    IrInst bare = {.op = IR_CONSTANT};
    bare.bits = ir_token_integer(body->reader, token, last == 'L');
    return last == 'L' ? ir_constant(body->function, IR_I64, bare.bits)
                       : ir_value_new(body->function, bare, NO_LOCATION);
}

static IrValue read_vector(Body *body, IrType type) {
    uint8_t bytes[IR_LARGEST_VECTOR];
    for (uint32_t i = 0; i < ir_lane_count(type, IR_I32); i++) {
        ir_reader_expect(body->reader, i ? "," : "(");
        ir_put_lane(bytes, IR_I32, i, ir_read_integer(body->reader, INT32_MIN, UINT32_MAX));
    }
    ir_reader_expect(body->reader, ")");
    return ir_vector_constant(body->function, type, bytes);
}

IrValue ir_read_operand(Body *body) {
    IrReader *reader = body->reader;
    const IrToken *token = reader->token;
    if (token->kind == IR_TOKEN_NUMBER)
        return read_number(body);
    if (token->kind == IR_TOKEN_SYMBOL) {
        IrSymbol *symbol = ir_read_symbol(reader);
        return ir_symbol_address(body->function, symbol,
                                 (int32_t)ir_read_addend(reader, -LARGEST_OFFSET, LARGEST_OFFSET));
    }
    if (token->kind == IR_TOKEN_SLOT) {
        IrSlot *slot = ir_body_look_up(body, &body->slots, reader->token++)->slot;
        return ir_slot_address(body->function, slot,
                               (int32_t)ir_read_addend(reader, -LARGEST_OFFSET, LARGEST_OFFSET));
    }
    ir_reader_take(reader, IR_TOKEN_WORD, "an operand");
    if (ir_token_is(token, "f32") || ir_token_is(token, "f64")) {
        ir_reader_expect(reader, "(");
        int64_t bits = ir_read_integer(reader, INT64_MIN, INT64_MAX);
        ir_reader_expect(reader, ")");
        return ir_constant(body->function, ir_token_is(token, "f32") ? IR_F32 : IR_F64, bits);
    }
    int type = ir_find_word(ir_type_words, token->text, token->length);
    if (type >= 0 && ir_is_vector(type) && ir_token_is(reader->token, "("))
        return read_vector(body, type);
    return ir_token_is(token, "none") ? IR_NONE
                                      : ir_body_look_up(body, &body->values, token)->value;
}

void ir_body_add_edge(Body *body, IrBlock *target) {
    VECTOR_PUSH(&body->reader->arena, body->edges, body->block);
    VECTOR_PUSH(&body->reader->arena, body->edges, target);
}

static IrBlock *read_label(Body *body) {
    return ir_body_look_up(body, &body->blocks, ir_body_read_name(body))->block;
}

/* ---- Instructions ---- */

static void read_access(Body *body, IrInst *inst) {
    IrReader *reader = body->reader;
    ir_reader_expect(reader, "[");
    inst->a = ir_read_operand(body);
    if (ir_reader_accept(reader, "+"))
        inst->offset = (int32_t)ir_read_integer(reader, -LARGEST_OFFSET, LARGEST_OFFSET);
    else if (ir_reader_accept(reader, "-"))
        inst->offset = (int32_t)-ir_read_integer(reader, 0, LARGEST_OFFSET);
    ir_reader_expect(reader, "]");
    if (inst->op == IR_STORE) {
        ir_reader_expect(reader, ",");
        inst->b = ir_read_operand(body);
    }
}

static void read_phi(Body *body) {
    IrReader *reader = body->reader;
    Phi phi = {.token = reader->token};
    ir_reader_expect(reader, "[");
    while (!ir_reader_accept(reader, "]")) {
        if (phi.inputs.count)
            ir_reader_expect(reader, ",");
        Binding *from = ir_body_look_up(body, &body->blocks, ir_body_read_name(body));
        ir_reader_expect(reader, ":");
        PhiInput input = {from, ir_read_operand(body)};
        VECTOR_PUSH(&reader->arena, phi.inputs, input);
    }
    VECTOR_PUSH(&reader->arena, body->phis, phi);
}

static IrInst read_call(Body *body, IrType type) {
    IrReader *reader = body->reader;
    IrValue callee = ir_read_operand(body);
    VECTOR(IrValue) arguments = {0};
    VECTOR(const IrAggregate *) aggregates = {0};
    bool has_aggregate = false;
    ir_reader_expect(reader, "(");
    while (!ir_reader_accept(reader, ")")) {
        if (arguments.count)
            ir_reader_expect(reader, ",");
        VECTOR_PUSH(&reader->arena, arguments, ir_read_operand(body));
        const IrAggregate *aggregate =
            ir_reader_accept(reader, "as") ? ir_read_passing(reader).aggregate : NULL;
        VECTOR_PUSH(&body->function->arena, aggregates, aggregate);
        has_aggregate |= aggregate != NULL;
    }

    IrInst inst = ir_call_new(body->function, type, arguments.count);
    inst.call->operands[IR_CALLEE] = callee;
    for (uint32_t i = 0; i < arguments.count; i++)
        inst.call->operands[IR_FIRST_ARGUMENT + i] = arguments.items[i];
    inst.call->aggregates = has_aggregate ? aggregates.items : NULL;
    if (ir_reader_accept(reader, "->")) {
        inst.call->operands[IR_RESULT_ADDRESS] = ir_read_operand(body);
        ir_reader_expect(reader, "as");
        inst.call->result = ir_read_passing(reader).aggregate;
    }
    return inst;
}

static IrInst read_asm(Body *body) {
    IrReader *reader = body->reader;
    IrAsm *assembly = ir_read_asm_text(reader);
    VECTOR(IrAsmOperand) operands = {0};
    VECTOR(IrValue) values = {0};
    while (ir_reader_accept(reader, "[")) {
        int kind = ir_reader_choose(reader, ir_asm_kind_words);
        if (kind < 0)
            ir_reader_fail(reader, reader->token, "expected the kind of an operand");
        IrAsmOperand operand = {
            kind, .place = ir_read_integer(reader, 0, assembly->rules->register_count - 1)};
        ir_reader_expect(reader, "size");
        operand.size = ir_read_integer(reader, 0, 8);
        operand.is_output = ir_reader_accept(reader, "output");
        ir_reader_expect(reader, ":");
        VECTOR_PUSH(&reader->unit->arena, operands, operand);
        VECTOR_PUSH(&reader->arena, values, ir_read_operand(body));
        ir_reader_expect(reader, "]");
    }
    assembly->operands = operands.items;
    while (ir_reader_accept(reader, "clobbers"))
        assembly->clobbered |= UINT64_C(1)
                               << ir_read_integer(reader, 0, assembly->rules->register_count - 1);
    if (ir_reader_accept(reader, "labels"))
        assembly->label_count = ir_read_integer(reader, 1, UINT16_MAX);
    return ir_asm_new(body->function, assembly, values.items, values.count);
}

static IrInst read_intrinsic(Body *body, IrInst head) {
    IrReader *reader = body->reader;
    const IrToken *name = ir_reader_take(reader, IR_TOKEN_STRING, "the name of an instruction");
    size_t length;
    const char *text = ir_token_string(reader, name, &length);
    bool is_check = head.op == IR_CHECK;
    uint32_t code = is_check ? (uint32_t)ir_find_word(ir_check_words, text, length)
                             : body->function->instructions->code_named(text);
    if (is_check ? code >= IR_CHECK_KIND_COUNT : !code)
        ir_reader_fail(reader, name, "the machine has no such instruction");
    VECTOR(IrValue) operands = {0};
    ir_reader_expect(reader, "(");
    while (!ir_reader_accept(reader, ")")) {
        if (operands.count)
            ir_reader_expect(reader, ",");
        VECTOR_PUSH(&reader->arena, operands, ir_read_operand(body));
    }
    IrInst inst =
        ir_intrinsic_new(body->function, head.op, head.type, code, operands.items, operands.count);
    body->function->has_checks |= is_check;
    if (is_check && ir_reader_accept(reader, "recovers"))
        inst.call->code |= IR_CHECK_RECOVERS;
    if (ir_reader_accept(reader, "on")) {
        int lane = ir_reader_choose(reader, ir_type_words);
        if (lane < 0)
            ir_reader_fail(reader, reader->token, "expected a type");
        inst.detail = lane;
    }
    return inst;
}

static int compare_cases(const void *first, const void *second) {
    const IrCase *a = first, *b = second;
    return (a->low > b->low) - (a->low < b->low);
}

static IrCases *read_cases(Body *body) {
    IrReader *reader = body->reader;
    VECTOR(IrCase) items = {0};
    ir_body_add_edge(body, NULL);
    uint32_t default_edge = body->edges.count - 1;
    for (uint32_t successor = 1; !body->edges.items[default_edge]; successor++) {
        bool is_default = ir_reader_accept(reader, "else");
        if (ir_reader_accept(reader, "[")) {
            for (; !ir_reader_accept(reader, "]"); ir_reader_accept(reader, ",")) {
                IrCase item = {.successor = is_default ? 0 : successor};
                item.low = item.high = ir_read_integer(reader, INT64_MIN, INT64_MAX);
                if (ir_reader_accept(reader, "to"))
                    item.high = ir_read_integer(reader, item.low, INT64_MAX);
                VECTOR_PUSH(&reader->arena, items, item);
            }
        }
        IrBlock *target = read_label(body);
        if (is_default) {
            body->edges.items[default_edge] = target;
        } else {
            ir_body_add_edge(body, target);
            ir_reader_accept(reader, ",");
        }
    }
    IrCases *cases =
        arena_allocate(&body->function->arena, sizeof(IrCases) + items.count * sizeof(IrCase));
    cases->count = items.count;
    for (uint32_t i = 0; i < items.count; i++)
        cases->items[i] = items.items[i];
    qsort(cases->items, cases->count, sizeof(IrCase), compare_cases);
    return cases;
}

/* The length of the word's part before any dot. */
static size_t stem_length(const char *text, const char *end) {
    const char *dot = memchr(text, '.', end - text);
    return (dot ? dot : end) - text;
}

static IrOp op_named_by(const IrToken *token) {
    const char *end = token->text + token->length;
    size_t stem = stem_length(token->text, end);
    bool is_variable = token->text + stem + 1 < end && strchr("123456789", token->text[stem + 1]);
    return token->kind != IR_TOKEN_WORD || is_variable ? IR_NOP : ir_find_op(token->text, stem);
}

/* Reads `op.detail.type`. */
static IrInst read_operation(Body *body) {
    const IrToken *token = body->reader->token++;
    const char *end = token->text + token->length;
    IrInst inst = {.op = op_named_by(token)};
    bool wants_detail = ir_has_type_detail(inst.op);
    for (const char *at = token->text + stem_length(token->text, end); at < end || wants_detail;) {
        size_t length = at < end ? stem_length(++at, end) : 0;
        int type = ir_find_word(ir_type_words, at, length);
        if (type < 0)
            ir_reader_fail(body->reader, token, "expected a type after the operation's name");
        if (wants_detail)
            inst.detail = type;
        else
            inst.type = type;
        wants_detail = false;
        at += length;
    }
    return inst;
}

static IrInst read_prefix_form(Body *body) {
    IrReader *reader = body->reader;
    IrInst inst = read_operation(body);
    if (inst.op == IR_CALL)
        return read_call(body, inst.type);
    if (inst.op == IR_ASM)
        return read_asm(body);
    if (inst.op == IR_INTRINSIC || inst.op == IR_INTRINSIC_EFFECT || inst.op == IR_CHECK)
        return read_intrinsic(body, inst);
    if (inst.op == IR_PHI) {
        read_phi(body);
    } else if (inst.op == IR_LOAD || inst.op == IR_STORE) {
        read_access(body, &inst);
    } else {
        for (uint32_t i = 0; i < ir_ops[inst.op].operand_count; i++) {
            if (i > 0)
                ir_reader_expect(reader, ",");
            inst.operands[i] = ir_read_operand(body);
        }
    }

    if (inst.op == IR_VA_ARG) {
        ir_reader_expect(reader, ",");
        IrPassing passing = ir_read_passing(reader);
        inst.passing = arena_copy(&reader->unit->arena, &passing, sizeof passing);
    } else if (ir_offset_words(inst.op)) {
        ir_reader_expect(reader, ",");
        inst.offset = ir_reader_choose(reader, ir_offset_words(inst.op));
        if (inst.offset < 0)
            ir_reader_fail(reader, reader->token, "expected a condition or a type");
    } else if (ir_offset_is_index(inst.op)) {
        ir_reader_expect(reader, ",");
        inst.offset = (int32_t)ir_read_integer(reader, 0, IR_LARGEST_VECTOR - 1);
    } else if (inst.op == IR_SWITCH) {
        inst.cases = read_cases(body);
    } else if (ir_has_trait(&inst, IR_TERMINATOR)) {
        for (const char *word = "to"; ir_reader_accept(reader, word); word = ",")
            ir_body_add_edge(body, read_label(body));
    }
    return inst;
}

/* A declared variable hides an operation. So text stays valid when a later release adds an
 * operation with the name of one of its variables.
 */
static bool names_variable(Body *body, const IrToken *token) {
    const Binding *binding = map_get(&body->values, ir_token_key(body->reader, token));
    return binding && body->function->insts[binding->value].op == IR_VARIABLE;
}

/* What may stand after `=`. A lone operand reads as a copy. */
static IrInst read_expression(Body *body) {
    IrReader *reader = body->reader;
    if (op_named_by(reader->token) != IR_NOP && !names_variable(body, reader->token))
        return read_prefix_form(body);
    IrInst inst = {.op = ir_reader_accept(reader, "-")   ? IR_NEG
                         : ir_reader_accept(reader, "~") ? IR_NOT
                                                         : IR_COPY};
    inst.a = ir_read_operand(body);
    if (inst.op != IR_COPY)
        return inst;

    int condition = ir_reader_choose(reader, ir_condition_words);
    if (condition >= 0) {
        inst.op = IR_COMPARE;
        inst.detail = condition;
    } else if (ir_reader_accept(reader, "?")) {
        inst.op = IR_SELECT;
    }
    for (IrOp op = 0; op < IR_OP_COUNT && inst.op == IR_COPY; op++)
        if (ir_infix_words[op] && ir_reader_accept(reader, ir_infix_words[op]))
            inst.op = op;
    if (inst.op != IR_COPY)
        inst.b = ir_read_operand(body);
    if (inst.op == IR_SELECT) {
        ir_reader_expect(reader, ":");
        inst.c = ir_read_operand(body);
    }
    return inst;
}

static void read_flags(Body *body, IrInst *inst) {
    while (body->reader->token->kind == IR_TOKEN_FLAG) {
        const IrToken *token = body->reader->token++;
        const char *word = token->text + 1, *end = token->text + token->length;
        size_t stem = stem_length(word, end);
        int flag = ir_find_word(ir_flag_words(inst->op), word, end - word);
        int call_flag = ir_find_word(ir_call_flag_words, word, end - word);
        int class = ir_find_word(ir_alias_words, word, stem);
        int ordering = ir_find_word(ir_ordering_words, word, end - word);
        if (ordering >= 0 && ordering != IR_NOT_ATOMIC)
            inst->alias = ir_atomic_alias(ordering);
        else if (flag >= 0)
            inst->flags |= 1 << flag;
        else if (call_flag >= 0 && inst->op == IR_CALL)
            inst->call->flags |= 1 << call_flag;
        else if (class >= 0 && word + stem < end)
            inst->alias = ir_member_alias(class, strtoull(word + stem + 1, NULL, 10));
        else if (class >= 0)
            inst->alias = class;
        else
            ir_reader_fail(body->reader, token, "unknown flag '%.*s'", token->length, token->text);
    }
}

/* Appends the instruction, as `value` if that has been given a name. */
IrValue ir_body_append(Body *body, IrInst inst, IrValue value) {
    read_flags(body, &inst);
    if (!body->block)
        ir_reader_fail(body->reader, body->reader->token, "a label must follow a terminator");
    if (value == IR_NONE)
        value = ir_value_new(body->function, inst, NO_LOCATION);
    body->function->insts[value] = inst;
    ir_insert(body->function, body->block, IR_NONE, value);
    if (inst.op == IR_PHI && body->phis.count)
        VECTOR_LAST(body->phis).value = value;
    if (ir_has_trait(&inst, IR_TERMINATOR))
        body->block = NULL;
    return value;
}

/* An operand, or for brevity one operation whose result has no name. */
static IrValue read_nested(Body *body) {
    IrInst inst = read_expression(body);
    return inst.op == IR_COPY ? inst.a : ir_body_append(body, inst, IR_NONE);
}

void ir_read_assignment(Body *body) {
    const IrToken *name = ir_body_read_name(body);
    ir_reader_expect(body->reader, "=");
    IrValue target = ir_body_look_up(body, &body->values, name)->value;
    if (body->function->insts[target].op == IR_VARIABLE) {
        ir_body_append(body, (IrInst){.op = IR_SET, .a = target, .b = read_nested(body)}, IR_NONE);
    } else {
        ir_body_define(body, &body->values, name);
        ir_body_append(body, read_expression(body), target);
    }
}

void ir_read_instruction(Body *body) {
    IrReader *reader = body->reader;
    IrInst inst;
    if (ir_reader_accept(reader, "goto")) {
        inst = (IrInst){.op = IR_JUMP};
        ir_body_add_edge(body, read_label(body));
    } else if (ir_reader_accept(reader, "if")) {
        inst = (IrInst){.op = IR_BRANCH, .a = read_nested(body)};
        ir_reader_expect(reader, "goto");
        ir_body_add_edge(body, read_label(body));
        ir_reader_expect(reader, "else");
        ir_body_add_edge(body, read_label(body));
    } else if (ir_reader_accept(reader, "return")) {
        bool is_bare = reader->token->kind == IR_TOKEN_NEWLINE;
        inst = (IrInst){.op = IR_RETURN, .a = is_bare ? IR_NONE : read_nested(body)};
    } else if (op_named_by(reader->token) != IR_NOP) {
        inst = read_prefix_form(body);
    } else {
        ir_reader_fail(reader, reader->token, "expected an instruction");
    }
    ir_body_append(body, inst, IR_NONE);
}
