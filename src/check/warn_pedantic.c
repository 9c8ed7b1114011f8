/* -pedantic: the commonest extensions of GNU C, and what C89 lacks.
 *
 * `__extension__` anywhere in an external declaration excuses the whole of it.
 */
#include "check/warn.h"

static void report_punctuator(Checker *checker, Location location, const char *what) {
    if (!warn_is_from_macro(checker, location))
        REPORT(checker, location, NOT_ISO_C, what);
}

void warn_of_extension_in_expr(Checker *checker, const AstExpr *expr) {
    bool is_store = expr->kind == EXPR_COMPOUND_ASSIGN || expr->kind == EXPR_POSTFIX;
    AstExprKind kind = is_store ? expr->op : expr->kind;
    if (kind == EXPR_STATEMENT) {
        report_punctuator(checker, expr->location, "statement expressions");
    } else if (kind == EXPR_LABEL_ADDRESS &&
               *diag_text_at(checker->diag, expr->location - 1) == '&') {
        REPORT(checker, expr->location, NOT_ISO_C, "taking the address of a label");
    } else if (kind == EXPR_CONDITIONAL && expr->test->kind == EXPR_ASSIGN &&
               expr->test->is_implicit) {
        report_punctuator(checker, expr->location, "leaving out the middle of '?:'");
    } else if (kind >= EXPR_POINTER_ADD && kind <= EXPR_POINTER_DIFFERENCE) {
        const Type *pointer = expr->left->type;
        if ((pointer->base->kind == TYPE_VOID || pointer->base->kind == TYPE_FUNCTION) &&
            !warn_is_from_macro(checker, expr->location))
            REPORT(checker, expr->location, SIZELESS_ARITHMETIC, check_type_text(checker, pointer));
    }
}

static void check_arrays(Checker *checker, const AstDeclaration *declaration) {
    const AstSpecifier *specifier = declaration->specifier;
    if (specifier && (specifier->kind == SPECIFIER_STRUCT || specifier->kind == SPECIFIER_UNION))
        for (const AstStmt *member = specifier->members; member; member = member->next)
            if (member->kind == STMT_DECLARATION)
                check_arrays(checker, member->declaration);
    for (const AstDeclarator *item = ast_first_declarator(declaration); item; item = item->next)
        for (const AstDerivation *step = item->derivations.first; step; step = step->next)
            if (step->kind == DERIVE_ARRAY && step->length && step->length->kind == EXPR_INTEGER &&
                !integer_value(step->length))
                report_punctuator(checker, step->location, "arrays of length zero");
}

static void check_order(Checker *checker, const AstStmt *block) {
    for (const AstStmt *item = block->body; item && item->next; item = item->next) {
        if (item->next->kind != STMT_DECLARATION || item->kind >= STMT_DECLARATION ||
            item->kind == STMT_EMPTY)
            continue;
        if (diag_is_on(checker->diag, DIAG_LATE_DECLARATION))
            REPORT(checker, item->next->location, LATE_DECLARATION);
        else if (checker->language->year < 1999)
            REPORT(checker, item->next->location, NOT_ISO_C,
                   "a declaration after a statement before C99");
    }
}

void warn_of_extension_in_statement(Checker *checker, const AstStmt *statement) {
    Location location = statement->location;
    if (statement->kind == STMT_DECLARATION)
        check_arrays(checker, statement->declaration);
    else if (statement->kind == STMT_BLOCK)
        check_order(checker, statement);
    else if (statement->kind == STMT_COMPUTED_GOTO && warn_is_written(checker, location, "goto"))
        REPORT(checker, location, NOT_ISO_C, "'goto *'");
    else if (statement->kind == STMT_CASE && statement->last != statement->expr &&
             warn_is_written(checker, location, "case"))
        REPORT(checker, location, NOT_ISO_C, "case ranges");
}
