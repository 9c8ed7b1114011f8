/* Variable arguments in a function with the attribute ms_abi.
 *
 * They lie in a row of 8-byte words, and a __builtin_ms_va_list points to the next. So all but
 * starting the list is plain arithmetic on that pointer.
 */
#include "check/builtin/builtin.h"
#include "check/builtin/table.h"

enum { WORD_SIZE = 8 };

bool builtin_is_microsoft_list(const Checker *checker, const AstExpr *value) {
    return value->type == checker->microsoft_va_list && value->is_lvalue;
}

AstExpr *builtin_microsoft_list_operation(Checker *checker, const Call *call) {
    AstExpr *list = call->arguments[0];
    if (!builtin_is_microsoft_list(checker, list))
        return builtin_bad_argument(checker, call->expr, 0, "a __builtin_ms_va_list");
    Type *nothing = basic(checker, TYPE_VOID);
    if (call->row->detail == BUILTIN_VA_END)
        return convert_exactly(checker, list, nothing);
    if (call->row->detail == BUILTIN_VA_COPY) {
        AstExpr *copy =
            ast_binary(checker->ast, call->expr->location, EXPR_ASSIGN, list, call->arguments[1]);
        return convert_exactly(checker, check_expr(checker, copy), nothing);
    }
    if (!builtin_can_start_list(checker, call->expr, true))
        return check_poison(checker, call->expr);
    call->expr->arguments.count = 1;
    call->arguments[0] =
        check_expr(checker, ast_unary(checker->ast, list->location, EXPR_ADDRESS, list));
    return builtin_node(checker, call->expr, BUILTIN_VA_START, nothing);
}

/* `*(T *)((list += 8) - 8)`, with one more `*` if the word holds the argument's address. */
AstExpr *builtin_microsoft_va_arg(Checker *checker, AstExpr *list, Type *type) {
    Ast *ast = checker->ast;
    Location location = list->location;
    Type *offset = basic(checker, TYPE_LONG);
    AstExpr *step = make_node(checker, location, EXPR_COMPOUND_ASSIGN, list->type->unqualified,
                              list, make_integer(checker, location, offset, WORD_SIZE));
    step->op = EXPR_POINTER_ADD;
    step->computation = step->type;
    AstExpr *value = make_node(checker, location, EXPR_POINTER_SUBTRACT, step->type, step,
                               make_integer(checker, location, offset, WORD_SIZE));
    Type *steps[] = {type, type_pointer(&checker->types, type)};
    for (int i = !type_fills_microsoft_word(type, false); i >= 0; i--) {
        Type *stored = type_variant(&checker->types, steps[i]);
        stored->may_alias = true;
        value = convert_exactly(checker, value, type_pointer(&checker->types, stored));
        value = check_expr(checker, ast_unary(ast, location, EXPR_DEREFERENCE, value));
    }
    /* The result is no lvalue. No temporary can have a variable size, but that is a copy already.
     */
    return type->is_variable
               ? make_comma(checker, make_integer(checker, location, offset, 0), value)
               : make_saved(checker, value);
}
