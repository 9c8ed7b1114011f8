/* Numbers, characters and strings (C17 6.4.4, 6.4.5): from their spellings to types and values. */
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"

#include <strings.h>

/* The first type that is allowed and can hold the value (C17 6.4.4.1p5). */
static Type *integer_type(Checker *checker, const Number *number) {
    for (int kind = type_kind_of_rank(type_rank(TYPE_INT) + number->long_count, false);
         kind <= TYPE_UNSIGNED_LONG_LONG; kind++) {
        Type *type = basic(checker, kind);
        bool is_allowed =
            type->is_unsigned ? number->is_unsigned || !number->is_decimal : !number->is_unsigned;
        if (is_allowed && integer_wrapped(type, number->value) == number->value)
            return type;
    }
    return NULL;
}

static AstExpr *make_wide_constant(Checker *checker, AstExpr *expr, Type *type, BigInt value) {
    AstExprs *words = NULL;
    for (uint32_t i = 0; i < type->size / sizeof(uint64_t); i++)
        words = ast_push(checker->ast, words,
                         make_integer(checker, expr->location, basic(checker, TYPE_UNSIGNED_LONG),
                                      big_word(value, i)));
    expr->arguments = *words;
    return builtin_node(checker, expr, BUILTIN_WIDE_CONSTANT, type);
}

/* Its type is the narrowest that holds it (C23 6.4.4.2p6). No digit adds more than four bits. */
static AstExpr *check_bit_precise(Checker *checker, AstExpr *expr, const Number *number) {
    BigInt value =
        big_new(&checker->ast->arena, MIN(4 * (uint64_t)expr->name->length, TYPE_WIDEST_BIT_INT));
    bool fits = lexer_read_words(expr->name, number, value.words, value.count);
    uint64_t width = MAX(big_width(value), 1) + !number->is_unsigned;
    if (!fits || big_is_negative(value) || width > TYPE_WIDEST_BIT_INT)
        return FAIL(checker, expr, BIT_INT_WIDTH, 2, TYPE_WIDEST_BIT_INT);
    if (number->is_imaginary)
        return FAIL(checker, expr, UNSUPPORTED, "a complex _BitInt");
    Type *type = type_bit_precise(&checker->types, (uint32_t)width, number->is_unsigned);
    if (type_is_wide(type))
        return make_wide_constant(checker, expr, type, value);
    unsigned __int128 high = big_word(value, 1);
    return become_integer(expr, type, (__int128)(high << 64 | big_word(value, 0)));
}

static AstExpr *check_integer(Checker *checker, AstExpr *expr, const Number *number) {
    if (number->is_bit_precise)
        return check_bit_precise(checker, expr, number);
    Type *type = integer_type(checker, number);
    if (!type) {
        REPORT(checker, expr->location, CONSTANT_NEEDS_INT128);
        type = basic(checker, checker->language->year < 1999 ? TYPE_UNSIGNED_LONG : TYPE_INT128);
    }
    return become_integer(expr, type, number->value);
}

static bool is_imaginary_mark(char character) {
    return character && strchr("iIjJ", character);
}

/* Gives TYPE_ERROR for a suffix that is not known. */
static TypeKind floating_kind(const Target *target, const char *suffix, bool *is_imaginary) {
    static const struct {
        char text[2];
        TypeKind kind;
    } suffixes[] = {{"", TYPE_DOUBLE},  {"f", TYPE_FLOAT},       {"l", TYPE_LONG_DOUBLE},
                    {"d", TYPE_DOUBLE}, {"w", TYPE_LONG_DOUBLE}, {"q", TYPE_FLOAT128}};
    size_t length = strlen(suffix);
    *is_imaginary =
        length && (is_imaginary_mark(suffix[0]) || is_imaginary_mark(suffix[length - 1]));
    suffix += is_imaginary_mark(suffix[0]);
    length -= *is_imaginary;
    if (length == 1 && strchr("wW", *suffix) && target->long_double_format != FLOAT_EXTENDED)
        return TYPE_ERROR; /* it stands for __float80 */
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (strlen(suffixes[i].text) == length &&
            strncasecmp(suffixes[i].text, suffix, length) == 0)
            return suffixes[i].kind;
    return strchr("fF", *suffix) ? type_kind_of_float_size(suffix + 1, length - 1) : TYPE_ERROR;
}

static AstExpr *check_floating(Checker *checker, AstExpr *expr, Number *number) {
    TypeKind kind = floating_kind(checker->language->target, number->suffix, &number->is_imaginary);
    if (kind == TYPE_ERROR)
        return FAIL(checker, expr, BAD_FLOATING_SUFFIX, number->suffix);
    checker->text.length = 0;
    for (const char *digit = expr->name->text; digit < number->suffix; digit++)
        if (*digit != '\'')
            buffer_char(&checker->text, *digit);
    const FloatFormat *format = type_format(basic(checker, kind));
    Scalar value = {.floating = float_read(format, buffer_text(&checker->text))};
    if (!float_is_finite(format, value.floating))
        REPORT(checker, expr->location, FLOATING_OUT_OF_RANGE,
               check_type_text(checker, basic(checker, kind)));
    if (LIKELY(kind != TYPE_FLOAT16))
        return become_constant(expr, basic(checker, kind), value);
    Type *half = basic(checker, kind), *wider = excess_type(checker, half);
    Scalar precise = {.floating = float_read(type_format(wider), buffer_text(&checker->text))};
    return scalar_converts_exactly(half, wider, precise)
               ? become_constant(expr, half, value)
               : excess_keep(checker, become_constant(expr, wider, precise), half);
}

/* GNU C's `2.0i`. */
static AstExpr *make_imaginary(Checker *checker, AstExpr *value) {
    Ast *ast = checker->ast;
    AstExpr *zero =
        become_constant(ast_expr(ast, value->location, EXPR_INTEGER), value->type, (Scalar){0});
    AstExprs *parts = ast_push(ast, ast_push(ast, NULL, zero), value);
    return builtin_node(checker, ast_call(ast, value->location, NULL, parts), BUILTIN_COMPLEX,
                        type_complex(&checker->types, value->type));
}

AstExpr *check_number(Checker *checker, AstExpr *expr) {
    const Name *spelling = expr->name;
    if (spelling->length == 1)
        return become_integer(expr, basic(checker, TYPE_INT), spelling->text[0] - '0');
    Number number;
    if (!lexer_read_number(checker->diag, expr->location, spelling, &number))
        return check_poison(checker, expr);
    if (UNLIKELY(checker->minds_iso_c))
        lexer_report_extensions(checker->diag, checker->language, expr->location, spelling,
                                &number);
    expr = number.is_floating ? check_floating(checker, expr, &number)
                              : check_integer(checker, expr, &number);
    return number.is_imaginary && !is_error(expr) ? make_imaginary(checker, expr) : expr;
}

static Type *unit_type(Checker *checker, Encoding encoding) {
    static const TypeKind kinds[] = {[ENCODING_PLAIN] = TYPE_CHAR,
                                     [ENCODING_UTF8] = TYPE_UNSIGNED_CHAR,
                                     [ENCODING_UTF16] = TYPE_UNSIGNED_SHORT,
                                     [ENCODING_UTF32] = TYPE_UNSIGNED_INT};
    if (encoding == ENCODING_WIDE)
        return checker->types.wchar_type;
    bool is_old_utf8 = encoding == ENCODING_UTF8 && checker->language->year < 2023;
    return basic(checker, is_old_utf8 ? TYPE_CHAR : kinds[encoding]);
}

AstExpr *check_character(Checker *checker, AstExpr *expr) {
    Encoding encoding = lexer_encoding(expr->name);
    Type *type =
        encoding == ENCODING_PLAIN ? basic(checker, TYPE_INT) : unit_type(checker, encoding);
    int64_t value =
        lexer_character_value(checker->diag, checker->language, expr->location, expr->name);
    return become_integer(expr, type, integer_wrapped(type, value));
}

static AstExpr *become_string(Checker *checker, AstExpr *expr, Type *unit, const char *bytes,
                              uint64_t size) {
    expr->kind = EXPR_STRING;
    expr->string->bytes = bytes;
    expr->string->size = size;
    expr->type = type_array(&checker->types, unit, size / unit->size);
    expr->is_lvalue = true;
    return expr;
}

AstExpr *check_string(Checker *checker, AstExpr *expr) {
    Encoding encoding = ENCODING_PLAIN;
    VECTOR_EACH (piece, expr->string->pieces) {
        Encoding own = lexer_encoding(piece->name);
        if (own != ENCODING_PLAIN && encoding != ENCODING_PLAIN && own != encoding)
            return FAIL(checker, expr, MIXED_STRINGS);
        encoding = MAX(encoding, own);
    }
    Type *unit = unit_type(checker, encoding);
    Buffer *units = &checker->text;
    units->length = 0;
    VECTOR_EACH (piece, expr->string->pieces)
        lexer_decode_quoted(checker->diag, piece->location, piece->name, (int)unit->size, units);
    buffer_append(units, &(uint32_t){0}, unit->size);
    if (UNLIKELY(checker->has_const_strings))
        unit = type_qualified(&checker->types, unit, TYPE_CONST);
    return become_string(checker, expr, unit,
                         arena_copy(&checker->ast->arena, units->bytes, units->length),
                         units->length);
}

/* All uses in one function share an AstString, for they name one array (C17 6.4.2.2). */
AstExpr *check_function_name(Checker *checker, AstExpr *expr) {
    if (!checker->function)
        REPORT(checker, expr->location, FUNCTION_NAME_OUTSIDE);
    const char *text = checker->function ? checker->function->symbol->name->text : "";
    if (!checker->function || !checker->function_name)
        checker->function_name = ARENA_NEW(&checker->ast->arena, AstString);
    expr->string = checker->function_name;
    Type *unit = type_qualified(&checker->types, basic(checker, TYPE_CHAR), TYPE_CONST);
    return become_string(checker, expr, unit, text, strlen(text) + 1);
}

AstExpr *make_text(Checker *checker, Location location, const char *text) {
    Ast *ast = checker->ast;
    AstExpr *string = ast_expr(ast, location, EXPR_STRING);
    string->string = ARENA_NEW(&ast->arena, AstString);
    Type *unit = type_qualified(&checker->types, basic(checker, TYPE_CHAR), TYPE_CONST);
    size_t size = strlen(text) + 1;
    return convert_to_value(
        checker, become_string(checker, string, unit, arena_copy(&ast->arena, text, size), size));
}

Name *check_string_text(Checker *checker, AstExpr *expr, const char *what) {
    if (expr->kind == EXPR_STRING && is_error(check_expr(checker, expr)))
        return NULL;
    if (expr->kind == EXPR_STRING && expr->type->base->size == 1)
        return name_intern_string(checker->names, expr->string->bytes);
    REPORT(checker, expr->location, NOT_STRING, what);
    return NULL;
}
