/* Reads one function of the IR's text, exactly as written: nothing is folded.
 *
 * A temporary, slot or block may be used before the line that defines it, so each is created at its
 * first mention. A bare integer is at first a constant without a type. When the whole function has
 * been read, types spread from operands to results, and each phi's inputs are matched to the edges.
 */
#include "ir/read.h"

/* What a name in the text stands for. */
typedef struct Binding {
    const IrToken *first_use;
    bool is_defined;
    IrValue value;
    IrSlot *slot;
    IrBlock *block;
    uint32_t block_number; /* in the layout */
} Binding;

typedef struct PhiInput {
    Binding *from;
    IrValue value;
} PhiInput;

typedef struct Phi {
    const IrToken *token;
    VECTOR(PhiInput) inputs;
    IrValue value;
} Phi;

typedef struct Body {
    IrReader *reader;
    IrFunction *function;
    IrBlock *block; /* NULL after a terminator */
    Map values, slots, blocks;
    VECTOR(Binding *) bindings;
    VECTOR(Phi) phis;
    VECTOR(IrBlock *) edges; /* pairs: from, to */
} Body;

/* ---- Names ---- */

static Binding *look_up(Body *body, Map *names, const IrToken *token) {
    uint64_t key = ir_token_key(body->reader, token);
    Binding *binding = map_get(names, key);
    if (binding)
        return binding;
    binding = ARENA_NEW(&body->reader->arena, Binding);
    binding->first_use = token;
    if (names == &body->values)
        binding->value = ir_value_new(body->function, (IrInst){.op = IR_NOP}, NO_LOCATION);
    else if (names == &body->slots)
        binding->slot = ir_slot_new(body->function, 0, 1, NULL);
    else
        binding->block = ir_block_new(body->function);
    map_put(&body->reader->arena, names, key, binding);
    VECTOR_PUSH(&body->reader->arena, body->bindings, binding);
    return binding;
}

static Binding *define(Body *body, Map *names, const IrToken *token) {
    Binding *binding = look_up(body, names, token);
    if (binding->is_defined)
        ir_reader_fail(body->reader, token, "'%.*s' is defined twice", token->length, token->text);
    binding->is_defined = true;
    return binding;
}

static const IrToken *read_name(Body *body) {
    return ir_reader_take(body->reader, IR_TOKEN_WORD, "a name");
}

/* The source's name for a variable or slot: without the number that makes it unique. */
static const char *source_name(Body *body, const IrToken *token, char unnamed_letter) {
    if (ir_is_numbered(token->text, token->length, unnamed_letter))
        return NULL;
    const char *dot = memchr(token->text, '.', token->length);
    return arena_string(&body->reader->unit->arena, token->text,
                        dot ? (size_t)(dot - token->text) : token->length);
}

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

static IrValue read_operand(Body *body) {
    IrReader *reader = body->reader;
    const IrToken *token = reader->token;
    if (token->kind == IR_TOKEN_NUMBER)
        return read_number(body);
    if (token->kind == IR_TOKEN_SYMBOL) {
        IrSymbol *symbol = ir_read_symbol(reader);
        return ir_symbol_address(body->function, symbol,
                                 (int32_t)ir_read_addend(reader, INT32_MIN, INT32_MAX));
    }
    if (token->kind == IR_TOKEN_SLOT) {
        IrSlot *slot = look_up(body, &body->slots, reader->token++)->slot;
        return ir_slot_address(body->function, slot,
                               (int32_t)ir_read_addend(reader, INT32_MIN, INT32_MAX));
    }
    ir_reader_take(reader, IR_TOKEN_WORD, "an operand");
    if (ir_token_is(token, "f32") || ir_token_is(token, "f64")) {
        ir_reader_expect(reader, "(");
        int64_t bits = ir_read_integer(reader, INT64_MIN, INT64_MAX);
        ir_reader_expect(reader, ")");
        return ir_constant(body->function, ir_token_is(token, "f32") ? IR_F32 : IR_F64, bits);
    }
    return ir_token_is(token, "none") ? IR_NONE : look_up(body, &body->values, token)->value;
}

static void add_edge(Body *body, IrBlock *target) {
    VECTOR_PUSH(&body->reader->arena, body->edges, body->block);
    VECTOR_PUSH(&body->reader->arena, body->edges, target);
}

static IrBlock *read_label(Body *body) {
    return look_up(body, &body->blocks, read_name(body))->block;
}

/* ---- Instructions ---- */

static void read_access(Body *body, IrInst *inst) {
    IrReader *reader = body->reader;
    ir_reader_expect(reader, "[");
    inst->a = read_operand(body);
    if (ir_reader_accept(reader, "+"))
        inst->offset = (int32_t)ir_read_integer(reader, INT32_MIN, INT32_MAX);
    else if (ir_reader_accept(reader, "-"))
        inst->offset = (int32_t)-ir_read_integer(reader, 0, -(int64_t)INT32_MIN);
    ir_reader_expect(reader, "]");
    if (inst->op == IR_STORE) {
        ir_reader_expect(reader, ",");
        inst->b = read_operand(body);
    }
}

static void read_phi(Body *body) {
    IrReader *reader = body->reader;
    Phi phi = {.token = reader->token};
    ir_reader_expect(reader, "[");
    while (!ir_reader_accept(reader, "]")) {
        if (phi.inputs.count)
            ir_reader_expect(reader, ",");
        Binding *from = look_up(body, &body->blocks, read_name(body));
        ir_reader_expect(reader, ":");
        PhiInput input = {from, read_operand(body)};
        VECTOR_PUSH(&reader->arena, phi.inputs, input);
    }
    VECTOR_PUSH(&reader->arena, body->phis, phi);
}

static IrInst read_call(Body *body, IrType type) {
    IrReader *reader = body->reader;
    IrValue callee = read_operand(body);
    VECTOR(IrValue) arguments = {0};
    VECTOR(const IrAggregate *) aggregates = {0};
    bool has_aggregate = false;
    ir_reader_expect(reader, "(");
    while (!ir_reader_accept(reader, ")")) {
        if (arguments.count)
            ir_reader_expect(reader, ",");
        VECTOR_PUSH(&reader->arena, arguments, read_operand(body));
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
        inst.call->operands[IR_RESULT_ADDRESS] = read_operand(body);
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
        IrAsmOperand operand = {kind,
                                .place = ir_read_integer(reader, 0, IR_ASM_REGISTER_COUNT - 1)};
        ir_reader_expect(reader, "size");
        operand.size = ir_read_integer(reader, 0, 8);
        operand.is_output = ir_reader_accept(reader, "output");
        ir_reader_expect(reader, ":");
        VECTOR_PUSH(&reader->unit->arena, operands, operand);
        VECTOR_PUSH(&reader->arena, values, read_operand(body));
        ir_reader_expect(reader, "]");
    }
    assembly->operands = operands.items;
    while (ir_reader_accept(reader, "clobbers"))
        assembly->clobbered |= UINT64_C(1) << ir_read_integer(reader, 0, IR_ASM_REGISTER_COUNT - 1);
    if (ir_reader_accept(reader, "labels"))
        assembly->label_count = ir_read_integer(reader, 1, UINT16_MAX);
    return ir_asm_new(body->function, assembly, values.items, values.count);
}

static int compare_cases(const void *first, const void *second) {
    const IrCase *a = first, *b = second;
    return (a->low > b->low) - (a->low < b->low);
}

static IrCases *read_cases(Body *body) {
    IrReader *reader = body->reader;
    VECTOR(IrCase) items = {0};
    add_edge(body, NULL);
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
            add_edge(body, target);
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
    if (inst.op == IR_PHI) {
        read_phi(body);
    } else if (inst.op == IR_LOAD || inst.op == IR_STORE) {
        read_access(body, &inst);
    } else {
        for (uint32_t i = 0; i < ir_ops[inst.op].operand_count; i++) {
            if (i > 0)
                ir_reader_expect(reader, ",");
            inst.operands[i] = read_operand(body);
        }
    }

    if (inst.op == IR_VA_ARG) {
        ir_reader_expect(reader, ",");
        IrPassing passing = ir_read_passing(reader);
        inst.passing = arena_copy(&reader->unit->arena, &passing, sizeof passing);
    } else if (inst.op == IR_SWITCH) {
        inst.cases = read_cases(body);
    } else if (ir_has_trait(&inst, IR_TERMINATOR)) {
        for (const char *word = "to"; ir_reader_accept(reader, word); word = ",")
            add_edge(body, read_label(body));
    }
    return inst;
}

/* What may stand after `=`. A lone operand reads as a copy. */
static IrInst read_expression(Body *body) {
    IrReader *reader = body->reader;
    if (op_named_by(reader->token) != IR_NOP)
        return read_prefix_form(body);
    IrInst inst = {.op = ir_reader_accept(reader, "-")   ? IR_NEG
                         : ir_reader_accept(reader, "~") ? IR_NOT
                                                         : IR_COPY};
    inst.a = read_operand(body);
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
        inst.b = read_operand(body);
    if (inst.op == IR_SELECT) {
        ir_reader_expect(reader, ":");
        inst.c = read_operand(body);
    }
    return inst;
}

static void read_flags(Body *body, IrInst *inst) {
    while (body->reader->token->kind == IR_TOKEN_FLAG) {
        const IrToken *token = body->reader->token++;
        const char *word = token->text + 1, *end = token->text + token->length;
        size_t stem = stem_length(word, end);
        int flag = ir_find_word(ir_flag_words, word, end - word);
        int call_flag = ir_find_word(ir_call_flag_words, word, end - word);
        int class = ir_find_word(ir_alias_words, word, stem);
        if (flag >= 0)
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
static IrValue append(Body *body, IrInst inst, IrValue value) {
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
    return inst.op == IR_COPY ? inst.a : append(body, inst, IR_NONE);
}

static void read_assignment(Body *body) {
    const IrToken *name = read_name(body);
    ir_reader_expect(body->reader, "=");
    IrValue target = look_up(body, &body->values, name)->value;
    if (body->function->insts[target].op == IR_VARIABLE) {
        append(body, (IrInst){.op = IR_SET, .a = target, .b = read_nested(body)}, IR_NONE);
    } else {
        define(body, &body->values, name);
        append(body, read_expression(body), target);
    }
}

static void read_instruction(Body *body) {
    IrReader *reader = body->reader;
    IrInst inst;
    if (ir_reader_accept(reader, "goto")) {
        inst = (IrInst){.op = IR_JUMP};
        add_edge(body, read_label(body));
    } else if (ir_reader_accept(reader, "if")) {
        inst = (IrInst){.op = IR_BRANCH, .a = read_nested(body)};
        ir_reader_expect(reader, "goto");
        add_edge(body, read_label(body));
        ir_reader_expect(reader, "else");
        add_edge(body, read_label(body));
    } else if (ir_reader_accept(reader, "return")) {
        bool is_bare = reader->token->kind == IR_TOKEN_NEWLINE;
        inst = (IrInst){.op = IR_RETURN, .a = is_bare ? IR_NONE : read_nested(body)};
    } else if (op_named_by(reader->token) != IR_NOP) {
        inst = read_prefix_form(body);
    } else {
        ir_reader_fail(reader, reader->token, "expected an instruction");
    }
    append(body, inst, IR_NONE);
}

/* ---- Declarations and blocks ---- */

static void read_variables(Body *body) {
    IrReader *reader = body->reader;
    IrType type = ir_read_passing(reader).type;
    do {
        const IrToken *name = read_name(body);
        IrInst variable = {.op = IR_VARIABLE, .type = type};
        variable.name = source_name(body, name, 'v');
        IrValue value = define(body, &body->values, name)->value;
        body->function->insts[value] = variable;
    } while (ir_reader_accept(reader, ","));
}

static void read_slot(Body *body) {
    IrReader *reader = body->reader;
    const IrToken *name = read_name(body);
    IrSlot *slot = define(body, &body->slots, name)->slot;
    slot->name = source_name(body, name, 's');
    ir_reader_expect(reader, "size");
    slot->size = ir_read_integer(reader, 0, INT64_MAX);
    slot->alignment = ir_read_alignment(reader);
    if (ir_reader_accept(reader, "lives")) {
        slot->born = ir_read_integer(reader, 0, UINT32_MAX);
        ir_reader_expect(reader, "to");
        slot->dies = ir_read_integer(reader, slot->born, UINT32_MAX);
    }
}

static void start_block(Body *body, Binding *binding) {
    IrReader *reader = body->reader;
    if (body->block) {
        add_edge(body, binding->block);
        append(body, (IrInst){.op = IR_JUMP}, IR_NONE);
    }
    body->block = binding->block;
    binding->block_number = body->function->layout.count;
    ir_place_block(body->function, body->block);
    if (ir_reader_accept(reader, "label")) {
        body->block->label = ir_read_symbol(reader);
        body->block->label->is_label = true;
    }
    if (ir_reader_accept(reader, "frequency"))
        body->block->frequency =
            strtof(ir_reader_take(reader, IR_TOKEN_NUMBER, "a number")->text, NULL);
}

static bool at_name_before(const IrReader *reader, const char *punctuation) {
    return reader->token->kind == IR_TOKEN_WORD && ir_token_is(reader->token + 1, punctuation);
}

static void read_block_heading(Body *body) {
    Binding *binding = define(body, &body->blocks, read_name(body));
    ir_reader_expect(body->reader, ":");
    start_block(body, binding);
    ir_reader_end_line(body->reader);
}

/* Reads the parameters, and gives the values that take them. They are in no block yet. */
static IrValue *read_parameters(Body *body) {
    IrReader *reader = body->reader;
    IrFunction *function = body->function;
    VECTOR(IrValue) takers = {0};
    ir_reader_expect(reader, "(");
    for (; !ir_reader_accept(reader, ")"); ir_reader_accept(reader, ",")) {
        if (ir_reader_accept(reader, "...")) {
            function->is_variadic = true;
            continue;
        }
        IrPassing passing = ir_read_passing(reader);
        VECTOR_PUSH(&function->arena, function->parameters, passing);
        IrValue value;
        if (passing.aggregate) {
            IrInst receive = {.op = IR_RECEIVE, .a = read_operand(body)};
            value = ir_value_new(function, receive, NO_LOCATION);
        } else {
            value = define(body, &body->values, read_name(body))->value;
            function->insts[value] = (IrInst){.op = IR_PARAMETER, .type = passing.type};
        }
        VECTOR_PUSH(&reader->arena, takers, value);
    }
    return takers.items;
}

static void read_result_and_attributes(IrReader *reader, IrFunction *function) {
    if (ir_reader_accept(reader, "->"))
        function->result = ir_read_passing(reader);
    while (ir_read_attribute(reader, function->symbol))
        continue;
    function->symbol->is_function = true;
    function->symbol->is_defined |= !function->symbol->is_inline_only;
    function->calls_setjmp = ir_reader_accept(reader, "calls_setjmp");
    function->is_ssa = ir_reader_accept(reader, "ssa");
}

/* ---- After the last line ---- */

static void match_inputs(Body *body, const Phi *phi) {
    const IrBlock *block = ir_block_of(body->function, phi->value);
    uint32_t count = phi->inputs.count;
    IrTextInput *sorted = ARENA_UNCLEARED(&body->reader->arena, IrTextInput, count);
    for (uint32_t i = 0; i < count; i++) {
        PhiInput input = phi->inputs.items[i];
        sorted[i] = (IrTextInput){input.from->block_number, i, input.value};
    }
    ir_sort_inputs(sorted, count);

    IrInst *inst = &body->function->insts[phi->value];
    inst->count = count;
    inst->inputs =
        ARENA_UNCLEARED(&body->function->arena, IrValue, MAX(count, block->predecessors.capacity));
    bool matches = count == block->predecessors.count;
    for (uint32_t i = 0; i < count && matches; i++) {
        matches = body->function->layout.items[sorted[i].block_number] == ir_predecessor(block, i);
        inst->inputs[i] = sorted[i].value;
    }
    if (!matches)
        ir_reader_fail(body->reader, phi->token, "a phi needs one input for each predecessor");
}

/* Gives types to an instruction's bare integers and to its result, after those of its operands. */
static void settle_types(IrFunction *function, IrValue value, bool *visited) {
    if (visited[value] || ir_has_trait(&function->insts[value], IR_LEAF))
        return;
    visited[value] = true;
    uint32_t count = ir_operand_count(&function->insts[value]);
    for (uint32_t i = 0; i < count; i++) {
        IrValue operand = ir_operand(&function->insts[value], i);
        if (operand != IR_NONE && ir_type(function, operand) == IR_VOID)
            settle_types(function, operand, visited);
    }
    for (uint32_t i = 0; i < count; i++) {
        IrValue operand = ir_operand(&function->insts[value], i);
        IrInst bare = function->insts[operand];
        if (bare.op != IR_CONSTANT || bare.type != IR_VOID)
            continue;
        IrType type = ir_implied_operand_type(function, &function->insts[value], i);
        IrValue typed = type == IR_F32 || type == IR_F64
                            ? ir_float_constant(function, type, (double)bare.bits)
                            : ir_constant(function, type == IR_I64 ? IR_I64 : IR_I32, bare.bits);
        ir_operands(&function->insts[value])[i] = typed;
        function->insts[operand] = (IrInst){.op = IR_NOP};
    }
    IrInst *inst = &function->insts[value];
    if (inst->type == IR_VOID)
        inst->type = ir_implied_type(function, inst);
    if (inst->op == IR_SDIV && !ir_is_integer(inst->type))
        inst->op = IR_FDIV;
}

static void finish(Body *body) {
    IrFunction *function = body->function;
    VECTOR_EACH (binding, body->bindings) {
        const IrToken *use = (*binding)->first_use;
        if (!(*binding)->is_defined)
            ir_reader_fail(body->reader, use, "'%.*s' is not defined", use->length, use->text);
    }
    /* Adding an edge gives each phi an input, so the phis hide until all edges are there. */
    VECTOR_EACH (phi, body->phis)
        function->insts[phi->value].op = IR_NOP;
    for (uint32_t i = 0; i < body->edges.count; i += 2)
        ir_add_edge(function, body->edges.items[i], body->edges.items[i + 1]);
    VECTOR_EACH (phi, body->phis) {
        function->insts[phi->value].op = IR_PHI;
        match_inputs(body, phi);
    }
    bool *visited = ARENA_ARRAY(&body->reader->arena, bool, function->value_count);
    IR_EACH_BLOCK (block, function)
        IR_EACH_INST (value, function, block)
            settle_types(function, value, visited);
}

void ir_read_function(IrReader *reader) {
    IrFunction *function = reader->function = ir_function_new(ir_read_symbol(reader), NO_LOCATION);
    Body body = {.reader = reader, .function = function};
    IrValue *takers = read_parameters(&body);
    read_result_and_attributes(reader, function);
    ir_reader_expect(reader, "{");
    for (ir_reader_end_line(reader);; ir_reader_end_line(reader)) {
        if (ir_reader_accept(reader, "var"))
            read_variables(&body);
        else if (ir_reader_accept(reader, "slot"))
            read_slot(&body);
        else
            break;
    }

    if (at_name_before(reader, ":"))
        read_block_heading(&body);
    else
        start_block(&body, &(Binding){.block = ir_block_new(function)});
    for (uint32_t i = 0; i < function->parameters.count; i++)
        ir_insert(function, body.block, IR_NONE, takers[i]);

    while (!ir_reader_accept(reader, "}")) {
        if (at_name_before(reader, ":")) {
            read_block_heading(&body);
            continue;
        }
        if (at_name_before(reader, "="))
            read_assignment(&body);
        else
            read_instruction(&body);
        ir_reader_end_line(reader);
    }
    finish(&body);
}
