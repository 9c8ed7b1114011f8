/* When optimizing, cheaper ways to make library calls that have a string literal.
 *
 *     printf("done\n");          puts("done");
 *     fputs("abc", file);        fwrite("abc", 1, 3, file);
 *     strcmp(p, "-")             p[0] - '-' ?: p[1]
 */
#include "lower/builtin/builtin.h"
#include "lower/gnu/gnu.h"
#include "lower/symbols.h"

enum { MOST_BYTES_COMPARED = 3 };

static IrValue argument(Lowering *lower, const AstExpr *call, uint32_t index) {
    return lower_value(lower, call->arguments.items[index]).first;
}

/* The text of an argument that is a narrow string literal, or NULL. */
static const char *literal(const AstExpr *call, uint32_t index) {
    const AstExpr *expr = call->arguments.items[index];
    while (expr->kind != EXPR_ADDRESS && expr->type->kind == TYPE_POINTER &&
           (expr->kind == EXPR_CONVERT || expr->kind == EXPR_CAST))
        expr = expr->left;
    bool is_literal = expr->kind == EXPR_ADDRESS && expr->left->kind == EXPR_STRING &&
                      expr->left->type->base->size == 1;
    return is_literal ? expr->left->string->bytes : NULL;
}

/* ---- Comparisons ---- */

/* Each byte is read only if those before it were equal, and so were no terminator. */
bool lower_short_comparison(Lowering *lower, const AstExpr *call, const char *name, Value *result) {
    uint32_t known = literal(call, 1) ? 1 : 0;
    const char *text = literal(call, known);
    const AstExpr *limit = strcmp(name, "strncmp") == 0 ? call->arguments.items[2] : NULL;
    if (!text || !lower_is_optimizing(lower) || (limit && limit->kind != EXPR_INTEGER))
        return false;
    uint64_t count = MIN(strlen(text) + 1, limit ? limit->bits[0] : UINT64_MAX);
    if (!count || count > MOST_BYTES_COMPARED)
        return false;
    IrBuilder *ir = &lower->ir;
    IrValue other = argument(lower, call, !known);
    IrBlock *end = lower_new_block(lower);
    *result = lower_new_variables(lower, call->type, NULL);
    for (uint32_t i = 0; i < count; i++) {
        IrValue sides[2];
        sides[known] = lower_constant(lower, IR_I32, (uint8_t)text[i]);
        sides[!known] = ir_load(ir, (IrAccess){other, IR_U8, .offset = i});
        ir_set(ir, result->first, ir_binary(ir, IR_SUB, sides[0], sides[1]));
        if (i + 1 < count) {
            IrBlock *next = lower_new_block(lower);
            ir_branch(ir, result->first, end, next, 0);
            lower_join(lower, next);
        }
    }
    ir_start_block(ir, end);
    return true;
}

/* ---- Output ---- */

typedef enum Destination { TO_STDOUT, TO_FILE, TO_STRING } Destination;

/* What a call writes: `text`, or else its last argument as one character or string. */
typedef struct Output {
    Destination destination;
    const char *text;
    bool is_character, adds_newline;
} Output;

static bool read_format(const AstExpr *call, uint32_t index, Output *output) {
    const char *format = literal(call, index);
    if (!format || call->arguments.count == index + 1) {
        output->text = format;
        return format && !strchr(format, '%');
    }
    TypeKind last = VECTOR_LAST(call->arguments)->type->kind;
    output->is_character = strcmp(format, "%c") == 0;
    output->adds_newline = strcmp(format, "%s\n") == 0;
    if (call->arguments.count != index + 2)
        return false;
    return output->is_character
               ? last == TYPE_INT
               : last == TYPE_POINTER && (output->adds_newline || strcmp(format, "%s") == 0);
}

/* The function that does just this, or NULL. */
static const char *simpler_function(const Output *output) {
    size_t length = output->text ? strlen(output->text) : 0;
    bool is_character = output->is_character || length == 1;
    bool is_line = output->adds_newline || (length && output->text[length - 1] == '\n');
    switch (output->destination) {
    case TO_STDOUT: return is_character ? "putchar" : is_line ? "puts" : NULL;
    case TO_FILE:
        if (is_character || length)
            return is_character ? "fputc" : "fwrite";
        return output->text || is_line ? NULL : "fputs";
    case TO_STRING: return output->text || (!is_character && !is_line) ? "strcpy" : NULL;
    }
    return NULL;
}

/* The program must have declared it, or it could yet take the name for a function of its own. */
static bool may_call(const Lowering *lower, const char *name) {
    const Symbol *symbol = scope_file_symbol(name_intern_string(lower->names, name));
    return symbol && symbol->kind == SYMBOL_FUNCTION && symbol->linkage == LINKAGE_EXTERNAL &&
           (!symbol->is_defined || symbol->is_inline_only) &&
           language_has_builtin(lower->options.language, name);
}

static IrValue text_argument(Lowering *lower, const Output *output) {
    size_t length = strlen(output->text);
    if (length == 1 && output->destination != TO_STRING)
        return lower_constant(lower, IR_I32, (uint8_t)output->text[0]);
    length -= output->destination == TO_STDOUT; /* puts adds the newline */
    return lower_read_only(lower, arena_string(&lower->scratch, output->text, length), length + 1,
                           1);
}

static void call_simpler(Lowering *lower, const char *name, const Output *output, IrValue place,
                         IrValue data) {
    Value arguments[4] = {lower_scalar(data), lower_scalar(place)};
    uint32_t count = place ? 2 : 1;
    bool is_block = strcmp(name, "fwrite") == 0;
    if (output->destination == TO_STRING)
        SWAP(arguments[0], arguments[1]);
    if (is_block) {
        arguments[1] = lower_scalar(lower_constant(lower, IR_I64, 1));
        arguments[2] = lower_scalar(lower_constant(lower, IR_I64, (int64_t)strlen(output->text)));
        arguments[3] = lower_scalar(place);
        count = 4;
    }
    const Type *type = lower_basic_type(
        lower, is_block || output->destination == TO_STRING ? TYPE_LONG : TYPE_INT);
    lower_call_helper(lower, type, type, arguments, count, "%s", name);
}

bool lower_simple_output(Lowering *lower, const AstExpr *call, const char *name, Value *result) {
    bool is_fputs = strcmp(name, "fputs") == 0;
    Output output = {.destination = name[0] == 'p'   ? TO_STDOUT
                                    : name[0] == 'f' ? TO_FILE
                                                     : TO_STRING,
                     .text = is_fputs ? literal(call, 0) : NULL};
    if (!lower_is_optimizing(lower) || lower_catch_flag(lower) ||
        !(is_fputs ? output.text != NULL
                   : read_format(call, output.destination != TO_STDOUT, &output)))
        return false;
    const char *simpler = simpler_function(&output);
    if (!simpler || !may_call(lower, simpler))
        return false;
    IrValue place = output.destination == TO_STDOUT ? IR_NONE : argument(lower, call, is_fputs);
    IrValue data = output.text ? text_argument(lower, &output)
                               : argument(lower, call, call->arguments.count - 1);
    call_simpler(lower, simpler, &output, place, data);
    *result = lower_zero(lower, call->type);
    return true;
}
