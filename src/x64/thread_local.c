/* The addresses of thread-local objects (Drepper, "ELF Handling For Thread-Local Storage").
 *
 *   Model           The object is in           Its address is
 *   local exec      the program                the thread pointer + a constant
 *   initial exec    a module loaded at start   the thread pointer + an entry of the offset table
 *   local dynamic   this module                what a call gives for the module + a constant
 *   global dynamic  any module                 what a call gives for the object
 *
 * The call is to __tls_get_addr, or else through a descriptor. A linker that knows better rewrites
 * these sequences, so their instructions, registers and prefixes must be exactly the usual ones.
 */
#include "x64/select.h"

static TlsModel model_of(const Selector *selector, const IrSymbol *symbol) {
    return backend_tls_model(symbol, selector->x64->options.is_shared);
}

bool thread_address_is_call(const Selector *selector, IrValue symbol) {
    return inst_of(selector, symbol)->op == IR_SYMBOL &&
           model_of(selector, inst_of(selector, symbol)->symbol) <= TLS_LOCAL_DYNAMIC;
}

/* Gives the result. Nothing is assumed to survive, since glibc's descriptors may call malloc. */
static Register call_for_address(Selector *selector, FormId form, RmOperand operand) {
    add_inst(selector, form, 8, NO_REGISTER, operand)->flags = MACHINE_CALL;
    constrain(selector, 0, CLOBBERED_REGISTERS);
    selector->x64->frame.has_calls = true;
    return copy_of_physical(selector, RAX);
}

static Register load_word(Selector *selector, RmOperand source) {
    return load_from(selector, IR_I64, IR_I64, source, NO_REGISTER);
}

static Register add_symbol_offset(Selector *selector, Register base, Mode mode, IrValue symbol) {
    add_inst(selector, FORM_LEA, 8, base,
             (RmOperand){.mode = mode,
                         .base = base,
                         .reference = symbol,
                         .displacement = inst_of(selector, symbol)->addend});
    return base;
}

static Register add_addend(Selector *selector, Register address, IrValue symbol) {
    int32_t addend = inst_of(selector, symbol)->addend;
    if (addend)
        add_with_immediate(selector, FORM_ADD_IMM, 8, in_register(address), addend);
    return address;
}

static Register add_thread_pointer(Selector *selector, Register offset, IrValue symbol) {
    add_inst(selector, FORM_ADD, 8, offset, (RmOperand){.mode = MODE_THREAD});
    return add_addend(selector, offset, symbol);
}

static Register by_descriptor(Selector *selector, IrValue symbol) {
    add_inst(selector, FORM_LEA, 8, RAX,
             (RmOperand){.mode = MODE_TLS_DESCRIPTOR, .reference = symbol});
    RmOperand resolver = {.mode = MODE_TLS_CALL, .base = RAX, .reference = symbol};
    return add_thread_pointer(selector, call_for_address(selector, FORM_CALL_VIA, resolver),
                              symbol);
}

static Register look_up(Selector *selector, Mode mode, IrValue symbol) {
    return call_for_address(selector, FORM_TLS_LOOKUP,
                            (RmOperand){.mode = mode, .reference = symbol});
}

Register compute_thread_address(Selector *selector, IrValue symbol) {
    RmOperand thread_pointer = {.mode = MODE_THREAD};
    if (inst_of(selector, symbol)->op != IR_SYMBOL)
        return load_word(selector, thread_pointer);
    const IrSymbol *object = inst_of(selector, symbol)->symbol;
    TlsModel model = model_of(selector, object);
    if (model == TLS_LOCAL_EXEC)
        return add_symbol_offset(selector, load_word(selector, thread_pointer), MODE_TP_OFFSET,
                                 symbol);
    if (model == TLS_INITIAL_EXEC)
        return add_thread_pointer(
            selector, load_word(selector, (RmOperand){.mode = MODE_GOT_TP, .reference = symbol}),
            symbol);
    /* A descriptor would find whichever definition overrides this module's. */
    if (!selector->x64->options.traditional_tls &&
        (model == TLS_GLOBAL_DYNAMIC ||
         backend_is_in_module(object, selector->x64->options.is_shared)))
        return by_descriptor(selector, symbol);
    if (model == TLS_LOCAL_DYNAMIC)
        return add_symbol_offset(selector, look_up(selector, MODE_TLS_MODULE, symbol),
                                 MODE_DTP_OFFSET, symbol);
    return add_addend(selector, look_up(selector, MODE_TLS_SYMBOL, symbol), symbol);
}

/* Idle prefixes pad the sequence for a symbol to the 16 bytes that a linker's would take. */
void emit_tls_lookup(X64 *x64, const MachineInst *lookup) {
    Assembler *assembler = &x64->assembler;
    bool is_padded = lookup->mode == MODE_TLS_SYMBOL;
    bool avoids_plt = has_option(x64, CODE_NO_PLT);
    if (is_padded)
        assemble_bytes(assembler, "\x66");
    assemble(assembler, &(MachineInst){.form = FORM_LEA,
                                       .width = 8,
                                       .mode = lookup->mode,
                                       .registers[FIELD_REG] = RDI,
                                       .reference = lookup->reference});
    if (is_padded)
        assemble_bytes(assembler, avoids_plt ? "\x66\x48" : "\x66\x66\x48");
    assemble(assembler,
             &(MachineInst){.form = avoids_plt ? FORM_CALL_VIA : FORM_CALL,
                            .width = 8,
                            .mode = avoids_plt ? MODE_GOT_CALLEE : MODE_CALLEE,
                            .reference = backend_runtime_function(x64->function, OBJ_TLS_ADDRESS)});
}
