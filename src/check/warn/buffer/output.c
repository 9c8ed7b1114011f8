/* How many bytes each conversion of a `printf` format writes (C17 7.21.6.1). */
#include "check/constant/constant.h"
#include "check/warn/buffer/buffer.h"

typedef struct Length {
    uint64_t least, likely, most;
} Length;

void output_add_text(Output *output, uint64_t length) {
    output->least += length;
    output->likely += length;
    output->most += length;
}

static uint64_t printed_length(const Conversion *conversion, __int128 value) {
    char letter = conversion->letter;
    int base = letter == 'o' ? 8 : letter == 'x' || letter == 'X' ? 16 : 10;
    uint64_t digits = 0;
    for (__int128 rest = value; rest; rest /= base)
        digits++;
    digits = MAX(digits, conversion->precision == UNKNOWN_SIZE ? 1 : conversion->precision);
    bool has_sign = value < 0 || (conversion->has_sign && !conversion->type->is_unsigned);
    return digits + has_sign + (conversion->has_prefix && base == 16 && value ? 2 : 0);
}

/* A variable that is narrower than an int shows its range, unless a test may have narrowed it. */
static bool is_untested_narrow_variable(const AstExpr *argument) {
    argument = warn_as_written(argument);
    const Local *local = argument->kind == EXPR_NAME ? warn_local_of(argument->symbol) : NULL;
    return local && !local->is_tested && type_ranks_below_int(argument->type) &&
           argument->symbol->is_parameter && local->value_count == 1;
}

static Length length_of_integer(const Conversion *conversion, const AstExpr *argument) {
    bool is_shown;
    Bounds bounds = bounds_of_integer(argument, &is_shown);
    const Type *type = conversion->type;
    if (bounds.low == bounds.high) {
        bounds.low = bounds.high = integer_wrapped(type, bounds.low);
    } else if (integer_wrapped(type, bounds.low) != bounds.low ||
               integer_wrapped(type, bounds.high) != bounds.high) {
        __int128 half = (__int128)1 << (type_width(type) - 1);
        bounds = type->is_unsigned ? (Bounds){0, 2 * half - 1} : (Bounds){-half, half - 1};
    }
    uint64_t least = printed_length(conversion, MAX(bounds.low, MIN(bounds.high, 0)));
    uint64_t low = printed_length(conversion, bounds.low);
    uint64_t most = printed_length(conversion, bounds.high);
    most = MAX(low, most);
    return (Length){least, is_shown || is_untested_narrow_variable(argument) ? most : least, most};
}

uintptr_t output_key_of(const AstExpr *pointer) {
    const AstExpr *array = warn_as_written(pointer);
    if (array->type->kind != TYPE_ARRAY)
        return 0;
    if (array->kind == EXPR_MEMBER || array->kind == EXPR_ARROW)
        return (uintptr_t)array->member;
    return array->kind == EXPR_NAME ? (uintptr_t)array->symbol : 0;
}

static Length length_of_string(Output *output, const Conversion *conversion,
                               const AstExpr *argument) {
    uint64_t length = conversion->type->size == 1 ? bounds_string_length(argument) : UNKNOWN_SIZE;
    if (length != UNKNOWN_SIZE) {
        length = MIN(length, conversion->precision);
        return (Length){length, length, length};
    }
    const AstExpr *array = warn_as_written(argument);
    uint64_t room = array->type->kind != TYPE_ARRAY ? UNKNOWN_SIZE
                    : array->kind == EXPR_NAME      ? room_left(room_in_object(argument))
                                                    : check_room_in_member(argument, 0);
    if (room == UNKNOWN_SIZE || !room) {
        output->is_unbounded |= conversion->precision == UNKNOWN_SIZE;
        return (Length){0, 0, conversion->precision == UNKNOWN_SIZE ? 1 : conversion->precision};
    }
    length = MIN(MIN(room - 1, conversion->precision), INT32_MAX);
    /* The author may know that what the function itself has put there is short. */
    uintptr_t key = output_key_of(argument);
    if (!conversion->has_star && !(key && map_get(output->built, key)))
        output->longest_array = MAX(output->longest_array, length);
    return (Length){0, 0, length};
}

/* It may be "inf", and the largest double has 309 digits before its point. */
static Length length_of_floating(const Conversion *conversion) {
    uint64_t precision = conversion->precision == UNKNOWN_SIZE ? 6 : conversion->precision;
    uint64_t shortest = 1 + (precision ? 1 + precision : 0);
    if (conversion->letter == 'f' || conversion->letter == 'F')
        return (Length){MIN(shortest, 3), shortest, shortest + 309};
    return (Length){1, 1, shortest + strlen("-e+308")};
}

void output_add_conversion(Output *output, Conversion conversion, const AstExpr *argument) {
    char letter = conversion.letter;
    Length length = {letter != 'n', letter != 'n', letter == 'p' ? 18 : letter != 'n'};
    if (letter == 's' && argument->type->kind == TYPE_POINTER)
        length = length_of_string(output, &conversion, argument);
    else if (strchr("diouxX", letter) && type_is_integer(argument->type))
        length = length_of_integer(&conversion, argument);
    else if (type_is_floating(conversion.type))
        length = length_of_floating(&conversion);
    else if (letter == 'S')
        length = (Length){0};
    output->is_unbounded |= conversion.has_star;
    output->least += MAX(length.least, conversion.width);
    output->likely += MAX(length.likely, conversion.width);
    output->most += MAX(length.most, conversion.width);
}
