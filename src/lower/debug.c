/* Under -g, notes what a debugger needs while the tree is still there (see ir/debug.h).
 *
 * Values are numbered in the order of the source. So whenever the scope changes, those made since
 * the last change get sites in the scope that they were made in. A block has a scope only from its
 * first declaration on, and most blocks have none.
 */
#include "lower/debug.h"
#include "lower/debug_types.h"
#include "lower/symbols.h"

/* What is to be filled in when the unit ends, and from what. */
typedef struct NotedObject {
    IrNamedObject ir; /* first, so that the two convert */
    const Symbol *source;
    const uint32_t *size_slots; /* of the variable length arrays in its type, or NULL */
    IrScope *scope;
    IrNoteList declaration; /* in optimized code, the note where it is declared */
} NotedObject;

typedef struct NotedFunction {
    IrDebugFunction ir;
    const Symbol *source;
} NotedFunction;

typedef struct DebugNotes {
    VECTOR(NotedObject *) objects;
    VECTOR(NotedFunction *) functions;
    VECTOR(const Type *) used_types;
} DebugNotes;

static DebugNotes *notes_of(Lowering *lower) {
    IrDebug *debug = &lower->unit->debug;
    if (!debug->notes)
        debug->notes = ARENA_NEW(&lower->arena, DebugNotes);
    return debug->notes;
}

static IrNamedObject *note_object(Lowering *lower, const Symbol *source) {
    DebugNotes *notes = notes_of(lower);
    NotedObject *object = ARENA_NEW(&lower->unit->arena, NotedObject);
    object->source = source;
    VECTOR_PUSH(&lower->arena, notes->objects, object);
    return &object->ir;
}

static const IrDebugFunction *note_function(Lowering *lower, const Symbol *source) {
    DebugNotes *notes = notes_of(lower);
    NotedFunction *function = ARENA_NEW(&lower->unit->arena, NotedFunction);
    function->source = source;
    VECTOR_PUSH(&lower->arena, notes->functions, function);
    return &function->ir;
}

/* ---- Scopes ---- */

static void give_sites(Lowering *lower) {
    DebugState *state = &lower->function.debug;
    IrFunction *function = lower->ir.function;
    Location latest = NO_LOCATION, site = NO_LOCATION;
    for (; state->sited_count < function->value_count; state->sited_count++) {
        Location *location = &function->places[state->sited_count].location;
        if (*location == NO_LOCATION)
            continue;
        if (*location != latest) {
            latest = *location;
            site = ir_site_new(lower->unit, (IrSite){latest, VECTOR_LAST(state->scopes).scope});
        }
        *location = site;
    }
}

static IrScope *open_scope(Lowering *lower, IrScope *parent, uint32_t block_depth) {
    IrScope *scope = ARENA_NEW(&lower->unit->arena, IrScope);
    scope->parent = parent;
    VECTOR_PUSH(&lower->scratch, lower->function.debug.scopes,
                (OpenScope){scope, &scope->objects, block_depth});
    return scope;
}

/* Parameters are in the scope of the body's own block. All the code that sets them up gets the
 * function's location, so that a debugger takes it for the prologue.
 */
void lower_debug_begin(Lowering *lower) {
    IrFunction *function = lower->ir.function;
    const AstFunction *source = lower->function.source;
    function->scope = open_scope(lower, NULL, 1);
    function->scope->function = note_function(lower, source->symbol);
    for (IrValue value = 1; value < function->value_count; value++)
        if (function->places[value].location != NO_LOCATION)
            function->places[value].location = function->location;
    lower->function.debug.sited_count = function->value_count;
    if (lower->options.debug_level >= 2 && lower_is_optimizing(lower))
        ir_notes_start(function, &lower->unit->debug);
    VECTOR_EACH (parameter, source->parameters)
        lower_debug_declare(lower, parameter->symbol);
    if (source->nest)
        VECTOR_EACH (capture, source->nest->captures)
            if (capture->symbol->name)
                lower_debug_declare(lower, capture->symbol);
}

/* Gives 0 if the function has no notes, or control cannot come here. */
static IrNoteList add_note(Lowering *lower, IrNote note) {
    if (!lower->ir.function->notes || !lower->ir.block)
        return 0;
    IrNoteList added = ir_note_new(lower->ir.function, note);
    ir_notes_add_at_end(lower->ir.function, lower->ir.block, added);
    return added;
}

void lower_debug_declare(Lowering *lower, const Symbol *symbol) {
    DebugState *state = &lower->function.debug;
    if (!symbol || (symbol->kind != SYMBOL_OBJECT && symbol->kind != SYMBOL_TYPEDEF) ||
        lower->options.debug_level < 2)
        return;
    if (lower->function.block_depth > VECTOR_LAST(state->scopes).block_depth) {
        give_sites(lower);
        open_scope(lower, VECTOR_LAST(state->scopes).scope, lower->function.block_depth);
    }
    IrNamedObject *object = note_object(lower, symbol);
    OpenScope *open = &VECTOR_LAST(state->scopes);
    object->index = open->scope->object_count++;
    *open->end = object;
    open->end = &object->next;
    if (symbol->kind != SYMBOL_OBJECT)
        return;
    VECTOR_PUSH(&lower->scratch, state->objects, object);
    ((NotedObject *)object)->scope = open->scope;
    if (symbol->is_address_taken || !type_is_scalar(symbol->type) || symbol->type->qualifiers ||
        type_is_wide(symbol->type))
        ((NotedObject *)object)->declaration = add_note(lower, (IrNote){.kind = IR_NOTE_BLANK});
}

void lower_debug_statement(Lowering *lower, Location location) {
    IrSite site = {location, VECTOR_LAST(lower->function.debug.scopes).scope};
    add_note(lower,
             (IrNote){.kind = IR_NOTE_STATEMENT, .location = ir_site_new(lower->unit, site)});
}

void lower_debug_leave_block(Lowering *lower) {
    DebugState *state = &lower->function.debug;
    if (state->scopes.count > 1 &&
        VECTOR_LAST(state->scopes).block_depth == lower->function.block_depth) {
        give_sites(lower);
        state->scopes.count--;
    }
}

/* ---- Where objects are ---- */

static uint32_t slot_of(const Lowering *lower, const Symbol *symbol) {
    const Place *place = symbol->lowered;
    return place ? 1 + lower->ir.function->insts[place->at.first].slot->index : 0;
}

static const uint32_t *size_slots_of(Lowering *lower, const Type *type) {
    VECTOR(uint32_t) slots = {0};
    for (; type && type->is_variably_modified; type = type->base)
        if (type->is_variable)
            VECTOR_PUSH(&lower->arena, slots, slot_of(lower, type->size_variable));
    return slots.items;
}

static bool has_constant(const Symbol *source) {
    return source->constant && source->constant->kind == EXPR_INTEGER &&
           source->type->size <= sizeof(uint64_t);
}

/* In optimized code, SSA construction binds a variable to each value that it is given. One in a
 * slot is bound to its address, where it is declared.
 */
static void track(Lowering *lower, const NotedObject *object) {
    IrFunction *function = lower->ir.function;
    const Place *place = object->source->lowered;
    IrInst *first = &function->insts[place->at.first];
    bool is_in_slot = first->op == IR_SLOT && !place->holds_address && object->declaration;
    if (!is_in_slot && first->op != IR_VARIABLE)
        return;
    uint32_t size = (uint32_t)MIN(object->source->type->size, UINT32_MAX);
    uint32_t variable = ir_debug_variable_new(
        function, (IrDebugVariable){object->scope, &object->ir, .size = size,
                                    .is_indirect = is_in_slot || place->holds_address});
    if (is_in_slot) {
        IrNote *note = ir_note(function, object->declaration);
        note->kind = IR_NOTE_BINDING;
        note->variable = first->slot->debug_variable = variable;
        note->value = place->at.first;
    } else if (place->at.second) {
        first->debug_variable = ir_debug_piece_new(function, variable, 0, size / 2);
        function->insts[place->at.second].debug_variable =
            ir_debug_piece_new(function, variable, size / 2, size / 2);
    } else {
        first->debug_variable = variable;
    }
}

static void locate(Lowering *lower, NotedObject *object) {
    const Symbol *source = object->source;
    if (lower->options.keeps_variables)
        object->size_slots = size_slots_of(lower, source->type);
    if (source->storage == STORAGE_AUTOMATIC) {
        if (lower->ir.function->notes && source->lowered && !has_constant(source))
            track(lower, object);
        object->ir.slot = lower->options.keeps_variables ? slot_of(lower, source) : 0;
        object->ir.is_indirect = source->lowered && ((const Place *)source->lowered)->holds_address;
        Symbol *copy = arena_copy(&lower->arena, source, sizeof *source);
        copy->is_parameter &= source->depth == lower->function.source->depth;
        object->source = copy;
    } else if (source->lowered) {
        object->ir.symbol = ((const Global *)source->lowered)->symbol;
    }
}

void lower_debug_end(Lowering *lower) {
    give_sites(lower);
    VECTOR_EACH (object, lower->function.debug.objects)
        locate(lower, (NotedObject *)*object);
}

/* ---- The unit ---- */

void lower_debug_use_type(Lowering *lower, const Type *type) {
    type = type->unqualified;
    if (lower->options.debug_level < 2 || map_get(&lower->used_types, (uintptr_t)type))
        return;
    map_put(&lower->arena, &lower->used_types, (uintptr_t)type, lower);
    DebugNotes *notes = notes_of(lower);
    VECTOR_PUSH(&lower->arena, notes->used_types, type);
}

static void note_globals(Lowering *lower) {
    IrNamedObject **end = &lower->unit->debug.globals;
    Linkage least = lower->options.debug_level < 2 ? LINKAGE_EXTERNAL : LINKAGE_INTERNAL;
    VECTOR_EACH (global, lower->globals) {
        const Symbol *source = (*global)->source;
        if (!source || !(*global)->symbol || source->kind != SYMBOL_OBJECT ||
            source->linkage < least)
            continue;
        *end = note_object(lower, source);
        (*end)->symbol = (*global)->symbol;
        end = &(*end)->next;
    }
}

/* `describer` is NULL under -g1, here and below. */
static void describe_object(TypeDescriber *describer, NotedObject *noted) {
    const Symbol *source = noted->source;
    IrNamedObject *object = &noted->ir;
    object->name = lower_describe_name(source->name);
    object->location = source->location;
    object->kind = source->kind == SYMBOL_TYPEDEF ? IR_NAMED_TYPEDEF
                   : source->is_parameter         ? IR_NAMED_PARAMETER
                                                  : IR_NAMED_VARIABLE;
    object->is_external = source->linkage == LINKAGE_EXTERNAL;
    object->has_constant = has_constant(source);
    if (object->has_constant)
        object->constant = lower_describe_constant(source->constant);
    const Symbol *written = source->kind == SYMBOL_TYPEDEF ? source : source->written_typedef;
    if (describer)
        object->type = noted->size_slots ? lower_describe_variable_type(describer, source->type,
                                                                        written, noted->size_slots)
                                         : lower_describe_type(describer, source->type, written);
}

static void describe_function(TypeDescriber *describer, NotedFunction *noted) {
    const Symbol *source = noted->source;
    noted->ir = (IrDebugFunction){.name = lower_describe_name(source->name),
                                  .location = source->location,
                                  .is_external = source->linkage == LINKAGE_EXTERNAL,
                                  .has_prototype = source->type->has_prototype,
                                  .is_variadic = source->type->is_variadic};
    if (describer)
        noted->ir.result =
            lower_describe_type(describer, source->type->base, source->written_typedef);
}

static void describe_used_types(Lowering *lower, TypeDescriber *describer) {
    IrUnit *unit = lower->unit;
    VECTOR_EACH (tag, lower->types->enums)
        VECTOR_EACH (enumerator, (*tag)->enumerators)
            if ((*enumerator)->is_used)
                lower_debug_use_type(lower, (*tag)->type);
    VECTOR_EACH (type, unit->debug.notes->used_types)
        VECTOR_PUSH(&unit->arena, unit->debug.used_types,
                    lower_describe_type(describer, *type, NULL));
    VECTOR_EACH (spelled, lower->types->spelled)
        VECTOR_PUSH(&unit->arena, unit->debug.used_types,
                    lower_describe_type(describer, spelled->type, spelled->written_typedef));
}

void lower_debug_finish(Lowering *lower) {
    const DebugNotes *notes = notes_of(lower);
    TypeDescriber types = {.unit = lower->unit, .types = lower->types, .scratch = &lower->arena};
    TypeDescriber *describer = lower->options.debug_level < 2 ? NULL : &types;
    note_globals(lower);
    VECTOR_EACH (object, notes->objects)
        describe_object(describer, *object);
    VECTOR_EACH (function, notes->functions)
        describe_function(describer, *function);
    if (describer) {
        describe_used_types(lower, describer);
        lower_finish_described_types(describer);
    }
    lower->unit->debug.notes = NULL;
}
