/* --emit=ir and --emit=opt: chooses what to show, and leaves the notation to the IR's printer. */
#include "view/view.h"

static bool is_wanted(const View *view, const IrFunction *function) {
    const char *name = function->symbol->name;
    if (view->options.function)
        return name && strcmp(name, view->options.function) == 0;
    return view->options.with_headers || !diag_in_system_header(view->diag, function->location);
}

void view_ir_function(View *view, const IrFunction *function) {
    if (!is_wanted(view, function))
        return;
    if (view->function_count++)
        buffer_char(view->out, '\n');
    ir_print_function(view->out, function);
}

void view_ir_symbols(View *view, const IrUnit *unit) {
    if (view->options.function)
        return;
    Buffer whole = {0};
    VECTOR_EACH (symbol, unit->symbols)
        ir_print_symbol(&whole, *symbol);
    if (whole.length && view->function_count)
        buffer_char(&whole, '\n');
    buffer_append(&whole, view->out->bytes, view->out->length);
    buffer_free(view->out);
    *view->out = whole;
}
