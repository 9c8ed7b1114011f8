/* Reads the text that print.c writes, so that a pass can be tested on IR written by hand.
 *
 * This file reads a unit's symbols and data, by recursive descent. The first error ends the reading
 * with a longjmp. What is read is well formed as text only: ir_verify judges the rest.
 */
#include "ir/read.h"

enum { MAX_AGGREGATE_DEPTH = 1 << 16 };

/* A symbol is external until its declaration says otherwise, or private if it has only a number. */
IrSymbol *ir_read_symbol(IrReader *reader) {
    const IrToken *token = ir_reader_take(reader, IR_TOKEN_SYMBOL, "a symbol");
    uint64_t key = ir_token_key(reader, token);
    IrSymbol *symbol = map_get(&reader->symbols, key);
    if (symbol)
        return symbol;

    const char *name = NULL;
    size_t length;
    if (token->text[1] == '"')
        name = ir_token_string(reader, token, &length);
    else if (!ir_is_numbered(token->text, token->length, '@'))
        name = arena_string(&reader->unit->arena, token->text + 1, token->length - 1);
    symbol = ir_symbol_new(reader->unit, name, name ? IR_EXTERNAL : IR_PRIVATE);
    map_put(&reader->arena, &reader->symbols, key, symbol);
    return symbol;
}

static bool read_symbol_flag(IrReader *reader, IrSymbol *symbol) {
    int tls_model = ir_reader_choose(reader, ir_tls_model_words);
    if (tls_model >= 0) {
        symbol->tls_model = tls_model;
        return true;
    }
    for (const IrSymbolFlag *flag = ir_symbol_flags; flag->word; flag++) {
        if (ir_reader_accept(reader, flag->word)) {
            *(bool *)((char *)symbol + flag->offset) = true;
            return true;
        }
    }
    return false;
}

static void read_call_message(IrReader *reader, IrSymbol *symbol) {
    size_t length;
    symbol->call_message =
        ir_token_string(reader, ir_reader_take(reader, IR_TOKEN_STRING, "a string"), &length);
    reader->unit->has_call_messages = true;
}

bool ir_read_attribute(IrReader *reader, IrSymbol *symbol) {
    int linkage = ir_reader_choose(reader, ir_linkage_words);
    int visibility = linkage < 0 ? ir_reader_choose(reader, ir_visibility_words) : -1;
    size_t length;
    if (linkage >= 0)
        symbol->linkage = linkage;
    else if (visibility >= 0)
        symbol->visibility = visibility;
    else if (ir_token_is(reader->token, "align"))
        symbol->alignment = ir_read_alignment(reader);
    else if (ir_reader_accept(reader, "constructor"))
        symbol->constructor_priority = ir_read_integer(reader, 1, IR_DEFAULT_PRIORITY);
    else if (ir_reader_accept(reader, "destructor"))
        symbol->destructor_priority = ir_read_integer(reader, 1, IR_DEFAULT_PRIORITY);
    else if (ir_reader_accept(reader, "section"))
        symbol->section =
            ir_token_string(reader, ir_reader_take(reader, IR_TOKEN_STRING, "a string"), &length);
    else if (ir_reader_accept(reader, "call_message"))
        read_call_message(reader, symbol);
    else if (ir_reader_accept(reader, "nops"))
        symbol->nop_count = ir_read_integer(reader, 0, UINT16_MAX);
    else if (ir_reader_accept(reader, "nops_before"))
        symbol->nops_before = ir_read_integer(reader, 0, symbol->nop_count);
    else if (ir_reader_accept(reader, "rank"))
        symbol->rank = ir_read_integer(reader, 0, UINT32_MAX);
    else if (ir_reader_accept(reader, "declared_size"))
        symbol->declared_size = ir_read_integer(reader, 0, INT64_MAX);
    else if (ir_reader_accept(reader, "allocates"))
        for (size_t i = 0; i < COUNT_OF(symbol->size_arguments); i++)
            symbol->size_arguments[i] = ir_read_integer(reader, 0, UINT8_MAX);
    else
        return read_symbol_flag(reader, symbol);
    return true;
}

static IrPassing read_nested_passing(IrReader *reader, uint32_t depth) {
    int type = ir_reader_choose(reader, ir_type_words);
    if (type >= 0)
        return (IrPassing){.type = type};
    if (depth > MAX_AGGREGATE_DEPTH || !ir_reader_accept(reader, "{"))
        ir_reader_fail(reader, reader->token, "expected a type");

    IrAggregate *aggregate = ARENA_NEW(&reader->unit->arena, IrAggregate);
    aggregate->is_complex = ir_reader_accept(reader, "complex");
    aggregate->is_float = !aggregate->is_complex && ir_reader_accept(reader, "float");
    aggregate->is_static_chain = ir_reader_accept(reader, "static_chain");
    ir_reader_expect(reader, "size");
    aggregate->size = ir_read_integer(reader, 0, INT64_MAX);
    aggregate->alignment = ir_read_alignment(reader);
    VECTOR(IrMember) members = {0};
    while (ir_reader_accept(reader, members.count ? "," : ":")) {
        IrPassing passing = read_nested_passing(reader, depth + 1);
        ir_reader_expect(reader, "at");
        /* The integer that holds a packed union's bit-field may be wider than the union. */
        int64_t last = aggregate->size - (passing.aggregate ? passing.aggregate->size : 1);
        IrMember member = {ir_read_integer(reader, 0, MIN(last, UINT32_MAX)), passing};
        VECTOR_PUSH(&reader->unit->arena, members, member);
    }
    if (aggregate->is_complex && members.count != 2)
        ir_reader_fail(reader, reader->token, "a complex number has two parts");
    ir_reader_expect(reader, "}");
    aggregate->members = members.items;
    aggregate->member_count = members.count;
    return (IrPassing){IR_I64, aggregate};
}

IrPassing ir_read_passing(IrReader *reader) {
    return read_nested_passing(reader, 0);
}

static IrRelocation read_relocation(IrReader *reader, uint64_t offset) {
    IrRelocation relocation = {.offset = offset, .size = 8, .symbol = ir_read_symbol(reader)};
    relocation.addend = ir_read_addend(reader, INT64_MIN, INT64_MAX);
    if (ir_reader_accept(reader, "-"))
        relocation.minus = ir_read_symbol(reader);
    if (ir_reader_accept(reader, "size"))
        relocation.size = ir_read_integer(reader, 1, 8);
    return relocation;
}

static IrData *read_data(IrReader *reader) {
    Arena *arena = &reader->unit->arena;
    IrData *data = ARENA_NEW(arena, IrData);
    const IrToken *start = reader->token;
    ir_reader_expect(reader, "size");
    data->size = ir_read_integer(reader, 0, INT64_MAX);
    data->is_read_only = ir_reader_accept(reader, "read_only");
    data->avoids_bss = ir_reader_accept(reader, "avoids_bss");

    VECTOR(uint8_t) bytes = {0};
    bytes.items = vector_grow(arena, NULL, &bytes.capacity, 1, 1);
    VECTOR(IrRelocation) relocations = {0};
    for (const char *separator = "="; ir_reader_accept(reader, separator); separator = ",") {
        int64_t number = 0;
        const void *item = &number;
        size_t length = 4;
        if (reader->token->kind == IR_TOKEN_STRING) {
            item = ir_token_string(reader, reader->token++, &length);
        } else if (reader->token->kind == IR_TOKEN_SYMBOL) {
            IrRelocation relocation = read_relocation(reader, bytes.count);
            VECTOR_PUSH(arena, relocations, relocation);
            length = relocation.size;
        } else {
            number = ir_read_integer(reader, INT32_MIN, UINT32_MAX);
        }
        VECTOR_RESERVE(arena, bytes, bytes.count + length);
        memcpy(bytes.items + bytes.count, item, length);
        bytes.count += length;
    }
    if (bytes.count > data->size)
        ir_reader_fail(reader, start, "the contents are larger than the size");
    data->bytes = bytes.items;
    data->byte_count = bytes.count;
    data->relocations = relocations.items;
    data->relocation_count = relocations.count;
    return data;
}

static void read_declaration(IrReader *reader, bool has_data) {
    IrSymbol *symbol = ir_read_symbol(reader);
    symbol->is_function |= ir_reader_accept(reader, "function");
    symbol->is_defined |= ir_reader_accept(reader, "defined");
    while (ir_read_attribute(reader, symbol))
        continue;
    if (has_data) {
        symbol->data = read_data(reader);
        symbol->alignment = MAX(symbol->alignment, 1);
    } else if (ir_reader_accept(reader, "alias")) {
        symbol->alias = ir_read_symbol(reader);
    }
    symbol->is_defined |= symbol->data || symbol->alias;
    reader->unit->has_trampolines |= symbol->has_trampoline;
    reader->unit->needs_assembler |= symbol->is_indirect;
}

IrAsm *ir_read_asm_text(IrReader *reader) {
    size_t length;
    IrAsm *assembly = ARENA_NEW(&reader->unit->arena, IrAsm);
    assembly->rules = reader->unit->target->assembly;
    assembly->text =
        ir_token_string(reader, ir_reader_take(reader, IR_TOKEN_STRING, "a string"), &length);
    reader->unit->needs_assembler |= length > 0;
    return assembly;
}

/* Creates the declared symbols ahead of their uses, so that private ones keep their numbers. */
static void create_symbols(IrReader *reader) {
    const IrToken *first = reader->token;
    for (const IrToken *token = first; token->kind != IR_TOKEN_END; token++) {
        bool starts_line = token == first || token[-1].kind == IR_TOKEN_NEWLINE;
        if (starts_line && token[1].kind == IR_TOKEN_SYMBOL &&
            (ir_token_is(token, "symbol") || ir_token_is(token, "data"))) {
            reader->token = token + 1;
            ir_read_symbol(reader);
        }
    }
    reader->token = first;
}

static void read_fixed_register(IrReader *reader) {
    const AsmRules *rules = reader->unit->target->assembly;
    const IrToken *token = reader->token;
    int number = (int)ir_read_integer(reader, 0, rules->register_count - 1);
    if (!target_can_fix_register(rules, number))
        ir_reader_fail(reader, token, "this register cannot be fixed");
    reader->unit->fixed_registers |= ASM_REGISTER_BIT(number);
}

static bool read_unit(IrReader *reader, IrFunctions *functions) {
    if (setjmp(reader->on_error))
        return false;
    ir_reader_scan(reader);
    create_symbols(reader);
    while (reader->token->kind != IR_TOKEN_END) {
        if (ir_reader_accept(reader, "function")) {
            ir_read_function(reader);
            VECTOR_PUSH(&reader->unit->arena, *functions, reader->function);
            reader->function = NULL;
        } else if (ir_reader_accept(reader, "symbol")) {
            read_declaration(reader, false);
        } else if (ir_reader_accept(reader, "data")) {
            read_declaration(reader, true);
        } else if (ir_reader_accept(reader, "fixed_register")) {
            read_fixed_register(reader);
        } else if (ir_reader_accept(reader, "asm")) {
            const IrAsm *assembly = ir_read_asm_text(reader);
            VECTOR_PUSH(&reader->unit->arena, reader->unit->assembly, assembly);
        } else {
            ir_reader_fail(reader, reader->token, "expected 'function', 'data' or 'symbol'");
        }
        ir_reader_end_line(reader);
    }
    return true;
}

bool ir_read(IrUnit *unit, const char *path, const char *text, IrFunctions *functions,
             Buffer *error) {
    IrReader reader = {.unit = unit, .path = path, .text = text, .error = error};
    bool succeeded = read_unit(&reader, functions);
    if (reader.function)
        ir_function_free(reader.function);
    name_table_free(&reader.names);
    arena_free(&reader.arena);
    return succeeded;
}
