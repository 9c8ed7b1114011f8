/* GNU C's global register variables: `register struct frame *current asm("NAME");` at file scope.
 *
 * Such a variable has no memory. Its register is fixed: nothing else in the unit may use that.
 */
#include "check/gnu/gnu.h"

bool global_register_is_named(const AstDeclaration *declaration) {
    for (const AstDeclarator *item = ast_first_declarator(declaration); item; item = item->next)
        if (!item->asm_label)
            return false;
    return ast_first_declarator(declaration) != NULL;
}

/* Why the register cannot hold the variable, or NULL. */
static const char *obstacle_to_fixing(const AsmRules *rules, const AstDeclarator *declarator) {
    const Symbol *symbol = declarator->symbol;
    const Type *type = symbol->type;
    int number = check_register_of(rules, symbol);
    if (!symbol->is_register)
        return "it has been declared without one";
    if (declarator->value)
        return "it has an initializer";
    if (!(type_is_integer(type) || type->kind == TYPE_POINTER) || type->size > sizeof(uint64_t) ||
        (type->qualifiers & (TYPE_ATOMIC | TYPE_ADDRESS_SPACE)))
        return "its type is no plain integer or pointer that fits one";
    if (number >= 0 && number != rules->frame.stack_pointer &&
        !target_can_fix_register(rules, number))
        return "lrcc allows only the stack pointer, and those that calls preserve but for the "
               "frame pointer";
    return NULL;
}

void check_global_register(Checker *checker, const AstDeclaration *declaration,
                           const AstDeclarator *declarator) {
    const AsmRules *rules = checker->language->target->assembly;
    const Symbol *symbol = declarator->symbol;
    check_extension(checker, declaration->location, NO_EDITION, "a global register variable");
    const char *obstacle = obstacle_to_fixing(rules, declarator);
    int number = check_register_of(rules, symbol);
    if (obstacle && symbol->type->kind != TYPE_ERROR)
        REPORT(checker, declarator->location, BAD_GLOBAL_REGISTER, symbol->name->text, obstacle);
    else if (target_can_fix_register(rules, number))
        checker->fixed_registers |= ASM_REGISTER_BIT(number);
}
