/* Expressions that designate an object or a function: names, members and `*`. And `&`. */
#include "check/attribute/attribute.h"
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"
#include "check/gnu/gnu.h"
#include "check/warn/warn.h"

AstExpr *check_name(Checker *checker, AstExpr *expr) {
    Symbol *symbol = expr->symbol;
    if (UNLIKELY(symbol && !symbol->type)) {
        if (symbol->is_implicit)
            library_declare_implicitly(checker, symbol, expr->location);
        symbol = expr->symbol = check_function_behind(checker, symbol);
    }
    if (UNLIKELY(!symbol || !symbol->type || symbol->kind == SYMBOL_TYPEDEF)) {
        bool is_reported = symbol && symbol->kind == SYMBOL_ERROR;
        return is_reported ? check_poison(checker, expr)
                           : FAIL(checker, expr, UNDECLARED, expr->name->text);
    }
    if (!symbol->is_used && symbol->kind == SYMBOL_FUNCTION)
        library_note_first_use(checker, symbol);
    symbol->is_used = true;
    symbol->mention_count++;
    if (UNLIKELY(symbol->attributes && (symbol->attributes->flags & ATTRIBUTES_OF_DEPRECATION)))
        deprecation_check(checker, expr->location, (AstWord){symbol->name, symbol->location},
                          symbol->attributes->flags);
    if (symbol->kind == SYMBOL_ENUMERATOR) {
        expr->is_enumerator = true;
        expr->enumeration = symbol->constant->enumeration;
        return become_integer(expr, symbol->type, integer_value(symbol->constant));
    }
    if (UNLIKELY(checker->minds_iso_c))
        pedantic_check_name(checker, expr);
    if (UNLIKELY(checker->in_nested_function))
        nested_note_symbol(checker, symbol);
    expr->type = symbol->type;
    expr->is_lvalue = symbol->kind == SYMBOL_OBJECT;
    return expr;
}

/* ---- Members (C17 6.5.2.3) ---- */

/* The member that is, or contains, the one so named. If there is none, this says why. */
static const Member *find_member(Checker *checker, const Type *type, const Name *name,
                                 Location location) {
    const Member *member =
        type_is_record(type) && type->is_complete ? type_find_member(type, name) : NULL;
    if (member || type->kind == TYPE_ERROR)
        return member;
    const char *text = check_type_text(checker, type->unqualified);
    if (!type_is_record(type))
        REPORT(checker, location, MEMBER_OF_NON_RECORD, name->text, text);
    else if (!type->is_complete)
        REPORT(checker, location, INCOMPLETE_VALUE, text);
    else
        hint_no_such_member(checker, type, name, location);
    return NULL;
}

AstExpr *check_member(Checker *checker, AstExpr *expr) {
    bool is_arrow = expr->kind == EXPR_ARROW;
    AstExpr *left = expr->left = (is_arrow ? check_value : check_expr)(checker, expr->left);
    if (is_arrow && left->type->kind != TYPE_POINTER && !is_error(left)) {
        if (type_is_record(left->type))
            hint_member_operator(checker, expr->location, "->", ".");
        return FAIL(checker, expr, ARROW_ON_NON_POINTER, check_type_text(checker, left->type));
    }
    if (!is_arrow && left->type->kind == TYPE_POINTER && type_is_record(left->type->base)) {
        hint_member_operator(checker, expr->location, ".", "->");
        return FAIL(checker, expr, DOT_ON_POINTER,
                    check_type_text(checker, left->type->unqualified));
    }
    const Type *record = is_arrow && !is_error(left) ? left->type->base : left->type;
    if (!type_is_record(record) && record->kind != TYPE_ERROR)
        hint_underline(checker, expr);
    const Member *member = find_member(checker, record, expr->name, expr->location);
    if (!member)
        return check_poison(checker, expr);
    unsigned inherited = record->qualifiers & (TYPE_CONST | TYPE_VOLATILE | TYPE_ADDRESS_SPACE);
    if (UNLIKELY(member->deprecation) && member->name)
        deprecation_check(checker, expr->location, (AstWord){member->name, member->location},
                          member->deprecation);
    if (UNLIKELY(checker->in_nested_function)) {
        nested_note_type(checker, member->type);
        if (member->offset_variable)
            nested_note_symbol(checker, member->offset_variable);
    }
    expr->member = member;
    expr->is_lvalue = is_arrow || left->is_lvalue;
    expr->type =
        inherited ? type_qualified(&checker->types, member->type, inherited) : member->type;
    if (!expr->is_lvalue && expr->type->kind != TYPE_ARRAY)
        expr->type = expr->type->unqualified;
    if (member->name)
        return expr;
    AstExpr *inner = ast_member(checker->ast, expr->location, EXPR_MEMBER, expr, expr->name);
    expr->name = NULL;
    expr->is_implicit = true;
    return check_member(checker, inner);
}

/* ---- & and * (C17 6.5.3.2) ---- */

AstExpr *check_address(Checker *checker, AstExpr *expr) {
    AstExpr *operand = expr->left = check_expr(checker, expr->left);
    if (is_error(operand))
        return check_poison(checker, expr);
    if (!operand->is_lvalue && operand->type->kind != TYPE_FUNCTION)
        return FAIL(checker, expr, NO_ADDRESS, "a value that is not an lvalue");
    if (convert_bit_field_of(operand))
        return FAIL(checker, expr, NO_ADDRESS, "a bit-field");
    const AstExpr *whole = operand;
    if (whole->kind == EXPR_INDEX && check_is_lanes_of_vector(whole->left))
        whole = whole->left->left;
    while (whole->kind == EXPR_MEMBER)
        whole = whole->left;
    if (whole->kind == EXPR_NAME && whole->symbol->is_register)
        return FAIL(checker, expr, NO_ADDRESS, "a register variable");
    if (operand->kind == EXPR_NAME && operand->type == basic(checker, TYPE_VOID))
        check_extension(checker, expr->location, NO_EDITION, "taking the address of a 'void'");
    convert_note_address_taken(operand);
    expr->type = type_pointer(&checker->types, operand->type);
    /* The classic offsetof, `&((T *)0)->member`, is a constant. */
    return whole->kind == EXPR_ARROW && whole->left->kind == EXPR_INTEGER
               ? constant_fold(checker, expr)
               : expr;
}

AstExpr *check_dereference(Checker *checker, AstExpr *expr) {
    AstExpr *pointer = expr->left = check_value(checker, expr->left);
    if (is_error(pointer))
        return check_poison(checker, expr);
    if (pointer->type->kind != TYPE_POINTER || pointer->type->is_nullptr) {
        diag_advise(checker->diag, "it needs a pointer");
        return FAIL(checker, expr, INVALID_OPERAND, "*", check_type_text(checker, pointer->type));
    }
    expr->type = pointer->type->base;
    expr->is_lvalue = expr->type->kind != TYPE_FUNCTION;
    return expr;
}
