/* __builtin_cpu_supports and its kin.
 *
 * A unit that asks gets an array of its own, and a function that fills it on the first question. So
 * the answers need no library, constructor or relocation, and are right even in an ifunc's
 * resolver. Threads that race to fill it all store the same words.
 */
#include "lower/cpu/cpu.h"
#include "lower/symbols.h"

enum { WORD_SIZE = 4 };

static const CpuDetection *detection_of(const Lowering *lower) {
    return lower->unit->target->cpu->detection;
}

IrBuilder lower_start_helper(const Lowering *lower, IrSymbol *symbol, Location location) {
    symbol->is_function = symbol->is_defined = true;
    IrBuilder ir = {.function = ir_function_new(symbol, location)};
    ir.function->cpu = lower->unit->target->cpu;
    ir.function->instructions = lower->unit->target->instructions;
    ir_start_block(&ir, ir_block_new(ir.function));
    return ir;
}

void lower_emit_template(Lowering *lower, IrBuilder *ir, IrAsm assembly, const IrValue *values,
                         uint32_t count) {
    assembly.rules = lower->unit->target->assembly;
    lower->unit->needs_assembler = true;
    ir_emit(ir,
            ir_asm_new(ir->function, arena_copy(&lower->unit->arena, &assembly, sizeof assembly),
                       values, count));
}

/* The word after the target's own says that those have been filled. */
static IrAccess word_at(const Lowering *lower, IrBuilder *ir, uint32_t index) {
    return (IrAccess){.base = ir_symbol_address(ir->function, lower->cpu_words, 0),
                      .type = IR_I32,
                      .offset = (int64_t)index * WORD_SIZE};
}

static void define_detection(Lowering *lower) {
    const CpuDetection *detection = detection_of(lower);
    Arena *arena = &lower->unit->arena;
    IrSymbol *words = lower->cpu_words = ir_symbol_new(lower->unit, "cpu.words", IR_INTERNAL);
    words->is_defined = true;
    words->alignment = WORD_SIZE;
    words->data = ARENA_NEW(arena, IrData);
    words->data->size = (detection->word_count + UINT64_C(1)) * WORD_SIZE;

    lower->cpu_detector = ir_symbol_new(lower->unit, "cpu.detect", IR_INTERNAL);
    lower->cpu_detector->never_inline = lower->cpu_detector->is_cold = true;
    IrBuilder ir = lower_start_helper(lower, lower->cpu_detector, NO_LOCATION);
    IrAsmOperand operand = {IR_ASM_REGISTER, detection->array_register, 8, false};
    IrAsm assembly = {.text = detection->text,
                      .clobbered = detection->clobbered,
                      .operands = arena_copy(arena, &operand, sizeof operand)};
    IrValue array = ir_symbol_address(ir.function, words, 0);
    lower_emit_template(lower, &ir, assembly, &array, 1);
    ir_store(&ir, word_at(lower, &ir, detection->word_count), ir_constant(ir.function, IR_I32, 1));
    ir_end(&ir, IR_RETURN, IR_NONE);
    lower->output.function(lower->output.context, ir.function);
}

static void call_if(IrBuilder *ir, IrValue condition, IrSymbol *callee) {
    IrBlock *calling = ir_block_new(ir->function), *after = ir_block_new(ir->function);
    ir_branch(ir, condition, calling, after, IR_UNLIKELY);
    ir_start_block(ir, calling);
    IrInst call = ir_call_new(ir->function, IR_VOID, 0);
    call.call->operands[IR_CALLEE] = ir_symbol_address(ir->function, callee, 0);
    ir_emit(ir, call);
    ir_start_block(ir, after);
}

static void detect_once(Lowering *lower, IrBuilder *ir) {
    if (!lower->cpu_words)
        define_detection(lower);
    IrValue is_filled = ir_load(ir, word_at(lower, ir, detection_of(lower)->word_count));
    call_if(ir, ir_compare(ir, IR_EQ, is_filled, ir_constant(ir->function, IR_I32, 0)),
            lower->cpu_detector);
}

static IrValue run_test(Lowering *lower, IrBuilder *ir, CpuTest test) {
    IrValue word = ir_load(ir, word_at(lower, ir, test.word));
    IrValue bits = ir_immediate(ir, IR_AND, word, (int32_t)test.mask);
    if (test.least == test.most)
        return ir_compare(ir, IR_EQ, bits, ir_constant(ir->function, IR_I32, (int32_t)test.least));
    return ir_compare(ir, IR_ULE, ir_immediate(ir, IR_SUB, bits, test.least),
                      ir_constant(ir->function, IR_I32, test.most - test.least));
}

IrValue lower_cpu_query(Lowering *lower, IrBuilder *ir, const CpuQuery *query) {
    detect_once(lower, ir);
    IrValue passes = ir_constant(ir->function, IR_I32, query->count == query->required_count);
    for (uint32_t i = query->count; i-- > 0;)
        passes = ir_binary(ir, i < query->required_count ? IR_AND : IR_OR, passes,
                           run_test(lower, ir, query->tests[i]));
    return passes;
}

/* Objects from gcc read libgcc's answers instead, which their caller may have to ask for. The
 * reference is weak, so it finds libgcc's function only if such an object has brought that in.
 */
static void initialize_libgcc(Lowering *lower) {
    Name *name = name_intern_string(lower->names, detection_of(lower)->libgcc_initializer);
    IrSymbol *initializer = lower_symbol_named(lower, name);
    if (!scope_file_symbol(name)) {
        initializer->linkage = IR_WEAK;
        initializer->visibility = IR_HIDDEN;
    }
    IrValue address = ir_symbol_address(lower->ir.function, initializer, 0);
    call_if(&lower->ir, lower_compare_immediate(lower, IR_NE, address, 0), initializer);
}

IrValue lower_cpu_builtin(Lowering *lower, const AstExpr *expr) {
    const CpuDetection *detection = detection_of(lower);
    if (expr->op == BUILTIN_CPU_INIT) {
        initialize_libgcc(lower);
        return lower_constant(lower, IR_I32, 0);
    }
    CpuQuery query = {0};
    const char *name = (const char *)expr->arguments.items[0]->string->bytes;
    (expr->op == BUILTIN_CPU_IS ? detection->ask_is : detection->ask_supports)(name, &query);
    return lower_cpu_query(lower, &lower->ir, &query);
}
