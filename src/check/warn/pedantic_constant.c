/* -pedantic: expressions that lrcc can work out, but that are no constant expressions (C17 6.6).
 *
 * An integer constant expression is one by its form, so `0 && n` and `(int)(1.0 + 2)` are not. The
 * checker folds those as it goes, and so the form is judged first.
 */
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"
#include "check/warn/warn.h"

static bool is_floating_constant(const AstExpr *expr) {
    if (expr->kind != EXPR_NUMBER)
        return false;
    const char *text = expr->name->text;
    bool is_hexadecimal = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    return strpbrk(text, is_hexadecimal ? ".pP" : ".eE");
}

static bool may_name_integer(const AstDeclaration *type_name) {
    const AstSpecifier *specifier = type_name->specifier;
    if (ast_first_declarator(type_name)->derivations.first ||
        (type_name->keywords & (KEYWORD_FLOAT | KEYWORD_DOUBLE | KEYWORD_FLOAT_N)))
        return false;
    return !specifier || specifier->kind != SPECIFIER_TYPEDEF_NAME || !specifier->symbol->type ||
           type_is_integer(specifier->symbol->type);
}

static bool is_builtin(const Symbol *function) {
    return function && builtin_plain_name(function->name->text) != function->name->text;
}

static bool calls_builtin(const AstExpr *expr) {
    return expr->kind == EXPR_CALL && is_builtin(warn_callee(expr));
}

static Location find_among_operands(const Checker *checker, const AstExpr *expr) {
    Location found = expr->left ? pedantic_find_non_constant(checker, expr->left) : NO_LOCATION;
    return found || !expr->right ? found : pedantic_find_non_constant(checker, expr->right);
}

/* A builtin is GNU C's own, and so is whatever `__builtin_constant_p(n) ? n : 0` holds. */
Location pedantic_find_non_constant(const Checker *checker, const AstExpr *expr) {
    if (expr->type || calls_builtin(expr))
        return NO_LOCATION;
    bool is_allowed = false;
    switch ((AstExprKind)expr->kind) {
    case EXPR_CONDITIONAL:
        if (calls_builtin(expr->test))
            return NO_LOCATION;
        return pedantic_find_non_constant(checker, expr->test)
                   ?: find_among_operands(checker, expr);
    case EXPR_PLUS:
    case EXPRS_UNARY:
    case EXPRS_ARITHMETIC:
    case EXPRS_COMPARISON:
    case EXPRS_LOGICAL: return find_among_operands(checker, expr);
    case EXPR_COMMA:
        return checker->language->year >= 1999 ? find_among_operands(checker, expr)
                                               : expr->location;
    case EXPR_CAST:
        if (!may_name_integer(expr->type_name))
            break;
        return is_floating_constant(expr->left) ? NO_LOCATION
                                                : pedantic_find_non_constant(checker, expr->left);
    case EXPR_NAME:
        is_allowed =
            !expr->symbol || expr->symbol->kind == SYMBOL_ENUMERATOR || expr->symbol->is_constexpr;
        break;
    case EXPR_NUMBER: is_allowed = !is_floating_constant(expr); break;
    case EXPR_CHARACTER:
    case EXPR_TRUE:
    case EXPR_FALSE:
    case EXPR_SIZEOF:
    case EXPR_ALIGNOF:
    case EXPR_GENERIC:
    case EXPR_CONVERT_VECTOR:
    case EXPR_VA_ARG:
    case EXPR_OFFSETOF:
    case EXPR_TYPES_COMPATIBLE:
    case EXPR_HAS_ATTRIBUTE:
    case EXPR_BRACES:
    case EXPR_DESIGNATED: is_allowed = true; break;
    case EXPR_ERROR:
    case EXPR_NULLPTR:
    case EXPR_STRING:
    case EXPR_FUNCTION_NAME:
    case EXPR_COMPOUND_LITERAL:
    case EXPR_DEREFERENCE:
    case EXPR_INDEX:
    case EXPR_MEMBER:
    case EXPR_ARROW:
    case EXPR_REAL:
    case EXPR_IMAGINARY:
    case EXPR_ADDRESS:
    case EXPR_LABEL_ADDRESS:
    case EXPRS_ASSIGNMENT:
    case EXPR_CALL:
    case EXPR_STATEMENT:
    case EXPRS_ONLY_CHECKED: break;
    }
    return is_allowed ? NO_LOCATION : expr->location;
}

void pedantic_check_initial_value(Checker *checker, const AstExpr *value, bool is_static) {
    const AstExpr *written = value->kind == EXPR_CONVERT ? warn_as_written(value) : value;
    if (!is_static) {
        if (checker->language->year < 1999 && !is_error(value) &&
            !constant_evaluate(value, CONST_OBJECTS_TOO, &(Constant){0}))
            check_extension(checker, value->location, C99, "a variable value in braces");
    } else if (written->kind == EXPR_COMPOUND_LITERAL && !written->literal->symbol->is_constexpr &&
               (written == value || written->type->kind != TYPE_ARRAY)) {
        check_extension(checker, value->location, NO_EDITION,
                        "a compound literal as a static value");
    } else if (written->kind == EXPR_CALL && !is_builtin(warn_callee(written))) {
        check_extension(checker, value->location, NO_EDITION, "a call in a static initializer");
    }
}
