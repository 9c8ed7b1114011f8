/* -Wsequence-point: an object that is changed, and also read or changed again, with nothing to put
 * the two in order (C17 6.5p2).
 *
 *     list[i] = i++;
 *
 * The walk calls this for each store that is inside a larger expression, which few are. It searches
 * that expression for an operator with the store on one side and the same object on the other.
 */
#include "check/warn/warn.h"

/* What an operand holds. */
enum {
    HAS_STORE = 1,
    IS_PENDING = 2, /* the store may still be under way when the operand has its value */
    HAS_ACCESS = 4,
    HAS_CONFLICT = 8
};

typedef struct Search {
    const AstExpr *store;
    int fuel; /* keeps an expression with many stores from taking quadratic time */
} Search;

static unsigned search_value(Search *search, const AstExpr *expr);

static unsigned unsequenced(unsigned a, unsigned b) {
    bool conflicts = ((a & HAS_STORE) && (b & HAS_ACCESS)) || ((b & HAS_STORE) && (a & HAS_ACCESS));
    return a | b | (conflicts ? HAS_CONFLICT : 0);
}

static unsigned completed(unsigned found) {
    return found & ~IS_PENDING;
}

/* What an lvalue's address depends on. */
static unsigned search_address(Search *search, const AstExpr *lvalue) {
    while (lvalue->kind == EXPR_MEMBER || lvalue->kind == EXPR_REAL ||
           lvalue->kind == EXPR_IMAGINARY)
        lvalue = lvalue->left;
    if (lvalue->kind == EXPR_INDEX)
        return unsequenced(search_value(search, lvalue->left), search_value(search, lvalue->right));
    if (lvalue->kind == EXPR_ARROW || lvalue->kind == EXPR_DEREFERENCE)
        return search_value(search, lvalue->left);
    return lvalue->kind == EXPR_NAME ? 0 : search_value(search, lvalue);
}

static unsigned search_lvalue(Search *search, const AstExpr *lvalue) {
    bool is_same =
        lvalue->kind == search->store->left->kind && warn_is_same(lvalue, search->store->left);
    return search_address(search, lvalue) | (is_same ? HAS_ACCESS : 0);
}

/* A plain assignment stores after its operands have their values, but not after their effects. */
static unsigned search_assignment(Search *search, const AstExpr *expr) {
    if (expr == search->store)
        return HAS_STORE | IS_PENDING;
    unsigned right = search_value(search, expr->right);
    if (expr->kind != EXPR_ASSIGN)
        return unsequenced(search_lvalue(search, expr->left), right);
    unsigned found = unsequenced(search_address(search, expr->left), right);
    if (!warn_is_same(expr->left, search->store->left))
        return found;
    return found | HAS_ACCESS | (found & IS_PENDING ? HAS_CONFLICT : 0);
}

static unsigned search_value(Search *search, const AstExpr *expr) {
    if (--search->fuel < 0)
        return 0;
    unsigned found = 0;
    switch ((AstExprKind)expr->kind) {
    case EXPR_NAME:
    case EXPR_DEREFERENCE:
    case EXPR_INDEX:
    case EXPR_MEMBER:
    case EXPR_ARROW:
    case EXPR_REAL:
    case EXPR_IMAGINARY: return search_lvalue(search, expr);
    case EXPR_ADDRESS: return search_address(search, expr->left);
    case EXPR_CONVERT:
    case EXPRS_UNARY: return search_value(search, expr->left);
    case EXPRS_ARITHMETIC:
    case EXPRS_COMPARISON:
    case EXPRS_POINTER:
        return unsequenced(search_value(search, expr->left), search_value(search, expr->right));
    case EXPRS_LOGICAL:
    case EXPR_COMMA:
        return completed(search_value(search, expr->left)) | search_value(search, expr->right);
    case EXPR_CONDITIONAL:
        return completed(search_value(search, expr->test)) | search_value(search, expr->left) |
               search_value(search, expr->right);
    case EXPRS_ASSIGNMENT: return search_assignment(search, expr);
    case EXPR_CALL: found = search_value(search, expr->callee); /* fall through */
    case EXPR_BUILTIN:
        for (uint32_t i = 0; i < expr->arguments.count && search->fuel > 0; i++)
            found = unsequenced(found, search_value(search, expr->arguments.items[i]));
        return completed(found);
    case EXPR_COMPOUND_LITERAL:
    case EXPR_STATEMENT:
    case EXPR_INTEGER:
    case EXPR_FLOAT:
    case EXPR_STRING:
    case EXPR_LABEL_ADDRESS:
    case EXPRS_ONLY_UNCHECKED: break;
    }
    return 0;
}

bool warn_of_unsequenced(Checker *checker, const AstExpr *whole, const AstExpr *store) {
    enum { FUEL = 200 };
    if (store->is_implicit || !(search_value(&(Search){store, FUEL}, whole) & HAS_CONFLICT))
        return false;
    hint_underline(checker, whole);
    REPORT(checker, store->location, UNSEQUENCED, warn_text_of(checker, store->left));
    return true;
}
