/* GNU C's nested functions: which objects each one captures, and whether it needs a static chain.
 *
 * While one is checked, whatever it names from outside is only listed, in checker->outer_uses. That
 * way the operand of a sizeof can be taken off the list again.
 */
#include "check/gnu/gnu.h"
#include "check/warn/warn.h"

enum { JUMP_BUFFER_WORDS = 5 }; /* as for __builtin_setjmp */

static Nest *new_nest(Checker *checker, Nest *outer, Symbol *symbol) {
    Nest *nest = ARENA_NEW(&checker->ast->arena, Nest);
    nest->outer = outer;
    nest->symbol = symbol;
    nest->depth = outer ? outer->depth + 1 : 0;
    return nest;
}

void nested_declare(Checker *checker, Symbol *symbol) {
    AstFunction *function = checker->function;
    if (!function->nest) {
        function->nest = new_nest(checker, NULL, function->symbol);
        function->nest->function = function;
    }
    Nest *outer = function->nest;
    if (check_nest_of(outer, symbol))
        return;
    Nest *nest = new_nest(checker, outer, symbol);
    VECTOR_PUSH(&checker->ast->arena, outer->inner, nest);
    map_put(&checker->ast->arena, &outer->inner_by_symbol, (uintptr_t)symbol, nest);
}

/* The attribute that cannot go with this nested function, or NULL. */
static const char *unsuited_attribute(const Nest *nest) {
    const Attributes *own = nest->symbol->attributes, *outer = nest->outer->symbol->attributes;
    if (own->constructor_priority || own->destructor_priority)
        return own->constructor_priority ? "constructor" : "destructor";
    if (own->clones || outer->clones)
        return "target_clones";
    if ((own->flags | outer->flags) & ATTRIBUTE_NAKED)
        return "naked";
    return nest->symbol->type->is_microsoft ? "ms_abi" : NULL;
}

void nested_require_definitions(Checker *checker, const Nest *nest) {
    VECTOR_EACH (inner, nest->inner) {
        Symbol *symbol = (*inner)->symbol;
        const char *attribute = unsuited_attribute(*inner);
        if (!(*inner)->function)
            REPORT(checker, symbol->location, NESTED_FUNCTION_UNDEFINED, symbol->name->text);
        else if (attribute)
            REPORT(checker, symbol->location, UNSUPPORTED,
                   arena_printf(&checker->ast->arena, "'%s' with a nested function", attribute));
        else if (checker->wants_warnings && !symbol->is_used)
            VECTOR_PUSH(&checker->types.arena, checker->statics, symbol);
    }
}

/* ---- What a function uses ---- */

static void note(Checker *checker, Symbol *symbol) {
    if (symbol->depth < checker->function->depth)
        VECTOR_PUSH(&checker->types.arena, checker->outer_uses, symbol);
}

/* A variably modified type keeps its sizes in objects of the function that declared it. */
void nested_note_type(Checker *checker, const Type *type) {
    for (; type; type = type->base)
        if (type->is_variable)
            note(checker, type->size_variable);
}

void nested_note_symbol(Checker *checker, Symbol *symbol) {
    if (symbol->is_nested || symbol->storage == STORAGE_AUTOMATIC)
        note(checker, symbol);
    nested_note_type(checker, symbol->type);
}

/* The way from `user` to the frame at this depth leads through the chain of each one between. */
static void reach(Nest *user, uint32_t depth) {
    for (Nest *nest = user; nest->depth > depth; nest = nest->outer) {
        if (nest->needs_chain)
            continue;
        nest->needs_chain = true;
        VECTOR_EACH (caller, nest->users)
            reach(*caller, nest->depth - 1);
    }
}

static void capture(Checker *checker, Nest *user, Symbol *symbol) {
    Arena *arena = &checker->ast->arena;
    Nest *owner = check_nest_at(user, symbol->depth);
    uint32_t *index = map_get(&owner->indexes, (uintptr_t)symbol);
    if (!index) {
        index = arena_copy(arena, &owner->shared.count, sizeof *index);
        map_put(arena, &owner->indexes, (uintptr_t)symbol, index);
        VECTOR_PUSH(arena, owner->shared, symbol);
        symbol->is_captured = symbol->is_address_taken = true;
    }
    VECTOR_PUSH(arena, user->captures, (Capture){symbol, *index});
    reach(user, symbol->depth);
}

/* The callee may turn out to need a chain only later, if it is recursive or not yet defined. */
static void use_function(Checker *checker, Nest *user, const Symbol *symbol) {
    Nest *callee = check_nest_of(user, symbol);
    VECTOR_PUSH(&checker->ast->arena, callee->users, user);
    if (callee->needs_chain)
        reach(user, symbol->depth);
}

static void settle_uses(Checker *checker, Nest *user, uint32_t first) {
    Map seen = {0};
    for (uint32_t i = first; i < checker->outer_uses.count; i++) {
        Symbol *symbol = checker->outer_uses.items[i];
        if (map_get(&seen, (uintptr_t)symbol))
            continue;
        map_put(&checker->ast->arena, &seen, (uintptr_t)symbol, symbol);
        if (symbol->is_nested)
            use_function(checker, user, symbol);
        else
            capture(checker, user, symbol);
    }
    checker->outer_uses.count = first;
}

/* ---- Jumps out of a function ---- */

/* Control comes back to the label as it does to a setjmp, and so needs the same care. */
static void share_label(Checker *checker, Nest *owner, Label *label) {
    Type *words =
        type_array(&checker->types, basic(checker, TYPE_UNSIGNED_LONG), JUMP_BUFFER_WORDS);
    label->jump_buffer = make_temporary(checker, label->location, words);
    label->jump_buffer->depth = label->depth;
    VECTOR_PUSH(&checker->ast->arena, owner->shared_labels, label);
    owner->function->calls_setjmp = true;
}

/* For a goto that leaves `nest`. Gives one that stands for it in the function around, so that it
 * is checked as if it were written where this function is defined.
 */
static AstStmt *jump_outward(Checker *checker, Nest *nest, AstStmt *jump) {
    Label *label = jump->label;
    if (!label->jump_buffer)
        share_label(checker, check_nest_at(nest, label->depth), label);
    VECTOR_PUSH(&checker->types.arena, checker->outer_uses, label->jump_buffer);
    VECTOR_PUSH(&checker->ast->arena, nest->outer_labels, label);
    AstStmt *outward = arena_copy(&checker->ast->arena, jump, sizeof *jump);
    outward->exit.from = checker->guard;
    jump->exit = (AstExit){0}; /* as in gcc, it runs no cleanups */
    return outward;
}

/* ---- Definitions ---- */

/* Callers need the sizes in the result's type, so the function around works them out. */
static Type *check_result(Checker *checker, AstDeclaration *declaration, ParsedAttributes *parsed) {
    AstDeclarator *declarator = ast_first_declarator(declaration);
    AstExpr *outer_sizes = checker->sizes;
    checker->sizes = NULL;
    Type *base = check_specifiers(checker, declaration, KEYWORD_AUTO | KEYWORDS_FUNCTION, parsed);
    AstDeclarator rest = {.location = declarator->location,
                          .name = declarator->name,
                          .derivations.first = ast_own_parameters(declarator)->next};
    parsed->mode = NULL;
    Type *result = check_declarator(checker, &rest, base, IN_DECLARATION, parsed);
    parsed->vector_size = 0;
    declarator->sizes = checker->sizes;
    checker->sizes = outer_sizes;
    return result;
}

/* Exchanges the checker's state within one function for that within another. */
static void swap_function_state(Checker *a, Checker *b) {
    SWAP(a->sizes, b->sizes);
    SWAP(a->prototype_depth, b->prototype_depth);
    SWAP(a->unevaluated_depth, b->unevaluated_depth);
    SWAP(a->in_integer_constant, b->in_integer_constant);
    SWAP(a->in_nested_function, b->in_nested_function);
    SWAP(a->result, b->result);
    SWAP(a->function_name, b->function_name);
    SWAP(a->guard, b->guard);
    SWAP(a->targets, b->targets);
    SWAP(a->gotos, b->gotos);
    SWAP(a->label_count, b->label_count);
    SWAP(a->case_count, b->case_count);
}

void check_nested_function(Checker *checker, AstFunction *function) {
    AstDeclarator *declarator = ast_first_declarator(function->declaration);
    check_extension(checker, declarator->location, NO_EDITION, "nested functions");
    /* It has the instruction sets of the function around it, with which it exchanges vectors. */
    const CpuChoice *cpu = checker->function->symbol->attributes->cpu;
    ParsedAttributes parsed = {.has_any = cpu != NULL, .symbol.cpu = cpu};
    Type *result = check_result(checker, function->declaration, &parsed);
    nested_declare(checker, function->symbol);
    Nest *nest = function->nest = check_nest_of(checker->function->nest, function->symbol);
    nest->function = function;

    uint32_t first_use = checker->outer_uses.count;
    if (result->is_variable)
        VECTOR_PUSH(&checker->types.arena, checker->outer_uses, result->size_variable);
    Checker other = {.in_nested_function = true};
    AstDerivation *own = ast_own_parameters(declarator), *checked = own->next;
    own->next = NULL;
    swap_function_state(checker, &other);
    function_check_definition(checker, function, result, &parsed);
    swap_function_state(checker, &other);
    own->next = checked;

    VECTOR_EACH (jump, other.gotos) {
        AstStmt *outward = jump_outward(checker, nest, *jump);
        VECTOR_PUSH(NULL, checker->gotos, outward);
    }
    free(other.gotos.items);
    settle_uses(checker, nest, first_use);
}
