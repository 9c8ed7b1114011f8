/* Calls of the run-time libraries that instrumented code needs. */
#include "instrument/instrument.h"

IrSymbol *instrument_library_function(IrUnit *unit, const char *name) {
    VECTOR_EACH (symbol, unit->symbols)
        if ((*symbol)->name && strcmp((*symbol)->name, name) == 0)
            return *symbol;
    IrSymbol *symbol = ir_symbol_new(unit, name, IR_EXTERNAL);
    symbol->is_function = true;
    return symbol;
}

IrBuilder instrument_start_function(IrUnit *unit, const char *name) {
    IrSymbol *symbol = ir_symbol_new(unit, name, IR_INTERNAL);
    symbol->is_function = symbol->is_defined = symbol->skips_hooks = true;
    IrBuilder builder = {.function = ir_function_new(symbol, NO_LOCATION)};
    builder.function->cpu = unit->target->cpu;
    builder.function->instructions = unit->target->instructions;
    ir_start_block(&builder, ir_block_new(builder.function));
    return builder;
}

IrValue instrument_call(IrBuilder *builder, IrSymbol *callee, IrType result,
                        const IrValue *arguments, uint32_t count) {
    IrInst inst = ir_call_new(builder->function, result, count);
    inst.call->operands[IR_CALLEE] = ir_symbol_address(builder->function, callee, 0);
    for (uint32_t i = 0; i < count; i++)
        inst.call->operands[IR_FIRST_ARGUMENT + i] = arguments[i];
    return ir_emit(builder, inst);
}

IrValue instrument_return_address(IrBuilder *builder) {
    IrValue frame = ir_emit(builder, (IrInst){.op = IR_FRAME_ADDRESS, .type = IR_I64});
    return ir_emit(builder, (IrInst){.op = IR_RETURN_ADDRESS, .type = IR_I64, .a = frame});
}
