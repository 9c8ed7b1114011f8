/* Writes IR that runs every SIMD instruction of this processor, with its operands in each of the
 * forms that the selector treats differently. tests/x64/simd-selection.test compares the results.
 *
 * Usage: x64_simd_cases legacy|vex|evex
 */
#include "target/x64/private.h"

#include <stdio.h>

/* Operand i is at 64 * i in the input. After those come indexes, and what addresses point to. */
enum { INDEXES = 64 * X64_MOST_OPERANDS, MEMORY = INDEXES + 64, INPUT_SIZE = MEMORY + 256 };

/* The first is the reference, with every operand in a register. */
enum { IN_REGISTERS, SPILLED, CONSTANTS, LOADED, FORM_COUNT = LOADED + 4 };

typedef struct Case {
    X64Code code;
    bool is_scalar; /* lanes and the result are floats, and not vectors */
    uint32_t count;
    X64Operand operands[X64_MOST_OPERANDS];
    const char *name, *features;
} Case;

/* No float is a NaN, since which of two comes out depends on the order of the sources. */
static uint8_t input_byte(uint32_t offset) {
    if (offset >= INDEXES && offset < MEMORY)
        return offset % 8 ? 0 : (offset / 8 * 5) % 8;
    return ((offset * 2654435761U >> 13) & 0xbf) | (offset % 4 == 3 ? 0x3f : 0);
}

static uint32_t offset_of(const Case *test, uint32_t index) {
    return test->operands[index].place == X64_AT_INDEX ? INDEXES : 64 * index;
}

static const char *type_of(const Case *test, X64Operand operand) {
    uint32_t size = x64_register_size(test->code, operand.kind);
    if (operand.kind == X64_KIND_K)
        return "i64";
    if (!x64_kind_is_vector(operand.kind))
        return size == 8 ? "i64" : "i32";
    if (test->is_scalar)
        return x64_instruction(test->code)->element == 8 ? "f64" : "f32";
    return size == 16 ? "v128" : size == 32 ? "v256" : "v512";
}

static bool is_read_from_input(X64Operand operand) {
    return operand.place != X64_AT_MEM && operand.place != X64_AT_IMMEDIATE &&
           operand.place != X64_AT_ROUNDING;
}

static void write_operand(const Case *test, uint32_t index, int form) {
    X64Operand operand = test->operands[index];
    if (operand.place == X64_AT_IMMEDIATE || operand.place == X64_AT_ROUNDING) {
        printf(operand.place == X64_AT_IMMEDIATE ? "1" : "8");
    } else if (form == CONSTANTS && index && *type_of(test, operand) == 'v' &&
               is_read_from_input(operand)) {
        printf("%s", type_of(test, operand));
        for (uint32_t i = 0; i < x64_register_size(test->code, operand.kind); i += 4) {
            uint32_t at = offset_of(test, index) + i;
            printf("%s0x%02x%02x%02x%02x", i ? ", " : "(", input_byte(at + 3), input_byte(at + 2),
                   input_byte(at + 1), input_byte(at));
        }
        printf(")");
    } else {
        printf("t%u", 10 + index);
    }
}

/* A volatile load is never folded, and nor is what comes before it. */
static void write_sources(const Case *test, int form) {
    for (uint32_t i = 0; i < test->count; i++)
        if (is_read_from_input(test->operands[i]) && (int)i != form - LOADED)
            printf("t%u = load.%s [@input + %u] !volatile\n", 10 + i,
                   type_of(test, test->operands[i]), offset_of(test, i));
    if (form == SPILLED)
        printf("call @clobber()\n");
    for (uint32_t i = 0; i < test->count; i++) {
        if (test->operands[i].place == X64_AT_MEM && !x64_result(test->code).place)
            printf("t%u = t1 + t2\n", 10 + i);
        else if (test->operands[i].place == X64_AT_MEM)
            printf("t%u = @input+%u + t2\n", 10 + i, MEMORY);
        else if (is_read_from_input(test->operands[i]) && (int)i == form - LOADED)
            printf("t3 = @input + t2\nt%u = load.%s [t3 + %u]\n", 10 + i,
                   type_of(test, test->operands[i]), offset_of(test, i));
    }
}

/* It takes the address of the output, and a zero. */
static void write_function(const Case *test, uint32_t number, int form) {
    X64Operand result = x64_result(test->code);
    bool has_address =
        x64_shape_has(x64_shape(test->code), X64_AT_MEM) || (test->code & X64_MEMORY);
    printf("function @f%u_%d(i64 t1, i64 t2) internal%s ssa {\nL1:\n", number, form,
           test->features);
    write_sources(test, form);
    printf("%sintrinsic%s%s%s \"%s\"(", result.place ? "t4 = " : "", has_address ? "_effect" : "",
           result.place ? "." : "", result.place ? type_of(test, result) : "", test->name);
    for (uint32_t i = 0; i < test->count; i++) {
        printf(i ? ", " : "");
        write_operand(test, i, form);
    }
    printf(")\n%s", form == IN_REGISTERS ? "t5 = load.i32 [t1] !volatile\n" : "");
    if (result.place)
        printf("store.%s [t1], t4\n", type_of(test, result));
    printf("return\n}\n");
}

/* Not the processor's state, nor what only inline assembly uses. */
static bool is_calculation(X64Code code) {
    const X64Shape *shape = x64_shape(code);
    return x64_instruction(code)->shape < X64_SHAPE_RANDOM && shape->result.kind != X64_KIND_MM &&
           shape->sources[0].kind != X64_KIND_MM && (code & X64_ID_BITS) != X64_MASKMOVDQU;
}

/* Adds the case's name, the size of its result and its functions to the table. */
static void write_case(Case test, Buffer *table) {
    static uint32_t number;
    Buffer name = {0};
    if (!x64_shape(test.code)->result.place)
        test.code |= X64_IF(B);
    target_x64.instructions->write_code(&name, test.code);
    test.name = buffer_text(&name);
    test.count = x64_list_operands(test.code, test.operands);
    printf("data @name%u internal size %zu = \"%s\"\n", ++number, name.length + 1, test.name);
    buffer_printf(table, "@name%u, ", number);
    for (int form = 0; form < FORM_COUNT; form++) {
        bool is_needed = form < LOADED + (int)test.count &&
                         (form < LOADED || is_read_from_input(test.operands[form - LOADED]));
        if (is_needed)
            write_function(&test, number, form);
        buffer_printf(table, "@f%u_%d, ", number, is_needed ? form : 0);
    }
    buffer_free(&name);
}

static const char *features_text(Buffer *text, CpuFeatures features) {
    while (features)
        buffer_printf(text, " uses \"%s\"", target_take_feature(target_x64.cpu, &features));
    return buffer_text(text);
}

static void write_cases(X64Encoding encoding, CpuFeatures features, Buffer *table) {
    static const X64Code options[] = {0,         X64_MERGE,  X64_ZERO,
                                      X64_ROUND, X64_MEMORY, X64_MEMORY | X64_MERGE};
    for (X64Code id = 1; id < X64_INSTRUCTION_COUNT; id++) {
        for (uint32_t i = 0; i < 3 * COUNT_OF(options); i++) {
            X64Code code = id | i % 3 * X64_256 | options[i / 3];
            if (x64_encoding(features, code) != encoding || !is_calculation(code) ||
                ((code & X64_MEMORY) && !x64_shape(code)->result.place))
                continue;
            Buffer text = {0};
            CpuFeatures needed = encoding == X64_LEGACY ? x64_needed_features(code) : features;
            Case test = {code, .features = features_text(&text, needed)};
            write_case(test, table);
            test.is_scalar = true;
            if (x64_shape(code)->sources[1].kind == X64_KIND_S && !(code & X64_MEMORY) &&
                (x64_instruction(code)->traits & (X64_TRAIT_COMMUTES | X64_TRAIT_FUSES)))
                write_case(test, table);
            buffer_free(&text);
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 2)
        internal_error("usage: x64_simd_cases legacy|vex|evex");
    X64Encoding encoding = *argv[1] == 'l' ? X64_LEGACY : *argv[1] == 'v' ? X64_VEX : X64_EVEX;
    CpuFeatures features = 0;
    target_x64_detect_host(&features);
    features &= ~X64_BASELINE;
    if (encoding == X64_LEGACY)
        features &= ~(X64_HAS_AVX | X64_HAS_AVX512F);

    printf("symbol @clobber function\ndata @input internal align 64 size %d = \"", INPUT_SIZE);
    for (uint32_t i = 0; i < INPUT_SIZE; i++)
        printf("\\%02x", input_byte(i));
    printf("\"\n");
    Buffer table = {0};
    write_cases(encoding, features, &table);
    size_t count = 1;
    for (size_t i = 0; i < table.length; i++)
        count += table.bytes[i] == '@';
    printf("data @cases align 8 size %zu = %s0\n", 8 * count, buffer_text(&table));
    buffer_free(&table);
    return 0;
}
