/* What makes the checker's messages more helpful: underlines, fixes, suggestions and notes.
 *
 * None of this runs unless there is something to report.
 */
#include "check/checker.h"

enum { LONGEST_WALK = 200, MOST_MEMBERS = 1000 };

static bool has_two_operands(const AstExpr *expr) {
    return expr_is_binary(expr->kind) || expr_is_assignment(expr->kind) ||
           expr->kind == EXPR_COMMA || expr->kind == EXPR_CONDITIONAL || expr->kind == EXPR_INDEX;
}

/* The operand that is written first or last, or NULL. */
static const AstExpr *outer_operand(const AstExpr *expr, bool is_last) {
    if (expr->kind == EXPR_CALL)
        return is_last && expr->arguments.count ? VECTOR_LAST(expr->arguments) : expr->callee;
    if (expr->kind == EXPR_MEMBER || expr->kind == EXPR_ARROW)
        return is_last ? NULL : expr->left;
    if (expr->kind == EXPR_CONDITIONAL && !is_last)
        return expr->test;
    if (has_two_operands(expr))
        return is_last && !expr->is_increment ? expr->right : expr->left;
    AstExprKind kind = expr->kind;
    bool has_one = expr_is_unary(kind) || kind == EXPR_PLUS || kind == EXPR_DEREFERENCE ||
                   kind == EXPR_ADDRESS || kind == EXPR_REAL || kind == EXPR_IMAGINARY ||
                   kind == EXPR_CAST || kind == EXPR_CONVERT;
    return has_one ? expr->left : NULL;
}

static Location outer_location(const AstExpr *expr, bool is_last) {
    Location location = expr->location;
    for (int steps = 0; steps < LONGEST_WALK && (expr = outer_operand(expr, is_last)); steps++)
        if (expr->location)
            location = is_last ? MAX(location, expr->location) : MIN(location, expr->location);
    return location;
}

void hint_underline(Checker *checker, const AstExpr *expr) {
    diag_underline(checker->diag, outer_location(expr, false), outer_location(expr, true));
    if (has_two_operands(expr))
        diag_mention(checker->diag, ast_operator_text(expr->kind));
}

/* How to get from a value to the type that was wanted, if one of the usual slips explains it. */
void hint_conversion(Checker *checker, const AstExpr *value, const Type *wanted) {
    Diagnostics *diag = checker->diag;
    const Type *type = value->type;
    const char *text = value->location ? diag_text_at(diag, value->location) : "";
    const char *prefix = NULL;
    if (type->kind == TYPE_POINTER && type->base->kind == TYPE_FUNCTION) {
        if (type_compatible(type->base->base->unqualified, wanted->unqualified))
            diag_advise(diag, "to call the function, add '()'");
    } else if (type->kind == TYPE_VECTOR && wanted->kind == TYPE_VECTOR) {
        if (type->size == wanted->size)
            diag_advise(diag,
                        "a cast would keep the bits, and '__builtin_convertvector' the values");
    } else if (*text == '"' && wanted->kind == TYPE_CHAR) {
        diag_advise(diag, "one character takes single quotes");
    } else if (*text == '\'' && wanted->kind == TYPE_POINTER && wanted->base->kind == TYPE_CHAR) {
        diag_advise(diag, "a string takes double quotes");
    } else if (wanted->kind == TYPE_POINTER && value->is_lvalue && !convert_bit_field_of(value) &&
               type_compatible(wanted->base->unqualified, type->unqualified)) {
        diag_advise(diag, "take its address with '&'");
        prefix = "&";
    } else if (*text == '&' && value->kind == EXPR_ADDRESS &&
               type_compatible(type->base->unqualified, wanted->unqualified)) {
        diag_advise(diag, "remove the '&'");
        diag_fix(diag, value->location, "&", "");
    } else if (type->kind == TYPE_POINTER && value->kind != EXPR_ADDRESS &&
               type_compatible(type->base->unqualified, wanted->unqualified)) {
        diag_advise(diag, "follow the pointer with '*'");
        prefix = "*";
    }
    if (prefix && value->kind == EXPR_NAME &&
        diag_is_spelled_at(diag, value->location, value->name))
        diag_fix(diag, value->location, "", prefix);
    hint_underline(checker, value);
}

/* The tree has only the member's location, so the fix is offered if the operator touches that. */
void hint_member_operator(Checker *checker, Location member, const char *old, const char *right) {
    Location place = member > strlen(old) ? member - strlen(old) : NO_LOCATION;
    diag_suggest(checker->diag, place, (Guess){old, right, 0});
}

static void consider_members(Guess *guess, const Type *type, int *members_left) {
    for (uint32_t i = 0; type->record && i < type->record->count && (*members_left)-- > 0; i++) {
        const Member *member = &type->record->members[i];
        if (member->name)
            diag_consider(guess, member->name->text);
        else if (type_is_record(member->type))
            consider_members(guess, member->type, members_left);
    }
}

void hint_no_such_member(Checker *checker, const Type *record, const Name *name,
                         Location location) {
    if (diag_is_excused(checker->diag, name))
        return;
    Guess guess = {.written = name->text};
    consider_members(&guess, record, &(int){MOST_MEMBERS});
    diag_suggest(checker->diag, location, guess);
    diag_mention(checker->diag, name->text);
    REPORT(checker, location, NO_SUCH_MEMBER, check_type_text(checker, record->unqualified),
           name->text);
}

void hint_declaration(Checker *checker, const Name *function) {
    const Symbol *symbol = function ? scope_file_symbol(function) : NULL;
    if (symbol && symbol->kind == SYMBOL_FUNCTION && symbol->location)
        REPORT(checker, symbol->location, DECLARED_HERE, function->text);
}

void hint_not_callable(Checker *checker, const AstExpr *call) {
    const AstExpr *callee = call->callee;
    if (callee->kind == EXPR_ADDRESS && callee->is_implicit) {
        callee = callee->left;
        diag_advise(checker->diag, "an index goes in '[]'");
    }
    hint_underline(checker, call);
    REPORT(checker, call->location, NOT_CALLABLE, check_type_text(checker, callee->type));
    hint_variable(checker, callee);
}

void hint_variable(Checker *checker, const AstExpr *expr) {
    if (expr->kind == EXPR_NAME && expr->symbol->name && expr->symbol->location)
        REPORT(checker, expr->symbol->location, DECLARED_HERE, expr->symbol->name->text);
}

void hint_incomplete_object(Checker *checker, const AstDeclarator *declarator, const Type *type) {
    if (type->kind == TYPE_ARRAY)
        diag_advise(checker->diag, "give it a length or an initializer");
    else if (type_is_record(type))
        diag_advise(checker->diag,
                    "until the end of its definition, only a pointer to it can be used");
    REPORT(checker, declarator->location, INCOMPLETE_OBJECT, check_name_text(declarator->name),
           check_type_text(checker, type));
}

static bool can_be_called(const Name *name) {
    const Symbol *symbol = scope_file_symbol(name);
    return name->macro || name->keyword || (symbol && symbol->kind == SYMBOL_FUNCTION);
}

void hint_undeclared_function(Checker *checker, DiagId id, const Name *name, Location location) {
    diag_report_unknown(checker->diag, location, id, name, can_be_called);
}
