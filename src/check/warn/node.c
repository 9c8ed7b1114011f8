/* Warnings that need to see only one node of the checked tree, and its operands. */
#include "check/constant/constant.h"
#include "check/warn/warn.h"

#include <ctype.h>

/* ---- Expressions ---- */

static bool is_bare(Checker *checker, const AstExpr *expr) {
    return !expr->is_parenthesized && !expr->is_implicit &&
           !warn_is_from_macro(checker, expr->location);
}

void warn_of_condition(Checker *checker, const AstExpr *test) {
    if (test->kind != EXPR_ASSIGN || !is_bare(checker, test))
        return;
    hint_underline(checker, test);
    diag_fix(checker->diag, test->location, "=", "==");
    REPORT(checker, test->location, ASSIGNMENT_AS_CONDITION);
}

/* `sizeof list / sizeof list[0]`, where `list` is a pointer. Both sizes are INTEGERs still. */
void warn_of_size_quotient(Checker *checker, const AstExpr *expr) {
    if (!expr->left->is_size || !expr->right->is_size)
        return;
    const AstExpr *whole = expr->left->measured;
    bool is_reported = whole->kind == EXPR_NAME && whole->symbol->is_written_as_array;
    if (whole->type->kind == TYPE_POINTER && !is_reported && !checker->unevaluated_depth &&
        type_compatible(whole->type->base->unqualified, expr->right->measured->type->unqualified))
        WARN(checker, expr->location, SIZE_OF_POINTER_DIVIDED);
}

void warn_of_measure(Checker *checker, AstExpr *expr, const AstExpr *operand, Type *type) {
    if (!type->is_complete && type->kind != TYPE_ARRAY)
        pedantic_check_sizeless(checker, expr->location, "measuring", type);
    if (expr->kind == EXPR_ALIGNOF) {
        if (operand && (warn_is_written(checker, expr->location, "_Alignof") ||
                        warn_is_written(checker, expr->location, "alignof")))
            check_extension(checker, expr->location, NO_EDITION, "the alignment of an expression");
        return;
    }
    if (operand && operand->kind == EXPR_NAME && operand->symbol->is_written_as_array)
        WARN(checker, expr->location, SIZE_OF_ARRAY_PARAMETER, operand->symbol->name->text);
    expr->is_size = true;
    expr->measured = operand ?: make_integer(checker, expr->location, type, 0);
}

static bool is_often_misread(AstExprKind outer, AstExprKind inner) {
    if (expr_is_bitwise(outer))
        return expr_is_comparison(inner);
    if (expr_is_shift(outer))
        return expr_is_additive(inner);
    return outer == EXPR_OR && inner == EXPR_AND;
}

void warn_of_precedence(Checker *checker, const AstExpr *expr) {
    if (expr_is_relational(expr->kind) && expr_is_relational(expr->left->kind) &&
        is_bare(checker, expr->left) && !warn_is_from_macro(checker, expr->location)) {
        hint_underline(checker, expr);
        REPORT(checker, expr->location, CHAINED_COMPARISON);
    }
    const AstExpr *operands[] = {expr->left, expr->right};
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        if (is_often_misread(expr->kind, operands[i]->kind) && is_bare(checker, operands[i]) &&
            !expr->is_implicit && !warn_is_from_macro(checker, expr->location))
            REPORT(checker, operands[i]->location, SURPRISING_PRECEDENCE,
                   ast_operator_text(operands[i]->kind), ast_operator_text(expr->kind));
}

/* A call of a pure function, such as `strlen(text)`, with plain arguments. */
static bool is_idle_call(Checker *checker, const AstExpr *call) {
    const Symbol *function = warn_callee(call);
    if (!function || !(function->attributes->flags & (ATTRIBUTE_PURE | ATTRIBUTE_CONST)) ||
        !diag_is_spelled_at(checker->diag, call->location, function->name))
        return false;
    VECTOR_EACH (argument, call->arguments) {
        const AstExpr *value = warn_as_written(*argument);
        if (!is_literal(value) && value->kind != EXPR_STRING &&
            (value->kind != EXPR_NAME || (value->type->qualifiers & TYPE_VOLATILE)))
            return false;
    }
    return true;
}

/* Whether the outermost operation has no effect, and was written out. */
static bool only_computes(Checker *checker, const AstExpr *expr) {
    if ((expr->kind == EXPR_ADDRESS && expr->is_implicit) || expr->has_excess)
        expr = expr->left;
    if (expr->is_implicit || expr->type->kind == TYPE_VOID ||
        (expr->type->qualifiers & (TYPE_VOLATILE | TYPE_ATOMIC)))
        return false;
    AstExprKind kind = expr->kind;
    if (kind == EXPR_NAME || kind == EXPR_MEMBER || kind == EXPR_ARROW)
        return diag_is_spelled_at(checker->diag, expr->location, expr->name);
    if (kind == EXPR_CALL)
        return is_idle_call(checker, expr);
    if (kind == EXPR_INTEGER)
        return isdigit((unsigned char)*diag_text_at(checker->diag, expr->location));
    bool is_pure = expr_is_unary(kind) || (expr_is_binary(kind) && !expr_is_logical(kind)) ||
                   kind == EXPR_DEREFERENCE || kind == EXPR_INDEX || kind == EXPR_ADDRESS;
    return is_pure && !warn_is_from_macro(checker, expr->location);
}

void warn_of_unused_value(Checker *checker, const AstExpr *expr) {
    if (!only_computes(checker, expr))
        return;
    if (expr->kind == EXPR_EQUAL && expr->left->is_lvalue)
        diag_suggest(checker->diag, expr->location, (Guess){"==", "=", 0});
    hint_underline(checker, expr);
    REPORT(checker, expr->location, UNUSED_VALUE);
}

/* Old code gives the last member of a struct any length, and allocates more. */
static bool has_true_length(const AstExpr *array) {
    if (array->kind == EXPR_NAME)
        return true;
    if (array->kind == EXPR_INDEX)
        return array->left->kind == EXPR_ADDRESS && has_true_length(array->left->left);
    if (array->kind != EXPR_MEMBER && array->kind != EXPR_ARROW)
        return false;
    const Type *whole = array->kind == EXPR_ARROW ? array->left->type->base : array->left->type;
    const Record *record = whole->unqualified->record;
    return whole->kind == TYPE_STRUCT && array->member != &record->members[record->count - 1];
}

void warn_of_index(Checker *checker, const AstExpr *expr, bool only_address) {
    const AstExpr *written = warn_as_written(expr->right);
    if (written->type->kind == TYPE_CHAR && !written->type->tag && !is_literal(written))
        WARN(checker, expr->location, CHAR_SUBSCRIPT);
    if (expr->right->kind != EXPR_INTEGER || expr->left->kind != EXPR_ADDRESS ||
        !expr->left->is_implicit)
        return;
    const Type *type = expr->left->left->type;
    if (!type->is_complete || type->is_variable || !type->length)
        return;
    __int128 index = integer_value(expr->right);
    bool is_outside = index < 0 || index >= (__int128)type->length + only_address;
    if (!is_outside || !has_true_length(expr->left->left) ||
        warn_is_from_macro(checker, expr->location))
        return;
    hint_underline(checker, expr);
    REPORT(checker, expr->location, INDEX_OUT_OF_BOUNDS, (intmax_t)index,
           check_type_text(checker, type));
    hint_variable(checker, expr->left->left);
}

/* ---- Statements ---- */

/* `if (x);` with no `else`, written just so. */
void warn_of_empty_body(Checker *checker, const AstStmt *statement) {
    const AstStmt *body = statement->body;
    if (!body || body->kind != STMT_EMPTY || statement->otherwise ||
        body->location <= statement->location ||
        *diag_text_at(checker->diag, body->location) != ';' ||
        !warn_is_written(checker, statement->location, "if"))
        return;
    diag_fix(checker->diag, body->location, ";", "");
    REPORT(checker, body->location, EMPTY_BODY);
}

const AstStmt *warn_find_case(const AstCases *cases, const AstExpr *value) {
    uint32_t low = 0, high = cases->list.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const AstStmt *label = cases->list.items[middle];
        bool is_wide = type_is_wide(value->type);
        if (is_wide ? wide_is_below(value, label->expr)
                    : integer_value(value) < integer_value(label->expr))
            high = middle;
        else if (is_wide ? wide_is_below(label->last, value)
                         : integer_value(value) > integer_value(label->last))
            low = middle + 1;
        else
            return label;
    }
    return NULL;
}

void warn_of_missing_cases(Checker *checker, const AstStmt *statement) {
    if (!statement->cases->otherwise)
        WARN(checker, statement->location, SWITCH_WITHOUT_DEFAULT);
    const AstExpr *value = statement->expr;
    if (value->kind == EXPR_CONVERT && value->is_implicit)
        value = value->left;
    bool is_left_to_default =
        statement->cases->otherwise || !diag_is_on(checker->diag, DIAG_UNHANDLED_ENUMERATOR);
    DiagId id = is_left_to_default ? DIAG_ENUMERATOR_LEFT_TO_DEFAULT : DIAG_UNHANDLED_ENUMERATOR;
    if (!type_is_enum(value->type) || is_literal(value) || !diag_is_on(checker->diag, id))
        return;
    VECTOR_EACH (enumerator, value->type->tag->enumerators)
        if (!warn_find_case(statement->cases, (*enumerator)->constant))
            diag_report(checker->diag, statement->location, id, (*enumerator)->name->text);
}

/* Whether the source has a word, in any case, within so many bytes before and after a location. */
static bool source_mentions(Checker *checker, Location location, uint32_t before, uint32_t after,
                            const char *word) {
    Location start;
    const SourceFile *file = diag_file_at(checker->diag, location, &start);
    uint32_t offset = location - start, end = MIN(offset + after, file->length);
    for (uint32_t i = offset - MIN(before, offset); i < end; i++)
        if (tolower((unsigned char)file->text[i]) == *word &&
            strncasecmp(file->text + i, word, strlen(word)) == 0)
            return true;
    return false;
}

/* Whether the statements from a label on do nothing before they leave. */
static bool only_leaves(const AstStmt *statement) {
    while (statement && (statement->kind == STMT_EMPTY || stmt_is_labelled(statement->kind)))
        statement = statement->body ?: statement->next;
    if (statement && statement->kind == STMT_BLOCK)
        return only_leaves(statement->body);
    return !statement ||
           (stmt_is_jump(statement->kind) && !(statement->kind == STMT_RETURN && statement->expr));
}

/* Comments are gone from the tree, so this looks for one in the source. */
void warn_of_falling_through(Checker *checker, Location last, const AstStmt *label) {
    enum { REACH = 4096 };
    uint32_t before = MIN(label->location - last, REACH);
    if (diag_is_on(checker->diag, DIAG_FALLS_THROUGH) && !only_leaves(label) &&
        warn_is_written(checker, label->location, label->kind == STMT_CASE ? "case" : "default") &&
        !source_mentions(checker, label->location, before, 0, "fall"))
        REPORT(checker, last, FALLS_THROUGH);
}

/* A label's attributes are gone from the tree too, so this looks for `unused` in the source. */
void warn_of_unused_label(Checker *checker, const AstStmt *statement) {
    const Name *name = statement->name;
    uint32_t before = sizeof "[[__maybe_unused__]] ", after = sizeof ": __attribute__ ((__unused";
    if (!statement->label->is_used &&
        diag_is_spelled_at(checker->diag, statement->location, name) &&
        !source_mentions(checker, statement->location, before, 0, "maybe_unused") &&
        !source_mentions(checker, statement->location + name->length, 0, after, "unused"))
        REPORT(checker, statement->location, UNUSED_LABEL, name->text);
}
