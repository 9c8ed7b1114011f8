/* GNU C's asm statements.
 *
 * The instructions are the assembler's business. The compiler's is to put each operand where its
 * constraint allows (asm_constraint.c) and to find the operands in the template (asm_template.c).
 * The machine's own part in that is its AsmRules, in src/target.
 *
 * All that can go wrong is found here, but for what only optimization and the frame can tell.
 */
#include "check/gnu/asm.h"
#include "check/constant/constant.h"
#include "check/gnu/gnu.h"

bool asm_is_bracketed(const char *text, const Name *name) {
    return name && strncmp(text + 1, name->text, name->length) == 0 &&
           text[1 + name->length] == ']';
}

uint32_t asm_read_reference(const AsmOperands *operands, const char **text) {
    const char *start = *text;
    if (*start != '[') {
        char *end;
        unsigned long number = strtoul(start, &end, 10);
        *text = end;
        return (uint32_t)MIN(number, UINT32_MAX);
    }
    *text += strcspn(start, "]");
    *text += **text == ']';
    for (uint32_t i = 0; i < operands->count; i++)
        if (asm_is_bracketed(start, operands->items[i]->name))
            return i;
    return UINT32_MAX;
}

bool asm_is_same_operand(const AstExpr *a, const AstExpr *b) {
    if (a->kind != b->kind || a->type->unqualified != b->type->unqualified)
        return false;
    if (a->kind == EXPR_NAME)
        return a->symbol == b->symbol;
    if (a->kind == EXPR_INTEGER)
        return integer_value(a) == integer_value(b);
    if (a->kind == EXPR_MEMBER || a->kind == EXPR_ARROW)
        return a->member == b->member && asm_is_same_operand(a->left, b->left);
    if (a->kind == EXPR_DEREFERENCE || a->kind == EXPR_ADDRESS || a->kind == EXPR_CONVERT ||
        expr_is_unary(a->kind))
        return asm_is_same_operand(a->left, b->left);
    bool is_binary = a->kind == EXPR_INDEX || expr_is_binary(a->kind);
    return is_binary && asm_is_same_operand(a->left, b->left) &&
           asm_is_same_operand(a->right, b->right);
}

static void check_clobbers(Checker *checker, AstAsm *assembly) {
    const AsmRules *rules = checker->language->target->assembly;
    VECTOR_EACH (clobber, assembly->clobbers) {
        const Name *name = check_string_text(checker, *clobber, "a clobber");
        if (!name || target_is_harmless_clobber(rules, name->text))
            continue;
        int number = rules->register_named(name->text);
        if (number < 0)
            REPORT(checker, (*clobber)->location, UNKNOWN_REGISTER, name->text);
        else
            assembly->clobbered |= ASM_REGISTER_BIT(number);
    }
}

static bool check_operands(Checker *checker, AstAsmOperand *list, AsmOperands *operands) {
    bool is_valid = true;
    for (AstAsmOperand *operand = list; operand; operand = operand->next) {
        is_valid &= check_string_text(checker, operand->constraint, "a constraint") != NULL;
        operand->value = check_expr(checker, operand->value);
        is_valid &= !is_error(operand->value);
        if (operands->count == MOST_ASM_OPERANDS) {
            REPORT(checker, operand->value->location, BAD_ASM, "it has more than 30 operands");
            return false;
        }
        operands->items[operands->count++] = operand;
    }
    return is_valid;
}

/* Each label gets a goto of its own, which leaves scopes as any other does. */
static void check_labels(Checker *checker, AstAsm *assembly) {
    AstStmt **next = &assembly->jumps;
    VECTOR_EACH (label, assembly->labels) {
        AstStmt *jump = *next = ARENA_NEW(&checker->ast->arena, AstStmt);
        *jump = (AstStmt){.kind = STMT_GOTO,
                          .location = (*label)->location,
                          .name = (*label)->name,
                          .label = (*label)->label};
        next = &jump->next;
        if (!is_error(check_expr(checker, *label)))
            check_statement(checker, jump);
    }
}

void check_asm(Checker *checker, AstStmt *statement) {
    AstAsm *assembly = statement->assembly;
    if (!checker->function && assembly->is_extended) {
        REPORT(checker, statement->location, OUTSIDE_FUNCTION, "asm with operands");
        return;
    }
    AsmOperands operands = {.rules = checker->language->target->assembly,
                            .features = check_features(checker)};
    bool is_valid = check_string_text(checker, assembly->template, "an asm template") != NULL;
    is_valid &= check_operands(checker, assembly->outputs, &operands);
    operands.output_count = operands.count;
    is_valid &= check_operands(checker, assembly->inputs, &operands);
    check_clobbers(checker, assembly);
    check_labels(checker, assembly);
    if (is_valid && asm_place_operands(checker, assembly, &operands))
        asm_rewrite_template(checker, assembly, &operands);
}

void check_register_variable(Checker *checker, const Symbol *symbol, Location location) {
    const Name *name = symbol->attributes->asm_label;
    if (symbol->is_register && name &&
        check_register_of(checker->language->target->assembly, symbol) < 0)
        REPORT(checker, location, UNKNOWN_REGISTER, name->text);
}

int check_register_of(const AsmRules *rules, const Symbol *symbol) {
    const Name *name = symbol->attributes->asm_label;
    return symbol->is_register && name ? rules->register_named(name->text) : -1;
}
