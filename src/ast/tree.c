/* The tree's memory, and the spellings of its operators and keywords. */
#include "ast/ast.h"

void ast_release(Ast *ast) {
    if (ast->arena.chunks)
        arena_reset(&ast->arena);
    else
        ast->arena.next = ast->start;
}

/* The chunks change owner, but the arena goes on with the free space in the last of them. */
void ast_keep(Ast *ast) {
    if (ast->arena.chunks)
        VECTOR_PUSH(NULL, ast->kept, ast->arena);
    ast->arena.chunks = NULL;
    ast->start = ast->arena.next;
}

void ast_free(Ast *ast) {
    VECTOR_EACH (arena, ast->kept)
        arena_free(arena);
    free(ast->kept.items);
    arena_free(&ast->arena);
    *ast = (Ast){0};
}

const char *ast_operator_text(AstExprKind kind) {
    static const char *const texts[EXPR_KIND_COUNT] = {[EXPR_DEREFERENCE] = "*",
                                                       [EXPR_INDEX] = "[]",
                                                       [EXPR_MEMBER] = ".",
                                                       [EXPR_ARROW] = "->",
                                                       [EXPR_REAL] = "__real__",
                                                       [EXPR_IMAGINARY] = "__imag__",
                                                       [EXPR_ADDRESS] = "&",
                                                       [EXPR_LABEL_ADDRESS] = "&&",
                                                       [EXPR_NEGATE] = "-",
                                                       [EXPR_COMPLEMENT] = "~",
                                                       [EXPR_NOT] = "!",
                                                       [EXPR_MULTIPLY] = "*",
                                                       [EXPR_DIVIDE] = "/",
                                                       [EXPR_REMAINDER] = "%",
                                                       [EXPR_ADD] = "+",
                                                       [EXPR_SUBTRACT] = "-",
                                                       [EXPR_BIT_AND] = "&",
                                                       [EXPR_BIT_XOR] = "^",
                                                       [EXPR_BIT_OR] = "|",
                                                       [EXPR_SHIFT_LEFT] = "<<",
                                                       [EXPR_SHIFT_RIGHT] = ">>",
                                                       [EXPR_LESS] = "<",
                                                       [EXPR_GREATER] = ">",
                                                       [EXPR_LESS_EQUAL] = "<=",
                                                       [EXPR_GREATER_EQUAL] = ">=",
                                                       [EXPR_EQUAL] = "==",
                                                       [EXPR_NOT_EQUAL] = "!=",
                                                       [EXPR_AND] = "&&",
                                                       [EXPR_OR] = "||",
                                                       [EXPR_POINTER_ADD] = "+",
                                                       [EXPR_POINTER_SUBTRACT] = "-",
                                                       [EXPR_POINTER_DIFFERENCE] = "-",
                                                       [EXPR_COMMA] = ",",
                                                       [EXPR_ASSIGN] = "=",
                                                       [EXPR_CONDITIONAL] = "?:",
                                                       [EXPR_PLUS] = "+",
                                                       [EXPR_SIZEOF] = "sizeof",
                                                       [EXPR_ALIGNOF] = "_Alignof"};
    return texts[kind];
}

const char *ast_keyword_text(AstKeyword keyword) {
    static const char *const texts[] = {
        "const",     "volatile", "restrict", "_Atomic",       "typedef",   "extern",
        "static",    "auto",     "register", "_Thread_local", "constexpr", "inline",
        "_Noreturn", "void",     "_Bool",    "char",          "short",     "int",
        "long",      "long",     "__int128", "float",         "double",    "__float128",
        "signed",    "unsigned", "_Complex", "__auto_type",   "_BitInt",   "_Decimal64"};
    return texts[__builtin_ctz(keyword)];
}
