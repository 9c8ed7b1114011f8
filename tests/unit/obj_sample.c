/* Drives src/obj alone, with a unit that has every kind of section, symbol and relocation.
 *
 * Usage: obj_sample plain|split|many STEM
 * "split" gives each symbol its own section. "many" does too, for 70,000 more symbols.
 */
#include "both_formats.h"

#include <elf.h>

typedef struct Sample {
    IrUnit *unit;
    Obj *obj;
    ObjFormat format;
    ObjCode code;
} Sample;

/* ---- A very small assembler ---- */

static IrSymbol *begin_function(Sample *sample, const char *name, IrLinkage linkage) {
    IrSymbol *symbol = ir_symbol_new(sample->unit, name, linkage);
    symbol->is_function = true;
    sample->code = (ObjCode){.symbol = symbol, .alignment = 16};
    return symbol;
}

static void end_function(Sample *sample) {
    obj_add_function(sample->obj, &sample->code);
    buffer_free(&sample->code.body);
}

static void instruction(Sample *sample, const char *text, const char *bytes) {
    if (sample->format == OBJ_TEXT)
        buffer_printf(&sample->code.body, "\t%s\n", text);
    else
        buffer_string(&sample->code.body, bytes);
}

/* An instruction that ends in a 32-bit field. Its text has a '?' for the field's symbol. */
static void referring(Sample *sample, const char *text, const char *bytes, ObjRelocation field) {
    Buffer *body = &sample->code.body;
    if (sample->format == OBJ_TEXT) {
        const char *hole = strchr(text, '?');
        buffer_printf(body, "\t%.*s", (int)(hole - text), text);
        if (field.symbol)
            obj_write_symbol(body, field.symbol);
        else
            obj_write_pool_item(body, sample->code.symbol, field.pool_item);
        buffer_printf(body, "%s\n", hole + 1);
    } else {
        buffer_string(body, bytes);
        field.offset = body->length;
        field.addend = field.type == R_X86_64_TPOFF32 ? 0 : -4;
        VECTOR_PUSH(&sample->unit->arena, sample->code.relocations, field);
        buffer_append(body, "\0\0\0", 4);
    }
}

static ObjRelocation field_for(uint32_t type, const IrSymbol *symbol) {
    return (ObjRelocation){.type = type, .symbol = symbol};
}

static ObjRelocation pool_field(Sample *sample, ObjPoolItem item) {
    VECTOR_PUSH(&sample->unit->arena, sample->code.pool, item);
    return (ObjRelocation){.type = R_X86_64_PC32, .pool_item = sample->code.pool.count - 1};
}

static void unwind(Sample *sample, ObjUnwindKind kind, uint32_t register_number, int64_t value) {
    VECTOR_PUSH(&sample->unit->arena, sample->code.unwind,
                (ObjUnwindStep){sample->code.body.length, kind, register_number, value});
}

static IrSymbol *label_symbol(Sample *sample) {
    IrSymbol *symbol = ir_symbol_new(sample->unit, NULL, IR_PRIVATE);
    symbol->is_label = true;
    return symbol;
}

static void label(Sample *sample, const IrSymbol *symbol) {
    VECTOR_PUSH(&sample->unit->arena, sample->code.labels,
                (ObjLabel){sample->code.body.length, symbol});
}

static IrSymbol *object(Sample *sample, const char *name, IrLinkage linkage, IrData data) {
    IrSymbol *symbol = ir_symbol_new(sample->unit, name, linkage);
    symbol->data = arena_copy(&sample->unit->arena, &data, sizeof data);
    symbol->alignment = 8;
    obj_add_symbol(sample->obj, symbol);
    return symbol;
}

static IrData text_data(const char *text, uint64_t size, bool is_read_only) {
    return (IrData){size, strlen(text), (const uint8_t *)text, 0, NULL, is_read_only, false};
}

static IrData field_data(Sample *sample, IrRelocation field) {
    IrData data = text_data("........", field.size, true);
    data.byte_count = field.size;
    data.relocation_count = 1;
    data.relocations = arena_copy(&sample->unit->arena, &field, sizeof field);
    return data;
}

/* ---- The unit. tests/obj/Inputs/use-sample.c says what each part should hold. ---- */

static IrSymbol *add_getter(Sample *sample, const char *name, IrLinkage linkage,
                            const IrSymbol *target) {
    IrSymbol *function = begin_function(sample, name, linkage);
    referring(sample, "movq ?@GOTPCREL(%rip), %rax", "\x48\x8b\x05",
              field_for(R_X86_64_REX_GOTPCRELX, target));
    instruction(sample, "ret", "\xc3");
    end_function(sample);
    return function;
}

static void add_objects(Sample *sample) {
    static const uint8_t sparse[1000] = {[0] = 1, [1] = 255, [500] = 7, [999] = 9};
    IrSymbol *string = object(sample, NULL, IR_PRIVATE, text_data("a \"b\"\\\n\xc3\xa9", 10, true));
    object(sample, "pointer", IR_EXTERNAL,
           field_data(sample, (IrRelocation){0, 8, string, NULL, 2}));
    object(sample, "sparse", IR_EXTERNAL,
           (IrData){4000, sizeof sparse, sparse, 0, NULL, false, false});
    object(sample, "zeros", IR_EXTERNAL, text_data("", 1 << 20, false))->alignment = 4096;
    object(sample, "tentative", IR_COMMON, text_data("", 24, false));
    object(sample, "overridden", IR_WEAK, text_data("weak", 5, false));
    object(sample, "rax", IR_EXTERNAL, text_data("x", 2, true))->visibility = IR_HIDDEN;
    object(sample, "caf\xc3\xa9", IR_EXTERNAL, text_data("y", 2, true))->visibility = IR_PROTECTED;
    object(sample, "first", IR_INTERNAL, text_data("one", 8, true))->section = "listed";
    object(sample, "second", IR_INTERNAL, text_data("two", 8, false))->section = "listed";
    object(sample, "in_bss", IR_INTERNAL, text_data("", 8, false))->section = ".bss.mine";
    object(sample, "odd", IR_INTERNAL, text_data("", 8, false))->section = "odd, name";

    IrSymbol *dollar = object(sample, "$1", IR_INTERNAL, text_data("dollar", 7, false));
    IrSymbol *alias = ir_symbol_new(sample->unit, "get_dollar", IR_WEAK);
    alias->is_function = true;
    alias->alias = add_getter(sample, "get$", IR_INTERNAL, dollar);
    obj_add_symbol(sample->obj, alias);
    add_getter(sample, "get_string", IR_EXTERNAL, string);
    add_getter(sample, "get_missing", IR_EXTERNAL, ir_symbol_new(sample->unit, "missing", IR_WEAK));
    ir_symbol_new(sample->unit, "unused", IR_EXTERNAL)->visibility = IR_HIDDEN;
    ir_symbol_new(sample->unit, "ret", IR_EXTERNAL)->visibility = IR_HIDDEN;
}

static void add_thread_locals(Sample *sample) {
    IrSymbol *set = object(sample, "tls_set", IR_INTERNAL, text_data("\x05", 4, false));
    IrSymbol *clear = object(sample, "tls_clear", IR_EXTERNAL, text_data("", 4, false));
    set->is_thread_local = clear->is_thread_local = true;
    begin_function(sample, "tls_sum", IR_EXTERNAL);
    referring(sample, "movq ?@gottpoff(%rip), %rax", "\x48\x8b\x05",
              field_for(R_X86_64_GOTTPOFF, clear));
    instruction(sample, "movl %fs:(%rax), %ecx", "\x64\x8b\x08");
    instruction(sample, "movl %ecx, %eax", "\x89\xc8");
    referring(sample, "addl %fs:?@tpoff, %eax", "\x64\x03\x04\x25",
              field_for(R_X86_64_TPOFF32, set));
    instruction(sample, "ret", "\xc3");
    end_function(sample);
}

/* Two functions that share the constant 1.5. The second gives 1.5 + 1.5, by calling the first. */
static void add_constants(Sample *sample) {
    ObjPoolItem constant = {.size = 8, .bits = {0x3ff8000000000000}};
    IrSymbol *first = begin_function(sample, "one_and_a_half", IR_INTERNAL);
    sample->code.alignment = 256;
    referring(sample, "movsd ?(%rip), %xmm0", "\xf2\x0f\x10\x05", pool_field(sample, constant));
    instruction(sample, "ret", "\xc3");
    pool_field(sample, (ObjPoolItem){.size = 4, .bits = {0xbf800000}});
    pool_field(sample, (ObjPoolItem){.size = 16, .bits = {1, UINT64_MAX}});
    end_function(sample);

    begin_function(sample, "three", IR_EXTERNAL);
    referring(sample, "call ?", "\xe8", field_for(R_X86_64_PLT32, first));
    referring(sample, "addsd ?(%rip), %xmm0", "\xf2\x0f\x58\x05", pool_field(sample, constant));
    instruction(sample, "ret", "\xc3");
    end_function(sample);
}

/* Gives its second argument if the first is 1, and else its third. */
static void add_labels(Sample *sample) {
    static const uint32_t targets[] = {1, 0, 1, 1};
    IrSymbol *second = label_symbol(sample);
    IrSymbol *third = label_symbol(sample);
    IrSymbol *lost = label_symbol(sample);
    object(sample, "distance", IR_EXTERNAL,
           field_data(sample, (IrRelocation){0, 4, second, third, 0}));
    object(sample, "lost", IR_EXTERNAL, field_data(sample, (IrRelocation){0, 2, lost, third, 0}));
    begin_function(sample, "choose", IR_EXTERNAL);
    referring(
        sample, "leaq ?(%rip), %rcx", "\x48\x8d\x0d",
        pool_field(sample, (ObjPoolItem){.label_count = COUNT_OF(targets), .labels = targets}));
    instruction(sample, "movslq (%rcx,%rdi,4), %rax", "\x48\x63\x04\xb9");
    instruction(sample, "addq %rcx, %rax", "\x48\x01\xc8");
    instruction(sample, "jmp *%rax", "\xff\xe0");
    label(sample, second);
    instruction(sample, "movl %esi, %edx", "\x89\xf2");
    label(sample, third);
    instruction(sample, "movl %edx, %eax", "\x89\xd0");
    instruction(sample, "ret", "\xc3");
    end_function(sample);
}

/* A function with a frame and every unwind rule, which calls `callee`. */
static IrSymbol *add_caller(Sample *sample, const char *name, const char *callee, int padding) {
    enum { RBP = 6, RSP = 7 };
    IrSymbol *function = begin_function(sample, name, IR_INTERNAL);
    function->is_cold = padding > 1000;
    instruction(sample, "pushq %rbp", "\x55");
    unwind(sample, OBJ_CFA, RSP, 16);
    unwind(sample, OBJ_SAVED, RBP, -16);
    instruction(sample, "movq %rsp, %rbp", "\x48\x89\xe5");
    unwind(sample, OBJ_CFA, RBP, 16);
    for (int i = 0; i < padding; i++)
        instruction(sample, "nop", "\x90");
    referring(sample, "call ?@PLT", "\xe8",
              field_for(R_X86_64_PLT32, ir_symbol_new(sample->unit, callee, IR_EXTERNAL)));
    unwind(sample, OBJ_REMEMBER, 0, 0);
    instruction(sample, "popq %rbp", "\x5d");
    unwind(sample, OBJ_CFA, RSP, 8);
    unwind(sample, OBJ_RESTORED, RBP, 0);
    instruction(sample, "ret", "\xc3");
    unwind(sample, OBJ_RECALL, 0, 0);
    instruction(sample, "ud2", "\x0f\x0b");
    unwind(sample, OBJ_CFA, RSP, 4000);
    unwind(sample, OBJ_SAVED, RBP, 1024);
    unwind(sample, OBJ_SAVED, 72, -24); /* a register whose number needs the long forms */
    unwind(sample, OBJ_RESTORED, 72, 0);
    instruction(sample, "ud2", "\x0f\x0b");
    end_function(sample);
    return function;
}

static void fill_sample(IrUnit *unit, Obj *obj, ObjFormat format) {
    Sample sample = {.unit = unit, .obj = obj, .format = format};
    add_objects(&sample);
    add_thread_locals(&sample);
    add_constants(&sample);
    add_labels(&sample);
    add_caller(&sample, "late", "on_late_start", 100)->constructor_priority = IR_DEFAULT_PRIORITY;
    add_caller(&sample, "early", "on_early_start", 300)->constructor_priority = 200;
    add_caller(&sample, "last", "on_end", 70000)->destructor_priority = IR_DEFAULT_PRIORITY;
}

static void fill_many(IrUnit *unit, Obj *obj, ObjFormat format) {
    Sample sample = {.unit = unit, .obj = obj, .format = format};
    for (int i = 0; i < 70000; i++)
        object(&sample, arena_printf(&unit->arena, "v%d", i), IR_INTERNAL,
               text_data("v", 2, false));
    fill_sample(unit, obj, format);
}

int main(int argc, char **argv) {
    if (argc != 3)
        internal_error("usage: obj_sample plain|split|many STEM");
    bool split = strcmp(argv[1], "plain") != 0;
    ObjOptions options = {.source_name = "odd \"name\"\\\n\xc3\xa9.c",
                          .function_sections = split,
                          .data_sections = split};
    write_both_formats(argv[2], options, strcmp(argv[1], "many") == 0 ? fill_many : fill_sample);
    return 0;
}
