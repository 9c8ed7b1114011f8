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
    switch (kind) {
    case EXPR_DEREFERENCE: return "*";
    case EXPR_INDEX: return "[]";
    case EXPR_MEMBER: return ".";
    case EXPR_ARROW: return "->";
    case EXPR_REAL: return "__real__";
    case EXPR_IMAGINARY: return "__imag__";
    case EXPR_ADDRESS: return "&";
    case EXPR_LABEL_ADDRESS: return "&&";
    case EXPR_NEGATE: return "-";
    case EXPR_COMPLEMENT: return "~";
    case EXPR_NOT: return "!";
    case EXPR_MULTIPLY: return "*";
    case EXPR_DIVIDE: return "/";
    case EXPR_REMAINDER: return "%";
    case EXPR_ADD: return "+";
    case EXPR_SUBTRACT: return "-";
    case EXPR_BIT_AND: return "&";
    case EXPR_BIT_XOR: return "^";
    case EXPR_BIT_OR: return "|";
    case EXPR_SHIFT_LEFT: return "<<";
    case EXPR_SHIFT_RIGHT: return ">>";
    case EXPR_LESS: return "<";
    case EXPR_GREATER: return ">";
    case EXPR_LESS_EQUAL: return "<=";
    case EXPR_GREATER_EQUAL: return ">=";
    case EXPR_EQUAL: return "==";
    case EXPR_NOT_EQUAL: return "!=";
    case EXPR_AND: return "&&";
    case EXPR_OR: return "||";
    case EXPR_POINTER_ADD: return "+";
    case EXPR_POINTER_SUBTRACT: return "-";
    case EXPR_POINTER_DIFFERENCE: return "-";
    case EXPR_COMMA: return ",";
    case EXPR_ASSIGN: return "=";
    case EXPR_CONDITIONAL: return "?:";
    case EXPR_PLUS: return "+";
    case EXPR_SIZEOF: return "sizeof";
    case EXPR_ALIGNOF: return "_Alignof";
    case EXPR_ERROR:
    case EXPR_INTEGER:
    case EXPR_FLOAT:
    case EXPR_NAME:
    case EXPR_STRING:
    case EXPR_COMPOUND_LITERAL:
    case EXPR_CONVERT:
    case EXPR_COMPOUND_ASSIGN:
    case EXPR_POSTFIX:
    case EXPR_CALL:
    case EXPR_BUILTIN:
    case EXPR_STATEMENT:
    case EXPR_NUMBER:
    case EXPR_CHARACTER:
    case EXPR_TRUE:
    case EXPR_FALSE:
    case EXPR_NULLPTR:
    case EXPR_FUNCTION_NAME:
    case EXPR_CAST:
    case EXPR_GENERIC:
    case EXPR_CONVERT_VECTOR:
    case EXPR_VA_ARG:
    case EXPR_OFFSETOF:
    case EXPR_TYPES_COMPATIBLE:
    case EXPR_HAS_ATTRIBUTE:
    case EXPR_BRACES:
    case EXPR_DESIGNATED:
    case EXPR_KIND_COUNT: break;
    }
    return NULL;
}

const char *ast_keyword_text(AstKeyword keyword) {
    static const char *const texts[] = {
        "const",     "volatile",  "restrict",  "_Atomic",  "__seg_fs", "__seg_gs",
        "typedef",   "extern",    "static",    "auto",     "register", "_Thread_local",
        "constexpr", "inline",    "_Noreturn", "void",     "_Bool",    "char",
        "short",     "int",       "long",      "long",     "__int128", "float",
        "double",    "_FloatN",   "signed",    "unsigned", "_Complex", "__auto_type",
        "_BitInt",   "_Decimal64"};
    return texts[__builtin_ctz(keyword)];
}

const char *ast_specifier_text(const AstDeclaration *declaration, AstKeyword keyword) {
    return keyword == KEYWORD_FLOAT_N ? declaration->float_n->text : ast_keyword_text(keyword);
}
