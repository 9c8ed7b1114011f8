/* Call sites (DWARF 5, 3.4): what each call of an optimized function passes in registers.
 *
 * When a parameter is no longer anywhere in its own frame, a debugger goes up to the call, and
 * works out the argument there. It must first be sure that the call was to this very function, so
 * each site names its callee, and every tail call is listed. Before version 5 these are GNU's
 * extensions.
 */
#include "obj/dwarf.h"

/* So that an expression is short enough for dwarf_begin_expression. */
enum { MOST_TERMS = 5 };

/* The back end's expressions do not last until the entries are written. */
typedef struct KeptExpression {
    const ObjTerm *terms;
    uint32_t count;
    int32_t register_number; /* of an argument */
} KeptExpression;

typedef struct Callee {
    const IrSymbol *symbol;
    uint32_t entry;
} Callee;

struct DwarfCall {
    Address return_address;
    Callee *callee;
    KeptExpression target, *arguments;
    uint32_t argument_count;
    bool is_tail_call;
};

static Callee *callee_for(Dwarf *dwarf, const IrSymbol *symbol) {
    Arena *arena = &dwarf->obj->arena;
    Callee *callee = map_get(&dwarf->callees_by_symbol, symbol->index);
    if (!callee) {
        callee = arena_copy(arena, &(Callee){dwarf->obj->unit->symbols.items[symbol->index], 0},
                            sizeof(Callee));
        map_put(arena, &dwarf->callees_by_symbol, symbol->index, callee);
        VECTOR_PUSH(arena, dwarf->callees, callee);
    }
    return callee;
}

static KeptExpression keep(Dwarf *dwarf, const ObjTracking *tracking, ObjExpression expression) {
    if (!expression.count || expression.count > MOST_TERMS)
        return (KeptExpression){0};
    return (KeptExpression){arena_copy(&dwarf->obj->arena, &tracking->terms.items[expression.first],
                                       expression.count * sizeof(ObjTerm)),
                            .count = expression.count};
}

void dwarf_keep_calls(Dwarf *dwarf, DwarfFunction *function, const ObjTracking *tracking) {
    Arena *arena = &dwarf->obj->arena;
    function->lists_calls = dwarf->options->version >= 5 || !dwarf->options->is_strict;
    if (!function->lists_calls)
        return;
    function->calls = ARENA_UNCLEARED(arena, DwarfCall, tracking->calls.count);
    VECTOR_EACH (call, tracking->calls) {
        bool has_callee = call->callee && call->callee->index < FIRST_RUNTIME_INDEX;
        DwarfCall *kept = &function->calls[function->call_count++];
        *kept = (DwarfCall){dwarf_point(dwarf, tracking, call->return_address),
                            has_callee ? callee_for(dwarf, call->callee) : NULL,
                            keep(dwarf, tracking, call->target),
                            ARENA_UNCLEARED(arena, KeptExpression, call->argument_count),
                            .is_tail_call = call->is_tail_call};
        for (uint32_t i = 0; i < call->argument_count; i++) {
            const ObjArgument *argument = &tracking->arguments.items[call->first_argument + i];
            KeptExpression value = keep(dwarf, tracking, argument->value);
            value.register_number = argument->register_number;
            if (value.count)
                kept->arguments[kept->argument_count++] = value;
        }
    }
}

static void describe_value(Dwarf *dwarf, DwarfAttribute attribute, KeptExpression value) {
    size_t start = dwarf_begin_expression(dwarf, attribute);
    dwarf_put_expression(dwarf, &dwarf->values, value.terms, value.count);
    dwarf_end_expression(dwarf, start);
}

static void write_call(Dwarf *dwarf, const DwarfCall *call) {
    bool is_new = dwarf->options->version >= 5;
    dwarf_begin(dwarf, is_new ? TAG_CALL : TAG_GNU_CALL, call->argument_count);
    dwarf_address(dwarf, is_new ? AT_CALL_RETURN_PC : AT_LOW_PC, call->return_address);
    dwarf_flag(dwarf, is_new ? AT_TAIL_CALL : AT_GNU_TAIL_CALL, call->is_tail_call);
    if (call->callee)
        dwarf_reference(dwarf, is_new ? AT_CALL_ORIGIN : AT_ABSTRACT_ORIGIN, &call->callee->entry);
    else if (call->target.count)
        describe_value(dwarf, is_new ? AT_CALL_TARGET : AT_GNU_CALL_TARGET, call->target);
    dwarf_end(dwarf);
    for (uint32_t i = 0; i < call->argument_count; i++) {
        dwarf_begin(dwarf, is_new ? TAG_ARGUMENT : TAG_GNU_ARGUMENT, false);
        size_t start = dwarf_begin_expression(dwarf, AT_LOCATION);
        dwarf_put_register(&dwarf->values.bytes, call->arguments[i].register_number);
        dwarf_end_expression(dwarf, start);
        describe_value(dwarf, is_new ? AT_CALL_VALUE : AT_GNU_CALL_VALUE, call->arguments[i]);
        dwarf_end(dwarf);
    }
    if (call->argument_count)
        dwarf_end_children(dwarf);
}

void dwarf_describe_as_callee(Dwarf *dwarf, const DwarfFunction *function) {
    Callee *callee = map_get(&dwarf->callees_by_symbol, function->symbol_index);
    if (callee)
        callee->entry = dwarf_offset(dwarf);
    dwarf_flag(dwarf, dwarf->options->version >= 5 ? AT_ALL_TAIL_CALLS : AT_GNU_ALL_TAIL_CALLS,
               function->lists_calls);
}

void dwarf_write_calls(Dwarf *dwarf, const DwarfFunction *function) {
    for (uint32_t i = 0; i < function->call_count; i++)
        write_call(dwarf, &function->calls[i]);
}

void dwarf_declare_callees(Dwarf *dwarf) {
    VECTOR_EACH (callee, dwarf->callees) {
        if ((*callee)->entry)
            continue;
        (*callee)->entry = dwarf_offset(dwarf);
        dwarf_begin(dwarf, TAG_FUNCTION, false);
        dwarf_string(dwarf, AT_NAME, (*callee)->symbol->name);
        dwarf_flag(dwarf, AT_EXTERNAL, true);
        dwarf_flag(dwarf, AT_DECLARATION, true);
        dwarf_end(dwarf);
    }
}
