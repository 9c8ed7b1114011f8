/* What a sanitized unit does as the program starts and ends.
 *
 * For -fsanitize=address, each static object gets a red zone after it, and a row in a table. The
 * constructor hands that table to libasan, which poisons the zones.
 */
#include "instrument/sanitize/private.h"

/* Before any constructor of the program's, whose priorities start at 101. */
enum { PRIORITY = 99 };

/* The words of a row. */
enum { START, SIZE, PADDED_SIZE, NAME, MODULE, IS_DYNAMIC, PLACE, ODR_MARK, ROW_WORDS };

/* Padding would show among a section's objects, and the linker may pick another's weak one. */
void sanitizer_add_object(Sanitizer *sanitizer, IrSymbol *symbol) {
    Arena *arena = &sanitizer->unit->arena;
    if (!symbol->guarded_at || !symbol->data || !symbol->data->size || symbol->is_thread_local ||
        symbol->section || symbol->rank || symbol->linkage == IR_WEAK ||
        symbol->linkage == IR_COMMON || !(sanitizer->choices->enabled & SANITIZE_ADDRESS))
        return;
    VECTOR_PUSH(arena, sanitizer->objects, symbol);
    VECTOR_PUSH(arena, sanitizer->sizes, symbol->data->size);
    symbol->data->size = align_up(symbol->data->size, RED_ZONE) + RED_ZONE;
    symbol->alignment = MAX(symbol->alignment, RED_ZONE);
}

/* ---- The table ---- */

typedef struct Table {
    Sanitizer *sanitizer;
    uint64_t *words;
    VECTOR(IrRelocation) relocations;
    VECTOR(char) texts;
    IrSymbol *rows, *text; /* the places follow the rows */
    const char *file;      /* the latest, and where its name is among the texts */
    int64_t file_at;
} Table;

static IrSymbol *new_object(IrUnit *unit, const char *name, IrLinkage linkage) {
    IrSymbol *symbol = ir_symbol_new(unit, name, linkage);
    symbol->data = ARENA_NEW(&unit->arena, IrData);
    symbol->is_defined = true;
    return symbol;
}

static void point(Table *table, uint64_t word, IrSymbol *target, int64_t addend) {
    VECTOR_PUSH(&table->sanitizer->unit->arena, table->relocations,
                (IrRelocation){word * WORD, WORD, target, .addend = addend});
}

static int64_t add_text(Table *table, const char *text, size_t length) {
    Arena *arena = &table->sanitizer->unit->arena;
    uint32_t start = table->texts.count;
    for (size_t i = 0; i < length; i++)
        VECTOR_PUSH(arena, table->texts, text[i]);
    VECTOR_PUSH(arena, table->texts, '\0');
    return start;
}

/* The row must be about this unit's own object, even if another module overrides its name. */
static IrSymbol *own_name(IrUnit *unit, IrSymbol *object) {
    if (ir_symbol_is_internal(object))
        return object;
    IrSymbol *alias = ir_symbol_new(unit, NULL, IR_PRIVATE);
    alias->alias = object;
    alias->is_defined = true;
    return alias;
}

/* A byte that is overridden as the object is. So the library can tell that two define it. */
static IrSymbol *definition_mark(IrUnit *unit, const IrSymbol *object) {
    IrSymbol *mark =
        new_object(unit, arena_printf(&unit->arena, "__odr_asan.%s", object->name), IR_EXTERNAL);
    mark->visibility = object->visibility;
    mark->data->size = 1;
    return mark;
}

/* A static local's name has a number after it. */
static void add_row(Table *table, uint32_t index) {
    const Sanitizer *sanitizer = table->sanitizer;
    IrSymbol *object = sanitizer->objects.items[index];
    const char *name = object->name ?: "<literal>";
    uint64_t row = (uint64_t)index * ROW_WORDS;
    uint64_t place = (uint64_t)sanitizer->objects.count * ROW_WORDS + 2 * (uint64_t)index;
    point(table, row + START, own_name(sanitizer->unit, object), 0);
    table->words[row + SIZE] = sanitizer->sizes.items[index];
    table->words[row + PADDED_SIZE] = object->data->size;
    point(table, row + NAME, table->text, add_text(table, name, strcspn(name, ".")));
    point(table, row + MODULE, table->text, 0);
    point(table, row + PLACE, table->rows, (int64_t)place * WORD);
    if (!ir_symbol_is_internal(object))
        point(table, row + ODR_MARK, definition_mark(sanitizer->unit, object), 0);
}

static void add_place(Table *table, uint32_t index) {
    const Sanitizer *sanitizer = table->sanitizer;
    Position position = diag_position(sanitizer->diag, sanitizer->objects.items[index]->guarded_at);
    uint64_t place = (uint64_t)sanitizer->objects.count * ROW_WORDS + 2 * (uint64_t)index;
    if (position.file && position.file != table->file)
        table->file_at = add_text(table, table->file = position.file, strlen(position.file));
    point(table, place, table->text, table->file_at);
    table->words[place + 1] = position.line | (uint64_t)position.column << 32;
}

static IrSymbol *make_table(Sanitizer *sanitizer, const char *source) {
    IrUnit *unit = sanitizer->unit;
    uint64_t word_count = (uint64_t)sanitizer->objects.count * (ROW_WORDS + 2);
    Table table = {sanitizer, ARENA_ARRAY(&unit->arena, uint64_t, word_count),
                   .rows = new_object(unit, NULL, IR_PRIVATE),
                   .text = new_object(unit, NULL, IR_PRIVATE)};
    add_text(&table, source, strlen(source));
    for (uint32_t i = 0; i < sanitizer->objects.count; i++)
        add_row(&table, i);
    for (uint32_t i = 0; i < sanitizer->objects.count; i++)
        add_place(&table, i);
    table.rows->alignment = WORD;
    *table.rows->data = (IrData){word_count * WORD, word_count * WORD, (const uint8_t *)table.words,
                                 table.relocations.count, .relocations = table.relocations.items};
    *table.text->data = (IrData){table.texts.count, table.texts.count,
                                 (const uint8_t *)table.texts.items, .is_read_only = true};
    return table.rows;
}

/* ---- The functions ---- */

static IrBuilder start_function(Sanitizer *sanitizer, const char *name, IrFunctions *functions) {
    IrBuilder builder = instrument_start_function(sanitizer->unit, name);
    VECTOR_PUSH(&sanitizer->unit->arena, *functions, builder.function);
    return builder;
}

static void call_by_name(Sanitizer *sanitizer, IrBuilder *builder, const char *name,
                         IrSymbol *table) {
    IrValue arguments[] = {table ? ir_symbol_address(builder->function, table, 0) : IR_NONE,
                           word_constant(builder, sanitizer->objects.count)};
    instrument_call(builder, sanitizer_function(sanitizer, "%s", name), IR_VOID, arguments,
                    table ? COUNT_OF(arguments) : 0);
}

IrFunctions sanitizer_finish_unit(Sanitizer *sanitizer, const char *source,
                                  uint32_t *first_symbol) {
    IrFunctions functions = {0};
    *first_symbol = sanitizer->unit->symbols.count;
    IrSymbol *table = sanitizer->objects.count ? make_table(sanitizer, source) : NULL;
    IrBuilder builder = start_function(sanitizer, "sanitizer.start", &functions);
    builder.function->symbol->constructor_priority = PRIORITY;
    if (sanitizer->choices->enabled & SANITIZE_ADDRESS) {
        call_by_name(sanitizer, &builder, "__asan_init", NULL);
        call_by_name(sanitizer, &builder, "__asan_version_mismatch_check_v8", NULL);
    } else {
        call_by_name(sanitizer, &builder, "__tsan_init", NULL);
    }
    if (table) {
        call_by_name(sanitizer, &builder, "__asan_register_globals", table);
        ir_end(&builder, IR_RETURN, IR_NONE);
        builder = start_function(sanitizer, "sanitizer.end", &functions);
        builder.function->symbol->destructor_priority = PRIORITY;
        call_by_name(sanitizer, &builder, "__asan_unregister_globals", table);
    }
    ir_end(&builder, IR_RETURN, IR_NONE);
    return functions;
}
