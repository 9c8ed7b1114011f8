/* Finds the operands in an asm's template, and rewrites it in the plain form that ast.h describes.
 */
#include "check/gnu/asm.h"

typedef struct Rewriter {
    const AstAsm *assembly;
    const AsmOperands *operands;
    const char *at;
    Buffer *out;
} Rewriter;

/* The GCC manual, "x86 Operand Modifiers". */
static bool suits_modifier(const AstAsmOperand *operand, char modifier) {
    bool is_register = operand->kind == ASM_REGISTER || operand->kind == ASM_REGISTER_PAIR;
    bool is_memory = operand->kind == ASM_MEMORY || operand->kind == ASM_TEMPORARY;
    bool is_general = is_register && operand->place < ASM_XMM0;
    uint64_t size = operand->value->type->size;
    if (operand->kind == ASM_FLAG)
        return false;
    switch (modifier) {
    case 'h': return !is_register || operand->place <= ASM_RBX;
    case 'c':
    case 'n': return operand->kind == ASM_CONSTANT;
    case 'a': return operand->kind == ASM_CONSTANT || is_general;
    case 'z': return size <= 8 && is_power_of_two(size) && !type_is_floating(operand->value->type);
    case 'H': return is_memory;
    case 'V': return is_general;
    case 'x':
    case 't':
    case 'g': return !is_register || (operand->place >= ASM_XMM0 && operand->place < ASM_ST0);
    default: return strchr("bwkqPpA", modifier);
    }
}

/* Labels are numbered after the operands, among which one with '+' counts twice. */
static const char *rewrite_label(Rewriter *rewriter, const char *reference, uint32_t number) {
    const AsmOperands *operands = rewriter->operands;
    uint32_t candidate = operands->count, index = 0;
    for (uint32_t i = 0; i < operands->output_count; i++)
        candidate += operands->items[i]->is_read;
    for (const AstStmt *jump = rewriter->assembly->jumps; jump; jump = jump->next, index++) {
        if (*reference == '[' ? asm_is_bracketed(reference, jump->name) : number == candidate++) {
            buffer_printf(rewriter->out, "%%[l%u]", index);
            return NULL;
        }
    }
    return "its template names a label that it does not list";
}

/* ---- Register variables in rsp and rbp ---- */

static int frame_register_of(const AsmOperands *operands, uint32_t number) {
    const AstAsmOperand *tied = operands->items[number]->tied;
    for (uint32_t i = 0; tied && i < operands->output_count; i++)
        number = operands->items[i] == tied ? i : number;
    return operands->frame_registers[number];
}

static void write_frame_register(Buffer *out, int number, char modifier, uint64_t size) {
    static const char widths[] = "bwkq";
    const char *width = modifier ? strchr(widths, modifier) : NULL;
    bool is_address = modifier == 'a' || modifier == 'A';
    size = width ? 1U << (width - widths) : is_address ? 8 : size;
    buffer_string(out, modifier == 'a' ? "(" : modifier == 'A' ? "*" : "");
    buffer_printf(out, "%s%s%cp%s", modifier == 'V' ? "" : "%%",
                  size == 8   ? "r"
                  : size == 4 ? "e"
                              : "",
                  number == ASM_RSP ? 's' : 'b', size == 1 ? "l" : "");
    buffer_string(out, modifier == 'a' ? ")" : "");
}

/* An operand in rbp changes places with what is there, before the instructions and after. */
static void write_frame_moves(const Rewriter *rewriter, bool is_after) {
    const AsmOperands *operands = rewriter->operands;
    for (uint32_t i = 0; i < operands->count; i++) {
        if (operands->frame_registers[i] == ASM_RBP)
            buffer_printf(rewriter->out, "%sxchgq %%%%rbp, %%[q%u];", is_after ? "\n\t" : "", i);
        else if (operands->frame_registers[i] && is_after && i < operands->output_count)
            buffer_printf(rewriter->out, "\n\tmovq %%%%rsp, %%[q%u]", i);
    }
}

/* Meanwhile the frame is out of reach, and a jump would miss the second exchange. */
static const char *check_frame_pointer(const Rewriter *rewriter) {
    const AsmOperands *operands = rewriter->operands;
    uint32_t uses = 0;
    bool needs_frame = rewriter->assembly->is_goto;
    for (uint32_t i = 0; i < operands->count; i++) {
        uint8_t kind = operands->items[i]->kind;
        uses += operands->frame_registers[i] == ASM_RBP;
        needs_frame |= kind == ASM_MEMORY || kind == ASM_TEMPORARY;
    }
    return uses > 1 || (uses && needs_frame)
               ? "an operand in rbp cannot go with another there, one in memory, or labels"
               : NULL;
}

/* ---- The template ---- */

/* After a '%'. Gives what is wrong, or NULL. */
static const char *rewrite_escape(Rewriter *rewriter) {
    char modifier = *rewriter->at;
    if (modifier && strchr("%={|}", modifier)) {
        buffer_printf(rewriter->out, strchr("%=", modifier) ? "%%%c" : "%c", modifier);
        rewriter->at++;
        return NULL;
    }
    if (!modifier || strchr("0123456789[", modifier))
        modifier = '\0';
    else
        rewriter->at++;
    const char *reference = rewriter->at;
    if (!strspn(reference, "0123456789["))
        return "a '%' in its template has no operand after it; write '%%' before a register";
    uint32_t number = asm_read_reference(rewriter->operands, &rewriter->at);
    if (modifier == 'l')
        return rewrite_label(rewriter, reference, number);
    if (number >= rewriter->operands->count)
        return "its template names an operand that it does not have";
    if (!suits_modifier(rewriter->operands->items[number], modifier))
        return "its template writes an operand in a way that does not suit its place";
    int frame_register = modifier == 'z' ? 0 : frame_register_of(rewriter->operands, number);
    if (frame_register && modifier == 'h')
        return "its template asks for a high byte that the register does not have";
    if (frame_register)
        write_frame_register(rewriter->out, frame_register, modifier,
                             rewriter->operands->items[number]->value->type->size);
    else
        buffer_printf(rewriter->out, "%%[%.1s%u]", &modifier, number);
    return NULL;
}

/* Of `{a|b}`, a is for AT&T's syntax and b for Intel's. */
static const char *rewrite_extended(Rewriter *rewriter) {
    bool in_braces = false;
    write_frame_moves(rewriter, false);
    for (char next; (next = *rewriter->at++);) {
        const char *fault = next == '%' ? rewrite_escape(rewriter) : NULL;
        if (fault)
            return fault;
        if (next == '{' || (next == '}' && in_braces)) {
            in_braces = next == '{';
        } else if (next == '|' && in_braces) {
            while (*rewriter->at && *rewriter->at != '}')
                rewriter->at += rewriter->at[0] == '%' && rewriter->at[1] ? 2 : 1;
        } else if (next != '%') {
            buffer_char(rewriter->out, next);
        }
    }
    write_frame_moves(rewriter, true);
    return in_braces ? "a '{' in its template is not closed" : check_frame_pointer(rewriter);
}

void asm_rewrite_template(Checker *checker, AstAsm *assembly, const AsmOperands *operands) {
    Buffer out = {0};
    Rewriter rewriter = {assembly, operands, assembly->template->string->bytes, &out};
    const char *fault = assembly->is_extended ? rewrite_extended(&rewriter) : NULL;
    if (fault)
        REPORT(checker, assembly->template->location, BAD_ASM, fault);
    for (const char *at = rewriter.at; !assembly->is_extended && *at; at++)
        buffer_append(&out, *at == '%' ? "%%" : at, *at == '%' && checker->function ? 2 : 1);
    const char *text = buffer_text(&out);
    assembly->text =
        text[strspn(text, " \t\n")] ? arena_string(&checker->ast->arena, text, out.length) : "";
    buffer_free(&out);
}
