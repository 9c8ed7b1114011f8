/* Expressions (C17 6.5): the dispatch, and those that name, select or measure something. The
 * operators are in operator.c.
 */
#include "check/attribute/attribute.h"
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"
#include "check/gnu/gnu.h"
#include "check/initializer/initializer.h"
#include "check/warn/warn.h"

static AstExpr *check_name(Checker *checker, AstExpr *expr) {
    Symbol *symbol = expr->symbol;
    if (UNLIKELY(symbol && symbol->is_implicit && !symbol->type))
        library_declare_implicitly(checker, symbol, expr->location);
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
    if (UNLIKELY(checker->wants_warnings))
        pedantic_check_name(checker, expr);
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

static AstExpr *check_member(Checker *checker, AstExpr *expr) {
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
    unsigned inherited = record->qualifiers & (TYPE_CONST | TYPE_VOLATILE);
    if (UNLIKELY(member->deprecation) && member->name)
        deprecation_check(checker, expr->location, (AstWord){member->name, member->location},
                          member->deprecation);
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

static AstExpr *check_address(Checker *checker, AstExpr *expr) {
    AstExpr *operand = expr->left = check_expr(checker, expr->left);
    if (is_error(operand))
        return check_poison(checker, expr);
    if (!operand->is_lvalue && operand->type->kind != TYPE_FUNCTION)
        return FAIL(checker, expr, NO_ADDRESS, "a value that is not an lvalue");
    if (convert_bit_field_of(operand))
        return FAIL(checker, expr, NO_ADDRESS, "a bit-field");
    const AstExpr *whole = operand;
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

static AstExpr *check_dereference(Checker *checker, AstExpr *expr) {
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

/* ---- sizeof, _Alignof and offsetof ---- */

static uint32_t alignment_of(const AstExpr *operand, const Type *type) {
    if (operand && operand->kind == EXPR_NAME)
        return check_alignment(operand->symbol);
    if (operand && (operand->kind == EXPR_MEMBER || operand->kind == EXPR_ARROW))
        return operand->member->alignment;
    return type->alignment;
}

AstExpr *check_unevaluated(Checker *checker, AstExpr *expr) {
    bool was_static = checker->in_static_initializer;
    checker->in_static_initializer = false;
    checker->unevaluated_depth++;
    expr = check_expr(checker, expr);
    checker->unevaluated_depth--;
    checker->in_static_initializer = was_static;
    return expr;
}

static AstExpr *check_measure(Checker *checker, AstExpr *expr) {
    AstExpr *effects = NULL, *operand = expr->left ? check_unevaluated(checker, expr->left) : NULL;
    Type *type = operand ? operand->type : check_type_name(checker, expr->type_name, &effects);
    const char *text = ast_operator_text(expr->kind);
    if (type->kind == TYPE_ERROR)
        return check_poison(checker, expr);
    if (operand && convert_bit_field_of(operand))
        return FAIL(checker, expr, MEASURED_BIT_FIELD, text);
    bool is_measurable = type->is_complete || type->kind == TYPE_VOID ||
                         type->kind == TYPE_FUNCTION ||
                         (operand && expr->kind == EXPR_ALIGNOF && type->kind == TYPE_ARRAY);
    if (!is_measurable)
        return FAIL(checker, expr, MEASURED_INCOMPLETE, text, check_type_text(checker, type));
    if (UNLIKELY(checker->wants_warnings))
        warn_of_measure(checker, expr, operand, type);
    if (expr->kind == EXPR_ALIGNOF || !type->is_variable)
        return become_integer(expr, basic(checker, TYPE_UNSIGNED_LONG),
                              expr->kind == EXPR_ALIGNOF ? alignment_of(operand, type)
                                                         : type->size);
    /* Only a variable length array is evaluated (C17 6.5.3.4p2). */
    AstExpr *size = convert_exactly(checker, make_size(checker, expr->location, type),
                                    basic(checker, TYPE_UNSIGNED_LONG));
    return make_comma(checker, operand ? convert_to_value(checker, operand) : effects, size);
}

/* `offsetof(T, a.b[i])` is `(size_t)&((T *)0)->a.b[i]`, which in GNU C need not be constant. */
static AstExpr *check_offsetof(Checker *checker, AstExpr *expr) {
    Ast *ast = checker->ast;
    AstExpr *sizes;
    Type *type = check_type_name(checker, expr->type_name, &sizes);
    AstExpr *null = make_integer(checker, expr->location, type_pointer(&checker->types, type), 0);
    AstExpr *path = check_expr(checker, ast_unary(ast, expr->location, EXPR_DEREFERENCE, null));
    for (const AstDesignator *step = expr->designators; step; step = step->next) {
        if (!step->name && !is_error(path) && (path->type->kind != TYPE_ARRAY || step->last))
            return FAIL(checker, path, INVALID_OPERAND, "[]", check_type_text(checker, path->type));
        path = check_expr(
            checker, step->name ? ast_member(ast, step->location, EXPR_MEMBER, path, step->name)
                                : ast_binary(ast, step->location, EXPR_INDEX, path, step->index));
    }
    AstExpr *address = check_expr(checker, ast_unary(ast, expr->location, EXPR_ADDRESS, path));
    return constant_fold(checker,
                         convert_exactly(checker, address, basic(checker, TYPE_UNSIGNED_LONG)));
}

/* ---- The dispatch ---- */

static AstExpr *check_comma(Checker *checker, AstExpr *expr) {
    expr->left = check_value(checker, expr->left);
    expr->right = check_value(checker, expr->right);
    expr->type = expr->right->type->unqualified;
    return expr;
}

static AstExpr *check_keyword_constant(Checker *checker, AstExpr *expr) {
    Type *type =
        expr->kind == EXPR_NULLPTR ? checker->types.nullptr_type : basic(checker, TYPE_BOOL);
    return become_integer(expr, type, expr->kind == EXPR_TRUE);
}

AstExpr *check_expr(Checker *checker, AstExpr *expr) {
    if (expr->type)
        return expr;
    switch ((AstExprKind)expr->kind) {
    case EXPR_NAME: return check_name(checker, expr);
    case EXPR_NUMBER: return check_number(checker, expr);
    case EXPR_CHARACTER: return check_character(checker, expr);
    case EXPR_STRING: return check_string(checker, expr);
    case EXPR_FUNCTION_NAME: return check_function_name(checker, expr);
    case EXPR_TRUE:
    case EXPR_FALSE:
    case EXPR_NULLPTR: return check_keyword_constant(checker, expr);
    case EXPR_GENERIC: return check_generic(checker, expr);

    case EXPR_INDEX: return check_index(checker, expr);
    case EXPR_CALL: return check_call(checker, expr);
    case EXPR_MEMBER:
    case EXPR_ARROW: return check_member(checker, expr);
    case EXPR_COMPOUND_LITERAL: return check_compound_literal(checker, expr);

    case EXPR_ADDRESS: return check_address(checker, expr);
    case EXPR_DEREFERENCE: return check_dereference(checker, expr);
    case EXPR_PLUS:
    case EXPRS_UNARY: return check_unary(checker, expr);
    case EXPR_SIZEOF:
    case EXPR_ALIGNOF: return check_measure(checker, expr);
    case EXPR_CAST: return check_cast(checker, expr);

    case EXPRS_ARITHMETIC: return check_arithmetic(checker, expr);
    case EXPRS_COMPARISON: return check_comparison(checker, expr);
    case EXPRS_LOGICAL: return check_logical(checker, expr);
    case EXPR_CONDITIONAL: return check_conditional(checker, expr);
    case EXPR_ASSIGN: return check_assignment(checker, expr);
    case EXPR_COMPOUND_ASSIGN:
    case EXPR_POSTFIX: return check_compound_assignment(checker, expr);
    case EXPR_COMMA: return check_comma(checker, expr);

    case EXPR_OFFSETOF: return check_offsetof(checker, expr);
    case EXPR_VA_ARG: return builtin_check_va_arg(checker, expr);
    case EXPR_REAL:
    case EXPR_IMAGINARY: return check_complex_part(checker, expr);
    case EXPR_LABEL_ADDRESS: return check_label_address(checker, expr);
    case EXPR_STATEMENT: return check_statement_expression(checker, expr);
    case EXPR_TYPES_COMPATIBLE: return check_types_compatible(checker, expr);

    case EXPR_ERROR: return check_poison(checker, expr);
    case EXPR_BRACES: /* only an initializer has these two, and takes them apart itself */
    case EXPR_DESIGNATED:
    case EXPRS_ONLY_CHECKED: break;
    }
    internal_error("an expression of kind %d came to the checker with no type", expr->kind);
}

AstExpr *check_condition(Checker *checker, AstExpr *expr) {
    expr = check_value(checker, expr);
    if (type_is_scalar(expr->type) || is_error(expr))
        return expr;
    return FAIL(checker, expr, CONDITION_NOT_SCALAR, check_type_text(checker, expr->type));
}

AstExpr *check_if_constant(Checker *checker, AstExpr *expr, Location *non_constant) {
    if (LIKELY(!checker->wants_warnings))
        return check_value(checker, expr);
    *non_constant = pedantic_find_non_constant(checker, expr);
    bool was_constant = checker->in_integer_constant;
    checker->in_integer_constant = !*non_constant;
    expr = check_value(checker, expr);
    checker->in_integer_constant = was_constant;
    return expr;
}

AstExpr *check_integer_constant(Checker *checker, AstExpr *expr, const char *what) {
    Location fault = NO_LOCATION;
    expr = constant_require_integer(checker, check_if_constant(checker, expr, &fault), what);
    if (fault && !is_error(expr))
        check_extension(checker, fault, NO_EDITION, "this in an integer constant expression");
    return expr;
}
