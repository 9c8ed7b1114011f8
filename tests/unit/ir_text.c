/* Reads IR text from standard input, verifies it, and prints it again. */
#include "ir/ir.h"

#include <stdio.h>
#include <unistd.h>

int main(void) {
    Buffer text = {0}, out = {0}, error = {0};
    for (int byte; (byte = getchar()) != EOF;)
        buffer_char(&text, (char)byte);

    IrUnit unit = {.target = target_default()};
    IrFunctions functions = {0};
    ir_read(&unit, "input", buffer_text(&text), &functions, &error);
    VECTOR_EACH (function, functions) {
        if (ir_verify(*function, &error))
            ir_print_function(&out, *function);
        else
            buffer_char(&error, '\n');
        ir_function_free(*function);
    }
    VECTOR_EACH (symbol, unit.symbols)
        ir_print_symbol(&out, *symbol);

    bool failed = error.length > 0;
    failed |= !buffer_flush(failed ? &error : &out, STDOUT_FILENO);
    ir_unit_free(&unit);
    buffer_free(&text);
    buffer_free(&out);
    buffer_free(&error);
    return failed;
}
