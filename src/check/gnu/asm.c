/* GNU C's asm statements.
 *
 * The instructions are the assembler's business. The compiler's is to put each operand where its
 * constraint allows (asm_constraint.c) and to find the operands in the template (asm_template.c).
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
    if (a->kind == EXPR_DEREFERENCE || a->kind == EXPR_ADDRESS ||
        (a->kind >= EXPR_CONVERT && a->kind <= EXPR_NOT))
        return asm_is_same_operand(a->left, b->left);
    bool is_binary =
        a->kind == EXPR_INDEX || (a->kind >= EXPR_MULTIPLY && a->kind <= EXPR_POINTER_DIFFERENCE);
    return is_binary && asm_is_same_operand(a->left, b->left) &&
           asm_is_same_operand(a->right, b->right);
}

/* The number after `prefix`, if it is from `low` to `high` and what follows is among `suffixes`. */
static int numbered_register(const char *name, const char *prefix, long low, long high,
                             const char *suffixes) {
    size_t length = strlen(prefix);
    if (strncmp(name, prefix, length) != 0 || !strspn(name + length, "0123456789"))
        return -1;
    char *end;
    long number = strtol(name + length, &end, 10);
    bool ends_well = !end[0] || (!end[1] && strchr(suffixes, end[0]));
    return number >= low && number <= high && ends_well ? (int)number : -1;
}

/* A register may also be named by gcc's own number for it. Only the first eight have kept theirs.
 */
static int register_by_number(const char *name) {
    static const int registers[] = {ASM_RAX, ASM_RDX, ASM_RCX, ASM_RBX,
                                    ASM_RSI, ASM_RDI, ASM_RBP, ASM_RSP};
    int number = numbered_register(name, "", 0, COUNT_OF(registers) - 1, "");
    return number < 0 ? -1 : registers[number];
}

int asm_register_named(const char *name) {
    static const char *const oldest[] = {
        " rax eax ax al ah ", " rcx ecx cx cl ch ", " rdx edx dx dl dh ", " rbx ebx bx bl bh ",
        " rsp esp sp spl ",   " rbp ebp bp bpl ",   " rsi esi si sil ",   " rdi edi di dil "};
    name += *name == '%';
    if (register_by_number(name) >= 0)
        return register_by_number(name);
    size_t length = strlen(name);
    for (int number = 0; number < (int)COUNT_OF(oldest) && length; number++)
        for (const char *at = oldest[number]; (at = strstr(at, name)); at++)
            if (at > oldest[number] && at[-1] == ' ' && at[length] == ' ' && !strchr(name, ' '))
                return number;
    int number = strcmp(name, "st") == 0 ? 0 : numbered_register(name, "st(", 0, 7, ")");
    if (number >= 0)
        return ASM_ST0 + number;
    number = *name && strchr("xyz", *name) ? numbered_register(name + 1, "mm", 0, 15, "") : -1;
    return number >= 0 ? ASM_XMM0 + number : numbered_register(name, "r", 8, 15, "dwb");
}

/* lrcc keeps nothing in these across an asm. */
static bool is_harmless_clobber(const char *name) {
    static const char *const names[] = {"memory", "cc", "flags", "fpsr", "dirflag", "redzone"};
    name += *name == '%';
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return numbered_register(name, "mm", 0, 7, "") >= 0 || asm_register_named(name) == ASM_RSP;
}

static void check_clobbers(Checker *checker, AstAsm *assembly) {
    VECTOR_EACH (clobber, assembly->clobbers) {
        const Name *name = check_string_text(checker, *clobber, "a clobber");
        if (!name || is_harmless_clobber(name->text))
            continue;
        int number = asm_register_named(name->text);
        if (number < 0)
            REPORT(checker, (*clobber)->location, UNKNOWN_REGISTER, name->text);
        else
            assembly->clobbered |= UINT64_C(1) << number;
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
    AsmOperands operands = {0};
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
    if (symbol->is_register && name && asm_register_named(name->text) < 0)
        REPORT(checker, location, UNKNOWN_REGISTER, name->text);
}

int check_register_of(const Symbol *symbol) {
    const Name *name = symbol->attributes->asm_label;
    return symbol->is_register && name ? asm_register_named(name->text) : -1;
}
