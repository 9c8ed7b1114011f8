/* Reads one function of the IR's text, exactly as written: nothing is folded.
 *
 * A temporary, slot or block may be used before the line that defines it, so each is created at its
 * first mention. A bare integer is at first a constant without a type. When the whole function has
 * been read, types spread from operands to results, and each phi's inputs are matched to the edges.
 */
#include "ir/read_body.h"

/* ---- Names ---- */

Binding *ir_body_look_up(Body *body, Map *names, const IrToken *token) {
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

Binding *ir_body_define(Body *body, Map *names, const IrToken *token) {
    Binding *binding = ir_body_look_up(body, names, token);
    if (binding->is_defined)
        ir_reader_fail(body->reader, token, "'%.*s' is defined twice", token->length, token->text);
    binding->is_defined = true;
    return binding;
}

const IrToken *ir_body_read_name(Body *body) {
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

/* ---- Declarations and blocks ---- */

static void read_variables(Body *body) {
    IrReader *reader = body->reader;
    IrType type = ir_read_passing(reader).type;
    do {
        const IrToken *name = ir_body_read_name(body);
        IrInst variable = {.op = IR_VARIABLE, .type = type};
        variable.name = source_name(body, name, 'v');
        IrValue value = ir_body_define(body, &body->values, name)->value;
        body->function->insts[value] = variable;
    } while (ir_reader_accept(reader, ","));
}

static void read_slot(Body *body) {
    IrReader *reader = body->reader;
    const IrToken *name = ir_body_read_name(body);
    IrSlot *slot = ir_body_define(body, &body->slots, name)->slot;
    slot->name = source_name(body, name, 's');
    ir_reader_expect(reader, "size");
    slot->size = ir_read_integer(reader, 0, INT64_MAX);
    slot->alignment = ir_read_alignment(reader);
    slot->holds_array = ir_reader_accept(reader, "array");
    if (ir_reader_accept(reader, "lives")) {
        slot->born = ir_read_integer(reader, 0, UINT32_MAX);
        ir_reader_expect(reader, "to");
        slot->dies = ir_read_integer(reader, slot->born, UINT32_MAX);
    }
    if (ir_reader_accept(reader, "guarded_line"))
        slot->guarded_line = ir_read_integer(reader, 1, UINT32_MAX);
    slot->follows_scope = ir_reader_accept(reader, "follows_scope");
}

static void start_block(Body *body, Binding *binding) {
    IrReader *reader = body->reader;
    if (body->block) {
        ir_body_add_edge(body, binding->block);
        ir_body_append(body, (IrInst){.op = IR_JUMP}, IR_NONE);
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
    Binding *binding = ir_body_define(body, &body->blocks, ir_body_read_name(body));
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
            IrInst receive = {.op = IR_RECEIVE, .a = ir_read_operand(body)};
            value = ir_value_new(function, receive, NO_LOCATION);
        } else {
            unsigned flags = ir_reader_accept(reader, "restrict") ? IR_RESTRICT : 0;
            value = ir_body_define(body, &body->values, ir_body_read_name(body))->value;
            function->insts[value] =
                (IrInst){.op = IR_PARAMETER, .type = passing.type, .flags = flags};
        }
        VECTOR_PUSH(&reader->arena, takers, value);
    }
    return takers.items;
}

static void read_features(IrReader *reader, IrFunction *function) {
    function->cpu = reader->unit->target->cpu;
    function->instructions = reader->unit->target->instructions;
    while (ir_reader_accept(reader, "uses")) {
        const IrToken *name = ir_reader_take(reader, IR_TOKEN_STRING, "a string");
        size_t length;
        CpuFeatures named = function->cpu->feature_named(ir_token_string(reader, name, &length));
        if (!named)
            ir_reader_fail(reader, name, "%.*s is no instruction set beyond the baseline",
                           name->length, name->text);
        function->features |= named;
    }
}

static void read_result_and_attributes(IrReader *reader, IrFunction *function) {
    if (ir_reader_accept(reader, "->"))
        function->result = ir_read_passing(reader);
    while (ir_read_attribute(reader, function->symbol))
        continue;
    function->symbol->is_function = true;
    function->symbol->is_defined |= !function->symbol->is_inline_only;
    for (int bit; (bit = ir_reader_choose(reader, ir_option_words)) >= 0;)
        function->options |= (CodeOptions)CODE_UNOPTIMIZED << bit;
    read_features(reader, function);
    function->is_microsoft = ir_reader_accept(reader, "ms_abi");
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
            ir_read_assignment(&body);
        else
            ir_read_instruction(&body);
        ir_reader_end_line(reader);
    }
    finish(&body);
}
