/* Reads the prototype in a row of intrinsics.def, which explains its words. */
#include "target/arm64/private.h"

#include <ctype.h>
#include <stdio.h>

typedef struct Reader {
    Arena *arena;
    const char *at;
    NeonElement element;  /* the name's */
    uint32_t vector_size; /* likewise; 0 for a scalar */
    IntrinsicType previous;
} Reader;

static bool accept(Reader *reader, const char *word) {
    size_t length = strlen(word);
    if (strncmp(reader->at, word, length) != 0 || (isalpha(word[0]) && isalnum(reader->at[length])))
        return false;
    reader->at += length + (reader->at[length] == ' ');
    return true;
}

/* The bits of a half are only moved. */
static IntrinsicScalar scalar_of(NeonElement element) {
    if (element.kind == 'f' && element.size > 2)
        return element.size == 4 ? INTRINSIC_FLOAT : INTRINSIC_DOUBLE;
    return INTRINSIC_CHAR + 2 * __builtin_ctz(MIN(element.size, 8)) + (element.kind != 's');
}

/* Names it as the headers do, such as uint8x16x2_t. A poly128_t is held as a vector is. */
static void name_type(Arena *arena, IntrinsicType *type, NeonElement element) {
    const char *name = element.kind == 's'   ? "int"
                       : element.kind == 'u' ? "uint"
                       : element.kind == 'p' ? "poly"
                                             : "float";
    name = arena_printf(arena, "%s%d", name, 8 * element.size);
    if (element.size == 16)
        type->vector_size = element.size;
    else if (type->vector_size)
        name = arena_printf(arena, "%sx%d", name, type->vector_size / element.size);
    type->name = arena_printf(arena, type->count ? "%sx%d_t" : "%s_t", name, type->count);
    type->scalar = scalar_of(element);
}

static bool read_element_word(Reader *reader, NeonElement *element) {
    if (accept(reader, "wide")) {
        element->size *= 2;
    } else if (accept(reader, "narrow")) {
        element->size /= 2;
    } else if (accept(reader, "integer")) {
        element->kind = element->kind == 'p' ? 'u' : element->kind;
    } else if (strchr("supf", reader->at[0]) && isdigit(reader->at[1])) {
        char *end;
        *element = (NeonElement){reader->at[0], strtoul(reader->at + 1, &end, 10) / 8};
        reader->at = end + (*end == ' ');
    } else {
        uint8_t kind = reader->at[0];
        if (!accept(reader, "unsigned") && !accept(reader, "signed") && !accept(reader, "float"))
            return false;
        element->kind = kind;
    }
    return true;
}

static bool read_shape_word(Reader *reader, IntrinsicType *type) {
    if (accept(reader, "d"))
        type->vector_size = 8;
    else if (accept(reader, "q"))
        type->vector_size = 16;
    else if (accept(reader, "full"))
        type->vector_size = type->vector_size ? 16 : 0;
    else if (accept(reader, "lane"))
        type->vector_size = 0;
    else if (accept(reader, "const"))
        type->points_to_const = true;
    else if (accept(reader, "*"))
        type->is_pointer = true;
    else if (accept(reader, "x2"))
        type->count = 2;
    else if (accept(reader, "x3"))
        type->count = 3;
    else if (accept(reader, "x4"))
        type->count = 4;
    else
        return accept(reader, "v");
    return true;
}

static IntrinsicParameter constant(Arena *arena, int least, int most) {
    IntrinsicImmediate *immediate = ARENA_NEW(arena, IntrinsicImmediate);
    *immediate = (IntrinsicImmediate){.least = least, .most = most};
    snprintf(immediate->name, sizeof immediate->name, "%d..%d", (uint8_t)least, (uint8_t)most);
    snprintf(immediate->meaning, sizeof immediate->meaning, most ? "from %d to %d" : "%d", least,
             most);
    return (IntrinsicParameter){.type.scalar = INTRINSIC_INT, .immediate = immediate};
}

static IntrinsicParameter read_parameter(Reader *reader) {
    NeonElement element = reader->element;
    IntrinsicType type = {.vector_size = reader->vector_size};
    while (read_element_word(reader, &element) || read_shape_word(reader, &type))
        continue;
    int bits = 8 * element.size;
    if (accept(reader, "index"))
        return constant(reader->arena, 0, reader->previous.vector_size / element.size - 1);
    if (accept(reader, "left"))
        return constant(reader->arena, 0, bits - 1);
    if (accept(reader, "right"))
        return constant(reader->arena, 1, bits);
    if (accept(reader, "bits"))
        return constant(reader->arena, 0, bits);
    if (!strchr("(,)", *reader->at))
        internal_error("the prototype of an intrinsic is faulty at \"%s\"", reader->at);
    name_type(reader->arena, &type, element);
    return (IntrinsicParameter){.type = reader->previous = type};
}

void target_arm64_read_prototype(Arena *arena, const char *text, NeonElement element,
                                 NeonWidth width, Intrinsic *intrinsic) {
    Reader reader = {arena, text, element, .vector_size = width == NEON_SCALAR ? 0 : 8 << width};
    intrinsic->lane = scalar_of(element);
    intrinsic->parameters = ARENA_ARRAY(arena, IntrinsicParameter, MOST_INSTRUCTION_OPERANDS);
    if (!accept(&reader, "void"))
        intrinsic->result = read_parameter(&reader).type;
    for (accept(&reader, "("); !accept(&reader, ")"); accept(&reader, ",")) {
        IntrinsicParameter parameter = read_parameter(&reader);
        for (uint32_t i = intrinsic_part_count(parameter.type); i > 0; i--) {
            parameter.letter = (char)('a' + intrinsic->parameter_count);
            intrinsic->parameters[intrinsic->parameter_count++] = parameter;
        }
    }
}
