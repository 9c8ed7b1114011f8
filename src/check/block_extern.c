/* The type of an object or function with linkage that a block declares.
 *
 * All its declarations must be compatible, wherever they are (C17 6.2.7p2). But the type that a
 * name has is made only of those that are visible (p4), so what a block adds ends with the block:
 *
 *     int f();  void g(void) { int f(long); f(1); }  void h(void) { f(1); }
 *
 * passes a long and then an int. The symbol holds the visible type, and a table holds the whole.
 */
#include "check/checker.h"

Type *block_extern_whole_type(const Checker *checker, const Symbol *symbol) {
    Type *whole = map_get(&checker->whole_types, (uintptr_t)symbol);
    return whole ? whole : symbol->type;
}

static void set_visible_type(Symbol *symbol, Type *type) {
    /* A call without the prototype may pass anything. */
    if (symbol->type && symbol->type->has_prototype && !type->has_prototype)
        symbol->is_library = false;
    symbol->type = type;
}

void block_extern_declare(Checker *checker, const AstDeclarator *declarator, Type *type) {
    Symbol *symbol = declarator->symbol;
    Type *outer = symbol->type, *whole = block_extern_whole_type(checker, symbol);
    /* An initializer or a K&R body may have added to the visible type since. */
    if (outer && type_compatible(outer, whole))
        whole = type_composite(&checker->types, outer, whole);
    whole = declaration_merge_types(checker, symbol, whole, type, declarator->location);
    map_put(&checker->types.arena, &checker->whole_types, (uintptr_t)symbol, whole);
    symbol->is_declared_in_block = true;

    if (checker->function && outer && !symbol->is_implicit)
        VECTOR_PUSH(&checker->types.arena, checker->outer_types, (OuterType){symbol, outer});
    if (symbol->is_implicit || type->kind == TYPE_ERROR)
        type = whole;
    else if (outer && declarator->sees_earlier && type_compatible(outer, type))
        type = type_composite(&checker->types, outer, type);
    set_visible_type(symbol, type);
}

void block_extern_leave(Checker *checker, uint32_t count) {
    while (checker->outer_types.count > count) {
        OuterType outer = VECTOR_POP(checker->outer_types);
        set_visible_type(outer.symbol, outer.type);
    }
}
