/* The calls and the data through which checks report to libubsan.
 *
 * A handler takes a *record*, and then the values at fault. A record starts with a file, a line and
 * a column, and goes on with pointers to descriptors of types. It is writable, since the library
 * marks it so as to report each place only once. One object holds all of a function's records.
 */
#include "lower/sanitize/report.h"
#include "lower/symbols.h"

enum { WORD = 8 };

void sanitize_begin_function(Lowering *lower) {
    const AstFunction *source = lower->function.source;
    const Attributes *attributes = source->symbol->attributes;
    Sanitizers set = lower->options.language->sanitizers.enabled & ~attributes->no_sanitize;
    if (attributes->flags & ATTRIBUTE_NAKED)
        set = 0;
    if (!lower_is_optimizing(lower))
        set &= ~SANITIZE_OBJECT_SIZE;
    if (!(set & SANITIZE_ADDRESS))
        set &= ~(SANITIZE_POINTER_COMPARE | SANITIZE_POINTER_SUBTRACT);
    lower->function.sanitizers = set & ~SANITIZE_LEAK;
    lower->ir.function->options |= (set & SANITIZE_ADDRESS ? CODE_SANITIZE_ADDRESS : 0) |
                                   (set & SANITIZE_THREAD ? CODE_SANITIZE_THREAD : 0);
    lower->has_size_queries = true; /* so that checks can go by the sizes of symbols */
    lower->sanitizer = lower->sanitizer ?: ARENA_NEW(&lower->arena, SanitizerState);
    memset(&lower->sanitizer->function, 0, sizeof lower->sanitizer->function);
}

void sanitize_end_function(Lowering *lower) {
    const typeof(lower->sanitizer->function) *state = &lower->sanitizer->function;
    Arena *arena = &lower->unit->arena;
    if (!state->records)
        return;
    IrData data = {.size = state->bytes.count,
                   .byte_count = state->bytes.count,
                   .bytes = arena_copy(arena, state->bytes.items, state->bytes.count),
                   .relocation_count = state->relocations.count,
                   .relocations = arena_copy(arena, state->relocations.items,
                                             state->relocations.count * sizeof(IrRelocation))};
    state->records->data = arena_copy(arena, &data, sizeof data);
}

/* ---- Records ---- */

static IrSymbol *constant_bytes(Lowering *lower, const void *bytes, size_t size) {
    IrValue address = lower_read_only(lower, bytes, size, sizeof(uint16_t));
    return lower->ir.function->insts[address].symbol;
}

/* In gcc's words, which scripts and suppression lists expect. */
static void spell_type(Buffer *out, const Type *type) {
    static const char *const names[TYPE_VECTOR + 1] = {[TYPE_SHORT] = "short int",
                                                       [TYPE_UNSIGNED_SHORT] = "short unsigned int",
                                                       [TYPE_LONG] = "long int",
                                                       [TYPE_UNSIGNED_LONG] = "long unsigned int",
                                                       [TYPE_LONG_LONG] = "long long int",
                                                       [TYPE_UNSIGNED_LONG_LONG] =
                                                           "long long unsigned int",
                                                       [TYPE_BOOL] = "_Bool"};
    const Type *element = type;
    while (element->kind == TYPE_ARRAY)
        element = element->base;
    if (names[element->kind] && !element->precision && !element->tag)
        buffer_string(out, names[element->kind]);
    else
        type_print(out, element->unqualified);
    for (const char *gap = element->kind == TYPE_POINTER ? "" : " "; type != element;
         type = type->base, gap = "") {
        if (type->is_variable && type->length == TYPE_VARIABLE_LENGTH)
            buffer_printf(out, "%s[*]", gap);
        else
            buffer_printf(out, "%s[%ju]", gap, (uintmax_t)type->length);
    }
}

/* The library prints a value by the first two fields of its type's descriptor. It takes any wide
 * floating type for its own long double.
 */
static IrSymbol *new_descriptor(Lowering *lower, const Type *type) {
    enum { INTEGER, FLOAT, OTHER = UINT16_MAX };
    uint16_t head[] = {OTHER, 0};
    if (type_is_integer(type) && is_power_of_two(type->size) && !type_is_wide(type)) {
        head[0] = INTEGER;
        head[1] = (uint16_t)(2 * __builtin_ctzll(8 * type->size) + !type->is_unsigned);
    } else if (type_is_floating(type) && !type_is_half(type) &&
               (type->size <= WORD || type->format == lower->types->target->long_double_format)) {
        head[0] = FLOAT;
        head[1] = lower_memory_type(type) == IR_F80 ? 80 : (uint16_t)(8 * type->size);
    }
    Buffer text = {0};
    buffer_append(&text, head, sizeof head);
    buffer_char(&text, '\'');
    spell_type(&text, type);
    buffer_append(&text, "'", sizeof "'");
    IrSymbol *descriptor = constant_bytes(lower, text.bytes, text.length);
    buffer_free(&text);
    return descriptor;
}

static IrSymbol *descriptor_of(Lowering *lower, const Type *type) {
    Map *known = &lower->sanitizer->descriptors;
    type = type->unqualified;
    IrSymbol *descriptor = map_get(known, (uintptr_t)type);
    if (descriptor)
        return descriptor;
    descriptor = new_descriptor(lower, type);
    if (!type->is_variably_modified) /* such a type lasts no longer than its tree */
        map_put(&lower->arena, known, (uintptr_t)type, descriptor);
    return descriptor;
}

static void add_bytes(Lowering *lower, const void *bytes, uint32_t size) {
    typeof(lower->sanitizer->function.bytes) *all = &lower->sanitizer->function.bytes;
    uint32_t end = all->count + (uint32_t)align_up(size, WORD);
    VECTOR_RESERVE(&lower->scratch, *all, end);
    memset(all->items + all->count, 0, end - all->count);
    memcpy(all->items + all->count, bytes, size);
    all->count = end;
}

static void add_pointer(Lowering *lower, IrSymbol *target) {
    SanitizerState *state = lower->sanitizer;
    VECTOR_PUSH(&lower->scratch, state->function.relocations,
                (IrRelocation){state->function.bytes.count, WORD, .symbol = target});
    add_bytes(lower, &(uint64_t){0}, WORD);
}

IrValue sanitize_record(Lowering *lower, const Report *report) {
    SanitizerState *state = lower->sanitizer;
    if (!state->function.records) {
        state->function.records = ir_symbol_new(lower->unit, NULL, IR_PRIVATE);
        state->function.records->is_defined = true;
        state->function.records->alignment = WORD;
    }
    Position position = diag_position(lower->diag, lower->ir.location);
    const char *file = position.file ?: "<unknown>";
    if (file != state->file)
        state->file_name = constant_bytes(lower, state->file = file, strlen(file) + 1);
    uint32_t start = state->function.bytes.count;
    add_pointer(lower, state->file_name);
    add_bytes(lower, (uint32_t[]){position.line, position.column}, WORD);
    for (size_t i = 0; i < COUNT_OF(report->types) && report->types[i]; i++)
        add_pointer(lower, descriptor_of(lower, report->types[i]));
    add_bytes(lower, report->details, report->detail_size);
    return ir_symbol_address(lower->ir.function, state->function.records, (int32_t)start);
}

/* ---- Calls ---- */

static bool traps(const Lowering *lower, const Report *report) {
    return lower->options.language->sanitizers.trapping & report->sanitizer;
}

static bool recovers(const Lowering *lower, const Report *report) {
    return !traps(lower, report) &&
           (sanitizers_recovering(&lower->options.language->sanitizers) & report->sanitizer);
}

static IrValue handler_of(Lowering *lower, const Report *report) {
    bool aborts = !recovers(lower, report) && report->sanitizer != SANITIZE_UNREACHABLE;
    uint64_t key = (uintptr_t)report->handler + aborts;
    IrSymbol *handler = map_get(&lower->sanitizer->handlers, key);
    if (!handler) {
        const char *name = arena_printf(&lower->scratch, "__ubsan_handle_%s%s", report->handler,
                                        aborts ? "_abort" : "");
        handler = lower_library_symbol(lower, name_intern_string(lower->names, name));
        map_put(&lower->arena, &lower->sanitizer->handlers, key, handler);
    }
    return ir_symbol_address(lower->ir.function, handler, 0);
}

void sanitize_emit(Lowering *lower, const Report *report, IrCheck check) {
    if (!traps(lower, report)) {
        check.recovers = recovers(lower, report);
        check.handler = handler_of(lower, report);
        check.record = sanitize_record(lower, report);
    }
    ir_emit(&lower->ir, ir_check_new(lower->ir.function, check));
}

/* A value is passed as its bits if they fit in a word, and else by address. */
static IrValue value_handle(Lowering *lower, TypedValue operand) {
    if (!operand.type)
        return lower_constant(lower, IR_I64, 0);
    if (operand.type->size > WORD)
        return lower_spill(lower, operand.type->unqualified, operand.value).at.first;
    return ir_reinterpret(&lower->ir, operand.value.first, IR_I64);
}

static void report_by_call(Lowering *lower, const Report *report, IrValue failed, TypedValue a,
                           TypedValue b) {
    IrBlock *reporting = lower_new_block(lower), *end = lower_new_block(lower);
    ir_branch(&lower->ir, failed, reporting, end, IR_UNLIKELY);
    if (lower_join(lower, reporting)) {
        IrValue first = value_handle(lower, a), second = value_handle(lower, b);
        IrInst call = ir_call_new(lower->ir.function, IR_VOID, 3);
        call.call->operands[IR_CALLEE] = handler_of(lower, report);
        call.call->operands[IR_FIRST_ARGUMENT] = sanitize_record(lower, report);
        call.call->operands[IR_FIRST_ARGUMENT + 1] = first;
        call.call->operands[IR_FIRST_ARGUMENT + 2] = second;
        ir_emit(&lower->ir, call);
    }
    ir_start_block(&lower->ir, end);
}

void sanitize_report_if(Lowering *lower, const Report *report, IrValue failed, TypedValue a,
                        TypedValue b) {
    const IrInst *test = &lower->ir.function->insts[failed];
    if (test->op == IR_CONSTANT && !test->bits)
        return;
    if (traps(lower, report))
        sanitize_emit(lower, report, (IrCheck){IR_CHECK_IF, .c = failed});
    else if ((!a.type || lower_is_word(a.type)) && (!b.type || lower_is_word(b.type)))
        sanitize_emit(lower, report,
                      (IrCheck){IR_CHECK_IF, .a = a.value.first, .b = b.value.first, .c = failed});
    else
        report_by_call(lower, report, failed, a, b);
}
