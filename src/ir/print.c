/* Prints the IR as a textbook's three-address code: `t1 = b * c`, `if t2 goto L2 else L3`.
 *
 * Names depend only on the order of appearance, never on a value's index, so the same function
 * reads the same however it was built. docs/ir.md describes the text, and read.c reads it.
 */
#include "ir/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct Printer {
    Buffer *out;
    const IrFunction *function;
    Arena arena;
    const char **value_names, **slot_names; /* NULL for one that never appears */
    uint32_t *block_numbers;                /* by id; 0 for a block outside the layout */
} Printer;

/* ---- Symbols and data ---- */

static bool is_printable(uint8_t byte) {
    return byte >= ' ' && byte <= '~';
}

static void print_quoted(Buffer *out, const void *bytes, size_t length) {
    buffer_char(out, '"');
    for (const uint8_t *at = bytes, *end = at + length; at < end; at++) {
        if (*at == '\n')
            buffer_string(out, "\\n");
        else if (is_printable(*at) && *at != '"' && *at != '\\')
            buffer_char(out, (char)*at);
        else
            buffer_printf(out, "\\%02x", *at);
    }
    buffer_char(out, '"');
}

void ir_print_symbol_name(Buffer *out, const IrSymbol *symbol) {
    buffer_char(out, '@');
    if (!symbol->name) {
        buffer_decimal(out, symbol->index);
        return;
    }
    const char *end = symbol->name;
    while (ir_is_word_character(*end))
        end++;
    if (*end || end == symbol->name || strspn(symbol->name, "0123456789"))
        print_quoted(out, symbol->name, strlen(symbol->name));
    else
        buffer_string(out, symbol->name);
}

static void print_addend(Buffer *out, int64_t addend) {
    if (addend)
        buffer_printf(out, "%+" PRId64, addend);
}

static void print_number_attribute(Buffer *out, const char *word, uint64_t value) {
    if (value)
        buffer_printf(out, " %s %" PRIu64, word, value);
}

static void print_attributes(Buffer *out, const IrSymbol *symbol) {
    if (symbol->linkage != (symbol->name ? IR_EXTERNAL : IR_PRIVATE))
        buffer_printf(out, " %s", ir_linkage_words[symbol->linkage]);
    if (symbol->visibility != IR_VISIBLE)
        buffer_printf(out, " %s", ir_visibility_words[symbol->visibility]);
    if (symbol->tls_model)
        buffer_printf(out, " %s", ir_tls_model_words[symbol->tls_model]);
    for (const IrSymbolFlag *flag = ir_symbol_flags; flag->word; flag++)
        if (*(const bool *)((const char *)symbol + flag->offset))
            buffer_printf(out, " %s", flag->word);
    if (symbol->section) {
        buffer_string(out, " section ");
        print_quoted(out, symbol->section, strlen(symbol->section));
    }
    if (symbol->call_message) {
        buffer_string(out, " call_message ");
        print_quoted(out, symbol->call_message, strlen(symbol->call_message));
    }
    if (symbol->size_arguments[0])
        buffer_printf(out, " allocates %d %d", symbol->size_arguments[0],
                      symbol->size_arguments[1]);
    print_number_attribute(out, "nops", symbol->nop_count);
    print_number_attribute(out, "nops_before", symbol->nops_before);
    print_number_attribute(out, "rank", symbol->rank);
    print_number_attribute(out, "declared_size", symbol->declared_size);
    print_number_attribute(out, "constructor", symbol->constructor_priority);
    print_number_attribute(out, "destructor", symbol->destructor_priority);
    print_number_attribute(out, "align", symbol->alignment);
}

/* Starts the next item of a definition, on a new line after every eighth. */
static void begin_item(Buffer *out, uint64_t *items) {
    buffer_string(out, *items == 0 ? " = " : *items % 8 == 0 ? ",\n    " : ", ");
    ++*items;
}

/* Prints plain bytes as a string, or as 32-bit numbers if the object is aligned like those. */
static void print_bytes(Buffer *out, const IrSymbol *symbol, uint64_t from, uint64_t to,
                        uint64_t *items) {
    const uint8_t *bytes = symbol->data->bytes;
    bool is_text = to - from > 4;
    for (uint64_t at = from; at + 1 < to && is_text; at++)
        is_text = is_printable(bytes[at]) || bytes[at] == '\n';
    for (; !is_text && symbol->alignment >= 4 && to - from >= 4; from += 4) {
        int32_t word;
        memcpy(&word, bytes + from, sizeof word);
        begin_item(out, items);
        buffer_decimal(out, word);
    }
    if (from < to) {
        begin_item(out, items);
        print_quoted(out, bytes + from, to - from);
    }
}

static void print_data(Buffer *out, const IrSymbol *symbol) {
    const IrData *data = symbol->data;
    buffer_printf(out, " size %" PRIu64 "%s%s", data->size, data->is_read_only ? " read_only" : "",
                  data->avoids_bss ? " avoids_bss" : "");
    uint64_t offset = 0, items = 0;
    for (uint32_t i = 0; i < data->relocation_count; i++) {
        const IrRelocation *relocation = &data->relocations[i];
        print_bytes(out, symbol, offset, relocation->offset, &items);
        begin_item(out, &items);
        ir_print_symbol_name(out, relocation->symbol);
        print_addend(out, relocation->addend);
        if (relocation->minus) {
            buffer_string(out, " - ");
            ir_print_symbol_name(out, relocation->minus);
        }
        if (relocation->size != 8)
            print_number_attribute(out, "size", relocation->size);
        offset = relocation->offset + relocation->size;
    }
    print_bytes(out, symbol, offset, data->byte_count, &items);
}

void ir_print_symbol(Buffer *out, const IrSymbol *symbol) {
    buffer_string(out, symbol->data ? "data " : "symbol ");
    ir_print_symbol_name(out, symbol);
    if (symbol->is_function)
        buffer_string(out, " function");
    if (symbol->is_defined && !symbol->data && !symbol->alias)
        buffer_string(out, " defined");
    print_attributes(out, symbol);
    if (symbol->alias) {
        buffer_string(out, " alias ");
        ir_print_symbol_name(out, symbol->alias);
    }
    if (symbol->data)
        print_data(out, symbol);
    buffer_char(out, '\n');
}

void ir_print_unit_assembly(Buffer *out, const IrUnit *unit) {
    EACH_BIT (number, unit->fixed_registers)
        buffer_printf(out, "fixed_register %d\n", (int)number);
    VECTOR_EACH (assembly, unit->assembly) {
        buffer_string(out, "asm ");
        print_quoted(out, (*assembly)->text, strlen((*assembly)->text));
        buffer_char(out, '\n');
    }
}

static void print_passing(Buffer *out, IrPassing passing) {
    const IrAggregate *aggregate = passing.aggregate;
    if (!aggregate) {
        buffer_string(out, ir_type_words[passing.type]);
        return;
    }
    buffer_printf(out, "{%ssize %" PRIu64 " align %u",
                  aggregate->is_complex        ? "complex "
                  : aggregate->is_float        ? "float "
                  : aggregate->is_static_chain ? "static_chain "
                                               : "",
                  aggregate->size, aggregate->alignment);
    for (uint32_t i = 0; i < aggregate->member_count; i++) {
        buffer_string(out, i ? ", " : ": ");
        print_passing(out, aggregate->members[i].passing);
        buffer_printf(out, " at %u", aggregate->members[i].offset);
    }
    buffer_char(out, '}');
}

/* ---- Choosing names ---- */

/* Variables and slots each have their own names. */
typedef struct Namer {
    char letter; /* of those that the source did not name */
    uint32_t unnamed;
    NameTable spellings;
    Map uses; /* from a Name to how often it has been given */
} Namer;

static bool is_reserved(const char *name) {
    static const char *const keywords[] = {"var", "slot", "if",   "goto", "none", "f32",
                                           "f64", "v128", "v256", "v512", NULL};
    size_t length = strlen(name);
    return ir_is_numbered(name, length, 't') || ir_find_op(name, length) != IR_NOP ||
           ir_find_word(keywords, name, length) >= 0;
}

/* The source's name, with a number after it if that is taken. */
static const char *unique_name(Printer *printer, Namer *namer, const char *name) {
    if (!name)
        return arena_printf(&printer->arena, "%c%u", namer->letter, ++namer->unnamed);
    uint64_t key = (uintptr_t)name_intern_string(&namer->spellings, name);
    uint32_t *uses = map_get(&namer->uses, key);
    if (!uses) {
        uses = ARENA_NEW(&printer->arena, uint32_t);
        *uses = ir_is_numbered(name, strlen(name), namer->letter) ||
                (namer->letter == 'v' && is_reserved(name));
        map_put(&printer->arena, &namer->uses, key, uses);
    }
    return ++*uses == 1 ? name : arena_printf(&printer->arena, "%s.%u", name, *uses);
}

/* Numbers the temporaries and blocks, and marks the variables and slots that appear. */
static void number_instructions(Printer *printer) {
    const IrFunction *function = printer->function;
    uint32_t blocks = 0, temporaries = 0;
    IR_EACH_BLOCK (block, function) {
        printer->block_numbers[block->id] = ++blocks;
        IR_EACH_INST (value, function, block) {
            if (ir_type(function, value) != IR_VOID)
                printer->value_names[value] = arena_printf(&printer->arena, "t%u", ++temporaries);
            IR_EACH_OPERAND (operand, &function->insts[value]) {
                const IrInst *leaf = &function->insts[*operand];
                if (leaf->op == IR_VARIABLE)
                    printer->value_names[*operand] = "";
                else if (leaf->op == IR_SLOT)
                    printer->slot_names[leaf->slot->index] = "";
            }
        }
    }
}

static Printer printer_new(Buffer *out, const IrFunction *function) {
    Printer printer = {.out = out, .function = function};
    printer.value_names = ARENA_ARRAY(&printer.arena, const char *, function->value_count);
    printer.slot_names = ARENA_ARRAY(&printer.arena, const char *, function->slots.count);
    printer.block_numbers = ARENA_ARRAY(&printer.arena, uint32_t, function->blocks.count);
    number_instructions(&printer);

    Namer variables = {.letter = 'v'}, slots = {.letter = 's'};
    for (IrValue value = 1; value < function->value_count; value++) {
        const IrInst *inst = &function->insts[value];
        if (inst->op == IR_VARIABLE && printer.value_names[value])
            printer.value_names[value] = unique_name(&printer, &variables, inst->name);
    }
    for (uint32_t i = 0; i < function->slots.count; i++)
        if (printer.slot_names[i])
            printer.slot_names[i] = unique_name(&printer, &slots, function->slots.items[i]->name);
    name_table_free(&variables.spellings);
    name_table_free(&slots.spellings);
    return printer;
}

/* ---- Operands ---- */

/* With the fewest digits that read back as the same number. */
static void print_real(Buffer *out, double value, bool is_single) {
    char text[32];
    for (int digits = 6; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if ((is_single ? strtof(text, NULL) : strtod(text, NULL)) == value)
            break;
    }
    buffer_printf(out, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}

static void print_constant(Buffer *out, const IrInst *constant, IrType implied) {
    if (ir_is_integer(constant->type)) {
        buffer_decimal(out, constant->bits);
        if (constant->type == IR_I64 && implied != IR_I64)
            buffer_char(out, 'L');
        return;
    }
    bool is_single = constant->type == IR_F32;
    double value = ir_float_value(constant);
    if (!isfinite(value)) {
        buffer_printf(out, "%s(0x%" PRIx64 ")", ir_type_words[constant->type], constant->bits);
        return;
    }
    print_real(out, value, is_single);
    if (is_single)
        buffer_char(out, 'f');
}

static void print_vector(Buffer *out, const IrInst *constant) {
    buffer_string(out, ir_type_words[constant->type]);
    for (uint32_t i = 0; i < ir_lane_count(constant->type, IR_I32); i++)
        buffer_printf(out, "%s%#" PRIx64, i ? ", " : "(", ir_get_lane(constant->bytes, IR_I32, i));
    buffer_char(out, ')');
}

static void print_value(Printer *printer, IrValue value, IrType implied) {
    Buffer *out = printer->out;
    const IrInst *inst = &printer->function->insts[value];
    if (value == IR_NONE) {
        buffer_string(out, "none");
    } else if (inst->op == IR_CONSTANT) {
        print_constant(out, inst, implied);
    } else if (inst->op == IR_VECTOR_CONSTANT) {
        print_vector(out, inst);
    } else if (inst->op == IR_SYMBOL) {
        ir_print_symbol_name(out, inst->symbol);
        print_addend(out, inst->addend);
    } else if (inst->op == IR_SLOT) {
        buffer_printf(out, "&%s", printer->slot_names[inst->slot->index]);
        print_addend(out, inst->addend);
    } else if (printer->value_names[value]) {
        buffer_string(out, printer->value_names[value]);
    } else {
        buffer_printf(out, "<missing %s>", ir_op_words[inst->op]);
    }
}

static void print_operand(Printer *printer, const char *before, const IrInst *inst,
                          uint32_t index) {
    buffer_string(printer->out, before);
    print_value(printer, ir_operand(inst, index),
                ir_implied_operand_type(printer->function, inst, index));
}

static void print_label(Printer *printer, const char *before, const IrBlock *block) {
    buffer_printf(printer->out, "%sL%u", before, printer->block_numbers[block->id]);
}

/* ---- Instructions ---- */

static void print_inputs(Printer *printer, const IrInst *phi, const IrBlock *block) {
    uint32_t count = MIN(phi->count, block->predecessors.count);
    IrTextInput *inputs = ARENA_UNCLEARED(&printer->arena, IrTextInput, count);
    for (uint32_t i = 0; i < count; i++) {
        IrEdge edge = block->predecessors.items[i];
        inputs[i] =
            (IrTextInput){printer->block_numbers[edge.block->id], edge.index, phi->inputs[i]};
    }
    ir_sort_inputs(inputs, count);
    buffer_string(printer->out, " [");
    for (uint32_t i = 0; i < count; i++) {
        buffer_printf(printer->out, "%sL%u: ", i ? ", " : "", inputs[i].block_number);
        print_value(printer, inputs[i].value, phi->type);
    }
    buffer_char(printer->out, ']');
}

static void print_as(Buffer *out, const IrAggregate *aggregate) {
    buffer_string(out, " as ");
    print_passing(out, (IrPassing){.aggregate = aggregate});
}

static void print_call(Printer *printer, const IrInst *inst) {
    const IrCall *call = inst->call;
    print_operand(printer, " ", inst, IR_CALLEE);
    buffer_char(printer->out, '(');
    for (uint32_t i = 0; i + IR_FIRST_ARGUMENT < inst->count; i++) {
        print_operand(printer, i ? ", " : "", inst, i + IR_FIRST_ARGUMENT);
        if (call->aggregates && call->aggregates[i])
            print_as(printer->out, call->aggregates[i]);
    }
    buffer_char(printer->out, ')');
    if (call->result) {
        print_operand(printer, " -> ", inst, IR_RESULT_ADDRESS);
        print_as(printer->out, call->result);
    }
}

static void print_asm(Printer *printer, const IrInst *inst) {
    const IrAsm *assembly = inst->call->assembly;
    Buffer *out = printer->out;
    buffer_char(out, ' ');
    print_quoted(out, assembly->text, strlen(assembly->text));
    for (uint32_t i = 0; i < inst->count; i++) {
        const IrAsmOperand *operand = &assembly->operands[i];
        buffer_printf(out, " [%s %d size %d%s", ir_asm_kind_words[operand->kind], operand->place,
                      operand->size, operand->is_output ? " output" : "");
        print_operand(printer, ": ", inst, i);
        buffer_char(out, ']');
    }
    EACH_BIT (number, assembly->clobbered)
        buffer_printf(out, " clobbers %" PRIu64, number);
    print_number_attribute(out, "labels", assembly->label_count);
}

static void print_intrinsic(Printer *printer, const IrInst *inst) {
    Buffer *out = printer->out;
    buffer_string(out, " \"");
    if (inst->op == IR_CHECK)
        buffer_string(out, ir_check_words[ir_check_of(inst).kind]);
    else
        printer->function->instructions->write_code(out, inst->call->code);
    buffer_string(out, "\"(");
    for (uint32_t i = 0; i < inst->count; i++)
        print_operand(printer, i ? ", " : "", inst, i);
    buffer_char(out, ')');
    if (inst->detail)
        buffer_printf(out, " on %s", ir_type_words[inst->detail % IR_TYPE_COUNT]);
    if (inst->op == IR_CHECK && ir_check_of(inst).recovers)
        buffer_string(out, " recovers");
}

/* Each successor once, with the values that lead to it; the default comes last. */
static void print_cases(Printer *printer, const IrCases *cases, const IrBlock *block) {
    uint32_t count = block->successors.count;
    Buffer *values = ARENA_ARRAY(&printer->arena, Buffer, count);
    for (const IrCase *item = cases->items; item < cases->items + cases->count; item++) {
        if (item->successor >= count)
            continue;
        Buffer *list = &values[item->successor];
        buffer_printf(list, "%s%" PRId64, list->length ? ", " : "", item->low);
        if (item->high != item->low)
            buffer_printf(list, " to %" PRId64, item->high);
    }
    for (uint32_t turn = 1; turn <= count; turn++) {
        uint32_t i = turn % count;
        buffer_string(printer->out, i == 0 ? " else" : i > 1 ? "," : "");
        if (i > 0 || values[i].length)
            buffer_printf(printer->out, " [%s]", buffer_text(&values[i]));
        print_label(printer, " ", ir_successor(block, i));
        buffer_free(&values[i]);
    }
}

/* The form that any instruction has: `op.detail.type operands`. */
static void print_prefix_form(Printer *printer, const IrInst *inst, const IrBlock *block) {
    Buffer *out = printer->out;
    buffer_string(out, ir_op_words[inst->op]);
    if (ir_has_type_detail(inst->op))
        buffer_printf(out, ".%s", ir_type_words[inst->detail % IR_TYPE_COUNT]);
    if (inst->type != ir_implied_type(printer->function, inst))
        buffer_printf(out, ".%s", ir_type_words[inst->type % IR_TYPE_COUNT]);

    if (inst->op == IR_PHI) {
        print_inputs(printer, inst, block);
    } else if (inst->op == IR_CALL) {
        print_call(printer, inst);
    } else if (inst->op == IR_ASM) {
        print_asm(printer, inst);
    } else if (ir_has_trait(inst, IR_LIST)) {
        print_intrinsic(printer, inst);
    } else if (inst->op == IR_LOAD || inst->op == IR_STORE) {
        print_operand(printer, " [", inst, 0);
        if (inst->offset)
            buffer_printf(out, " %c %lld", inst->offset < 0 ? '-' : '+', llabs(inst->offset));
        buffer_char(out, ']');
        if (inst->op == IR_STORE)
            print_operand(printer, ", ", inst, 1);
    } else if (inst->op != IR_RETURN || inst->a != IR_NONE) {
        for (uint32_t i = 0; i < ir_operand_count(inst); i++)
            print_operand(printer, i ? ", " : " ", inst, i);
    }

    if (inst->op == IR_VA_ARG) {
        buffer_string(out, ", ");
        print_passing(out, *inst->passing);
    } else if (ir_offset_words(inst->op)) {
        buffer_printf(out, ", %s", ir_offset_words(inst->op)[inst->offset]);
    } else if (ir_offset_is_index(inst->op)) {
        buffer_printf(out, ", %d", inst->offset);
    } else if (inst->op == IR_SWITCH) {
        print_cases(printer, inst->cases, block);
    } else if (ir_has_trait(inst, IR_TERMINATOR)) {
        for (uint32_t i = 0; i < block->successors.count; i++)
            print_label(printer, i ? ", " : " to ", ir_successor(block, i));
    }
}

/* Prints the instruction as C would write it, if it has such a form. */
static bool print_familiar_form(Printer *printer, const IrInst *inst, const IrBlock *block) {
    if (inst->type != ir_implied_type(printer->function, inst))
        return false;
    const char *infix = inst->op == IR_COMPARE
                            ? ir_condition_words[inst->detail % IR_CONDITION_COUNT]
                        : inst->op == IR_SET ? "="
                                             : ir_infix_words[inst->op];
    if (infix) {
        print_operand(printer, "", inst, 0);
        buffer_printf(printer->out, " %s", infix);
        print_operand(printer, " ", inst, 1);
    } else if (inst->op == IR_COPY || inst->op == IR_NOT) {
        print_operand(printer, inst->op == IR_NOT ? "~" : "", inst, 0);
    } else if (inst->op == IR_NEG && !ir_is_constant(printer->function, inst->a)) {
        print_operand(printer, "-", inst, 0);
    } else if (inst->op == IR_SELECT) {
        print_operand(printer, "", inst, 0);
        print_operand(printer, " ? ", inst, 1);
        print_operand(printer, " : ", inst, 2);
    } else if (inst->op == IR_JUMP && block->successors.count == 1) {
        print_label(printer, "goto ", ir_successor(block, 0));
    } else if (inst->op == IR_BRANCH && block->successors.count == 2) {
        print_operand(printer, "if ", inst, 0);
        print_label(printer, " goto ", ir_successor(block, 0));
        print_label(printer, " else ", ir_successor(block, 1));
    } else {
        return false;
    }
    return true;
}

static void print_flags(Buffer *out, const char *const *words, uint32_t flags) {
    for (uint32_t bit = 0; words[bit]; bit++)
        if (flags >> bit & 1)
            buffer_printf(out, " !%s", words[bit]);
}

static void print_inst(Printer *printer, IrValue value, const IrBlock *block) {
    Buffer *out = printer->out;
    const IrInst *inst = &printer->function->insts[value];
    if (inst->type != IR_VOID)
        buffer_printf(out, "%s = ", printer->value_names[value]);
    if (!print_familiar_form(printer, inst, block))
        print_prefix_form(printer, inst, block);

    print_flags(out, ir_flag_words(inst->op), inst->flags);
    if (inst->op == IR_CALL)
        print_flags(out, ir_call_flag_words, inst->call->flags);
    IrAliasClass class = inst->alias & IR_ALIAS_CLASS_MASK;
    if (inst->alias)
        buffer_printf(out, " !%s",
                      class == IR_ALIAS_ATOMIC ? ir_ordering_words[ir_ordering(inst)]
                                               : ir_alias_words[class]);
    if (inst->alias > IR_ALIAS_CLASS_MASK && class != IR_ALIAS_ATOMIC)
        buffer_printf(out, ".%d", (inst->alias >> IR_ALIAS_CLASS_BITS) - 1);
}

/* ---- Functions ---- */

/* The heading stands for the instructions that take the parameters. Gives the one after them. */
static IrValue print_heading(Printer *printer) {
    Buffer *out = printer->out;
    const IrFunction *function = printer->function;
    IrValue next = function->layout.count ? function->layout.items[0]->first : IR_NONE;
    buffer_string(out, "function ");
    ir_print_symbol_name(out, function->symbol);
    buffer_char(out, '(');
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        IrPassing passing = function->parameters.items[i];
        const IrInst *inst = &function->insts[next];
        buffer_string(out, i ? ", " : "");
        print_passing(out, passing);
        if (next && inst->op == (passing.aggregate ? IR_RECEIVE : IR_PARAMETER)) {
            buffer_string(out, inst->flags & IR_RESTRICT ? " restrict " : " ");
            print_value(printer, passing.aggregate ? inst->a : next, IR_I64);
            next = function->places[next].next;
        }
    }
    if (function->is_variadic)
        buffer_string(out, function->parameters.count ? ", ..." : "...");
    buffer_char(out, ')');
    if (function->result.aggregate || function->result.type != IR_VOID) {
        buffer_string(out, " -> ");
        print_passing(out, function->result);
    }
    print_attributes(out, function->symbol);
    for (uint32_t bit = 0; ir_option_words[bit]; bit++)
        if (function->options & (CodeOptions)CODE_UNOPTIMIZED << bit)
            buffer_printf(out, " %s", ir_option_words[bit]);
    for (CpuFeatures rest = function->features; rest;)
        buffer_printf(out, " uses \"%s\"", target_take_feature(function->cpu, &rest));
    buffer_string(out, function->is_microsoft ? " ms_abi" : "");
    buffer_printf(out, "%s%s {\n", function->calls_setjmp ? " calls_setjmp" : "",
                  function->is_ssa ? " ssa" : "");
    return next;
}

static void print_declarations(Printer *printer) {
    const IrFunction *function = printer->function;
    for (IrValue value = 1; value < function->value_count; value++)
        if (function->insts[value].op == IR_VARIABLE && printer->value_names[value])
            buffer_printf(printer->out, "    var %s %s\n", ir_type_words[ir_type(function, value)],
                          printer->value_names[value]);
    for (uint32_t i = 0; i < function->slots.count; i++) {
        const IrSlot *slot = function->slots.items[i];
        if (!printer->slot_names[i])
            continue;
        buffer_printf(printer->out, "    slot %s size %" PRIu64 " align %u", printer->slot_names[i],
                      slot->size, slot->alignment);
        if (slot->holds_array)
            buffer_string(printer->out, " array");
        if (slot->born || slot->dies)
            buffer_printf(printer->out, " lives %u to %u", slot->born, slot->dies);
        print_number_attribute(printer->out, "guarded_line", slot->guarded_line);
        if (slot->follows_scope)
            buffer_string(printer->out, " follows_scope");
        buffer_char(printer->out, '\n');
    }
}

static void print_block(Printer *printer, const IrBlock *block, IrValue first) {
    Buffer *out = printer->out;
    print_label(printer, "", block);
    buffer_char(out, ':');
    if (block->label) {
        buffer_string(out, " label ");
        ir_print_symbol_name(out, block->label);
    }
    if (block->frequency != 0) {
        buffer_string(out, " frequency ");
        print_real(out, block->frequency, true);
    }
    buffer_char(out, '\n');
    for (IrValue value = first; value; value = printer->function->places[value].next) {
        buffer_string(out, "    ");
        print_inst(printer, value, block);
        buffer_char(out, '\n');
    }
}

void ir_print_function(Buffer *out, const IrFunction *function) {
    Printer printer = printer_new(out, function);
    IrValue after_parameters = print_heading(&printer);
    print_declarations(&printer);
    IR_EACH_BLOCK (block, function)
        print_block(&printer, block,
                    block == function->layout.items[0] ? after_parameters : block->first);
    buffer_string(out, "}\n");
    arena_free(&printer.arena);
}

void ir_print_in_context(Buffer *out, const IrFunction *function, IrValue value) {
    Printer printer = printer_new(out, function);
    const IrBlock *block = ir_block_of(function, value);
    print_label(&printer, "", block);
    buffer_string(out, ": ");
    print_inst(&printer, value, block);
    arena_free(&printer.arena);
}
