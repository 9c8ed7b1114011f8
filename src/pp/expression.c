/* The expression in an #if (C17 6.10.1).
 *
 * It has only 64-bit integers, so it is worked out as it is read, by precedence climbing: no tree,
 * and no need for the C grammar. Signed arithmetic wraps.
 */
#include "private.h"

typedef struct Value {
    uint64_t bits;
    bool is_unsigned;
} Value;

typedef struct Evaluator {
    Preprocessor *pp;
    Token token;
    uint32_t depth;
    bool is_skipped; /* in an operand that &&, || or ?: leaves out */
    bool has_failed;
} Evaluator;

enum { COMMA_LEVEL = 1, CONDITIONAL_LEVEL, UNARY_LEVEL = 13 };

static const uint8_t levels[TOKEN_KIND_COUNT] = {
    // clang-format off
    [TOKEN_COMMA] = COMMA_LEVEL, [TOKEN_QUESTION] = CONDITIONAL_LEVEL,
    [TOKEN_OR] = 3, [TOKEN_AND] = 4, [TOKEN_BAR] = 5, [TOKEN_CARET] = 6, [TOKEN_AMPERSAND] = 7,
    [TOKEN_EQUAL] = 8, [TOKEN_NOT_EQUAL] = 8,
    [TOKEN_LESS] = 9, [TOKEN_GREATER] = 9, [TOKEN_LESS_EQUAL] = 9, [TOKEN_GREATER_EQUAL] = 9,
    [TOKEN_SHIFT_LEFT] = 10, [TOKEN_SHIFT_RIGHT] = 10, [TOKEN_PLUS] = 11, [TOKEN_MINUS] = 11,
    [TOKEN_STAR] = 12, [TOKEN_SLASH] = 12, [TOKEN_PERCENT] = 12,
    // clang-format on
};

static void advance(Evaluator *evaluator) {
    evaluator->token = evaluator->has_failed ? evaluator->pp->end : pp_expand(evaluator->pp);
}

static Value give_up(Evaluator *evaluator) {
    evaluator->has_failed = true;
    advance(evaluator);
    return (Value){0};
}

static Value expected(Evaluator *evaluator, const char *what) {
    if (!evaluator->has_failed)
        pp_expected(evaluator->pp, evaluator->token, what, "#if expression");
    return give_up(evaluator);
}

static void expect(Evaluator *evaluator, TokenKind kind, const char *what) {
    if (evaluator->token.kind == kind)
        advance(evaluator);
    else
        expected(evaluator, what);
}

static Value truth(bool holds) {
    return (Value){holds, false};
}

static bool wants_warning(const Evaluator *evaluator, DiagId id) {
    Diagnostics *diag = evaluator->pp->diag;
    return diag_is_on(diag, id) && !diag_is_from_system_macro(diag, evaluator->token.location);
}

/* A name that is left once macros have been replaced. */
static Value evaluate_name(Evaluator *evaluator) {
    Token token = evaluator->token;
    bool has_keywords = evaluator->pp->lexicon.language->year >= 2023;
    bool is_true = has_keywords && is_spelled(token, "true");
    if (!evaluator->is_skipped && wants_warning(evaluator, DIAG_UNDEFINED_IN_CONDITION) &&
        !is_true && !(has_keywords && is_spelled(token, "false")))
        diag_report(evaluator->pp->diag, token.location, DIAG_UNDEFINED_IN_CONDITION,
                    token.spelling->text);
    advance(evaluator);
    return truth(is_true);
}

static Value evaluate_defined(Evaluator *evaluator) {
    if (UNLIKELY(VECTOR_LAST(evaluator->pp->contexts).macro) &&
        wants_warning(evaluator, DIAG_DEFINED_FROM_MACRO))
        diag_report(evaluator->pp->diag, evaluator->token.location, DIAG_DEFINED_FROM_MACRO);
    evaluator->token = pp_read(evaluator->pp);
    bool has_parentheses = evaluator->token.kind == TOKEN_LEFT_PAREN;
    if (has_parentheses)
        evaluator->token = pp_read(evaluator->pp);
    bool is_defined = evaluator->token.spelling->macro != NULL;
    expect(evaluator, TOKEN_NAME, "a macro name after 'defined'");
    if (has_parentheses)
        expect(evaluator, TOKEN_RIGHT_PAREN, "')'");
    return truth(is_defined);
}

static Value evaluate_number(Evaluator *evaluator) {
    Number number;
    Token token = evaluator->token;
    if (!lexer_read_number(evaluator->pp->diag, token.location, token.spelling, &number))
        return give_up(evaluator);
    if (UNLIKELY(diag_wants_warnings(evaluator->pp->diag)))
        lexer_report_extensions(evaluator->pp->diag, evaluator->pp->lexicon.language,
                                token.location, token.spelling, &number);
    if (number.is_large)
        diag_report(evaluator->pp->diag, token.location, DIAG_INTEGER_PAST_64_BITS);
    if (number.is_floating || number.is_imaginary)
        return expected(evaluator, "an integer constant");
    advance(evaluator);
    return (Value){number.value, number.is_unsigned || number.value > INT64_MAX};
}

static Value evaluate_character(Evaluator *evaluator) {
    const Lexicon *lexicon = &evaluator->pp->lexicon;
    Token token = evaluator->token;
    Encoding encoding = lexer_encoding(token.spelling);
    advance(evaluator);
    return (Value){
        lexer_character_value(lexicon->diag, lexicon->language, token.location, token.spelling),
        encoding == ENCODING_PLAIN ? lexicon->language->unsigned_char
                                   : encoding != ENCODING_WIDE || lexicon->language->short_wchar ||
                                         lexicon->language->target->has_unsigned_wchar};
}

static Value evaluate(Evaluator *evaluator, int lowest_level);

static Value evaluate_operand(Evaluator *evaluator) {
    Token token = evaluator->token;
    switch (token.kind) {
    case TOKEN_NUMBER: return evaluate_number(evaluator);
    case TOKEN_CHARACTER: return evaluate_character(evaluator);
    case TOKEN_NAME:
        return token.spelling == evaluator->pp->defined ? evaluate_defined(evaluator)
                                                        : evaluate_name(evaluator);
    case TOKEN_LEFT_PAREN: {
        advance(evaluator);
        Value value = evaluate(evaluator, COMMA_LEVEL);
        expect(evaluator, TOKEN_RIGHT_PAREN, "')'");
        return value;
    }
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_TILDE:
    case TOKEN_BANG: {
        advance(evaluator);
        Value value = evaluate(evaluator, UNARY_LEVEL);
        if (token.kind == TOKEN_MINUS || token.kind == TOKEN_TILDE)
            value.bits = token.kind == TOKEN_MINUS ? -value.bits : ~value.bits;
        return token.kind == TOKEN_BANG ? truth(!value.bits) : value;
    }
    default: return expected(evaluator, "a value");
    }
}

static bool is_negative(Value value) {
    return !value.is_unsigned && (int64_t)value.bits < 0;
}

/* As in gcc, a negative count shifts the other way. */
static Value shift(Value value, Value count, bool goes_left) {
    uint64_t distance = is_negative(count) ? -count.bits : count.bits;
    uint64_t sign = is_negative(value) ? UINT64_MAX : 0;
    if (goes_left != is_negative(count))
        value.bits = distance < 64 ? value.bits << distance : 0;
    else
        value.bits = distance < 64 ? ((value.bits ^ sign) >> distance) ^ sign : sign;
    return value;
}

static Value divide(Evaluator *evaluator, Token operation, Value left, Value right) {
    bool is_unsigned = left.is_unsigned || right.is_unsigned;
    if (!right.bits) {
        if (evaluator->is_skipped || evaluator->has_failed)
            return (Value){0, is_unsigned};
        diag_report(evaluator->pp->diag, operation.location, DIAG_CONDITION_DIVIDES_BY_ZERO);
        return give_up(evaluator);
    }
    uint64_t quotient = is_unsigned ? left.bits / right.bits
                        : right.bits == UINT64_MAX
                            ? -left.bits
                            : (uint64_t)((int64_t)left.bits / (int64_t)right.bits);
    bool wants_quotient = operation.kind == TOKEN_SLASH;
    return (Value){wants_quotient ? quotient : left.bits - quotient * right.bits, is_unsigned};
}

static Value apply(Evaluator *evaluator, Token operation, Value left, Value right) {
    bool is_unsigned = left.is_unsigned || right.is_unsigned;
    uint64_t a = left.bits;
    uint64_t b = right.bits;
    bool is_less = is_unsigned ? a < b : (int64_t)a < (int64_t)b;
    // clang-format off
    switch (operation.kind) {
    case TOKEN_OR:            return truth(a || b);
    case TOKEN_AND:           return truth(a && b);
    case TOKEN_EQUAL:         return truth(a == b);
    case TOKEN_NOT_EQUAL:     return truth(a != b);
    case TOKEN_LESS:          return truth(is_less);
    case TOKEN_GREATER_EQUAL: return truth(!is_less);
    case TOKEN_LESS_EQUAL:    return truth(is_less || a == b);
    case TOKEN_GREATER:       return truth(!is_less && a != b);
    case TOKEN_BAR:           return (Value){a | b, is_unsigned};
    case TOKEN_CARET:         return (Value){a ^ b, is_unsigned};
    case TOKEN_AMPERSAND:     return (Value){a & b, is_unsigned};
    case TOKEN_PLUS:          return (Value){a + b, is_unsigned};
    case TOKEN_MINUS:         return (Value){a - b, is_unsigned};
    case TOKEN_STAR:          return (Value){a * b, is_unsigned};
    case TOKEN_SHIFT_LEFT:    return shift(left, right, true);
    case TOKEN_SHIFT_RIGHT:   return shift(left, right, false);
    case TOKEN_COMMA:         return right;
    default:                  return divide(evaluator, operation, left, right);
    }
    // clang-format on
}

/* C17 6.6p3 and p4: a comma, or signed arithmetic that overflows. */
static bool breaks_constraint(TokenKind operation, Value left, Value right) {
    int64_t a = (int64_t)left.bits, b = (int64_t)right.bits, result;
    if (operation == TOKEN_SHIFT_LEFT)
        return !left.is_unsigned &&
               shift(shift(left, right, true), right, false).bits != left.bits &&
               !is_negative(right);
    if (left.is_unsigned || right.is_unsigned)
        return operation == TOKEN_COMMA;
    switch (operation) {
    case TOKEN_PLUS: return __builtin_add_overflow(a, b, &result);
    case TOKEN_MINUS: return __builtin_sub_overflow(a, b, &result);
    case TOKEN_STAR: return __builtin_mul_overflow(a, b, &result);
    case TOKEN_SLASH: return a == INT64_MIN && b == -1;
    default: return operation == TOKEN_COMMA;
    }
}

static Value evaluate_unless(Evaluator *evaluator, bool is_skipped, int lowest_level) {
    bool was_skipped = evaluator->is_skipped;
    evaluator->is_skipped |= is_skipped;
    Value value = evaluate(evaluator, lowest_level);
    evaluator->is_skipped = was_skipped;
    return value;
}

static Value choose(Evaluator *evaluator, bool condition) {
    Value first = evaluate_unless(evaluator, !condition, COMMA_LEVEL);
    expect(evaluator, TOKEN_COLON, "':'");
    Value second = evaluate_unless(evaluator, condition, CONDITIONAL_LEVEL);
    return (Value){condition ? first.bits : second.bits, first.is_unsigned || second.is_unsigned};
}

/* Reads an operand, then every operator that binds at least as tightly as `lowest_level`. */
static Value evaluate(Evaluator *evaluator, int lowest_level) {
    if (evaluator->depth == NESTING_LIMIT) {
        diag_report(evaluator->pp->diag, evaluator->token.location, DIAG_PP_TOO_DEEP,
                    "#if expression", NESTING_LIMIT);
        return give_up(evaluator);
    }
    evaluator->depth++;
    Value left = evaluate_operand(evaluator);
    while (levels[evaluator->token.kind] >= lowest_level) {
        Token operation = evaluator->token;
        advance(evaluator);
        if (operation.kind == TOKEN_QUESTION) {
            left = choose(evaluator, left.bits);
            continue;
        }
        bool is_decided = operation.kind == (left.bits ? TOKEN_OR : TOKEN_AND);
        Value right = evaluate_unless(evaluator, is_decided, levels[operation.kind] + 1);
        bool may_be_skipped =
            operation.kind != TOKEN_COMMA || evaluator->pp->lexicon.language->year >= 1999;
        if (!(evaluator->is_skipped && may_be_skipped) &&
            breaks_constraint(operation.kind, left, right))
            diag_report_extension(evaluator->pp->diag, operation.location, NO_EDITION,
                                  operation.kind == TOKEN_COMMA ? "',' in #if" : "overflow in #if");
        left = apply(evaluator, operation, left, right);
    }
    evaluator->depth--;
    return left;
}

int64_t pp_evaluate(Preprocessor *pp, const Token *line) {
    Evaluator evaluator = {.pp = pp};
    pp_enter_list(pp, line);
    advance(&evaluator);
    Value value = evaluate(&evaluator, COMMA_LEVEL);
    expect(&evaluator, TOKEN_END, "an operator");
    pp_leave_list(pp);
    return evaluator.has_failed ? 0 : (int64_t)value.bits;
}
