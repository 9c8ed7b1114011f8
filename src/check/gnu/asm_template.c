/* Finds the operands in an asm's template, and rewrites it in the plain form that ast.h describes.
 */
#include "check/gnu/asm.h"

typedef struct Rewriter {
    const AstAsm *assembly;
    const AsmOperands *operands;
    const char *at;
    Buffer *out;
    Arena *arena;
} Rewriter;

static bool suits_modifier(const AsmRules *rules, const AstAsmOperand *operand, char modifier) {
    bool is_register = operand->kind == ASM_REGISTER || operand->kind == ASM_REGISTER_PAIR;
    AsmOperandShape shape = {.register_number = is_register ? operand->place : -1,
                             .is_memory =
                                 operand->kind == ASM_MEMORY || operand->kind == ASM_TEMPORARY,
                             .is_constant = operand->kind == ASM_CONSTANT,
                             .is_floating = type_is_floating(operand->value->type),
                             .size = operand->value->type->size};
    return operand->kind != ASM_FLAG && rules->suits_modifier(shape, modifier);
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

/* ---- Register variables in the stack pointer and the frame pointer ---- */

static int frame_register_of(const AsmOperands *operands, uint32_t number) {
    const AstAsmOperand *tied = operands->items[number]->tied;
    for (uint32_t i = 0; tied && i < operands->output_count; i++)
        number = operands->items[i] == tied ? i : number;
    return operands->frame_registers[number];
}

/* An operand in the frame pointer changes places with what is there, before the instructions and
 * after. */
static void write_frame_moves(const Rewriter *rewriter, bool is_after) {
    const AsmOperands *operands = rewriter->operands;
    const AsmFrameRegisters *frame = &operands->rules->frame;
    for (uint32_t i = 0; i < operands->count; i++) {
        bool is_exchanged = operands->frame_registers[i] == frame->frame_pointer;
        if (is_exchanged ||
            (operands->frame_registers[i] && is_after && i < operands->output_count)) {
            buffer_string(rewriter->out, is_after ? "\n\t" : "");
            buffer_printf(rewriter->out,
                          is_exchanged ? frame->exchange_frame_pointer : frame->copy_stack_pointer,
                          i);
        }
    }
}

/* Meanwhile the frame is out of reach, and a jump would miss the second exchange. */
static const char *check_frame_pointer(const Rewriter *rewriter) {
    const AsmOperands *operands = rewriter->operands;
    const AsmFrameRegisters *frame = &operands->rules->frame;
    uint32_t uses = 0;
    bool needs_frame = rewriter->assembly->is_goto;
    for (uint32_t i = 0; i < operands->count; i++) {
        uint8_t kind = operands->items[i]->kind;
        uses += operands->frame_registers[i] == frame->frame_pointer;
        needs_frame |= kind == ASM_MEMORY || kind == ASM_TEMPORARY;
    }
    if (uses <= (needs_frame ? 0 : 1))
        return NULL;
    return arena_printf(rewriter->arena,
                        "an operand in %s cannot go with another there, one in memory, or labels",
                        frame->frame_pointer_name);
}

/* ---- The template ---- */

/* After a '%'. Gives what is wrong, or NULL. */
static const char *rewrite_escape(Rewriter *rewriter) {
    const AsmRules *rules = rewriter->operands->rules;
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
    if (!suits_modifier(rules, rewriter->operands->items[number], modifier))
        return "its template writes an operand in a way that does not suit its place";
    int frame_register = frame_register_of(rewriter->operands, number);
    if (frame_register && !(modifier && modifier == rules->size_modifier))
        return rules->frame.write(rewriter->out, frame_register, modifier,
                                  rewriter->operands->items[number]->value->type->size);
    const AstAsmOperand *operand = rewriter->operands->items[number];
    unsigned space = (operand->tied ?: operand)->value->type->qualifiers & TYPE_ADDRESS_SPACE;
    if (space && operand->kind == ASM_MEMORY && !(modifier && modifier == rules->size_modifier))
        buffer_string(rewriter->out, check_address_space_prefix(rules, space));
    buffer_printf(rewriter->out, "%%[%.1s%u]", &modifier, number);
    return NULL;
}

/* Of `{a|b}`, a is for the assembler's usual syntax, which is the one that lrcc writes. */
static const char *rewrite_extended(Rewriter *rewriter) {
    bool in_braces = false;
    write_frame_moves(rewriter, false);
    for (char next; (next = *rewriter->at++);) {
        const char *fault = next == '%' ? rewrite_escape(rewriter) : NULL;
        if (fault)
            return fault;
        if ((next == '{' && rewriter->operands->rules->has_dialects) ||
            (next == '}' && in_braces)) {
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
    Rewriter rewriter = {assembly, operands, assembly->template->string->bytes, &out,
                         &checker->ast->arena};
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
