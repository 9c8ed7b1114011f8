/* The functions of the C library and libgcc that the back end calls on its own account.
 *
 * The need for one can arise on any thread, while the front end is still adding to the unit's
 * symbols. So they stand outside the unit, and are matched with it by name at the end.
 */
#include "obj/writer.h"

#define RUNTIME(which, text) \
    [which] = {.name = (text), .index = FIRST_RUNTIME_INDEX + (which), .is_function = true}

const IrSymbol obj_runtime_functions[OBJ_RUNTIME_COUNT] = {
    RUNTIME(OBJ_STACK_SMASHED, "__stack_chk_fail"), RUNTIME(OBJ_TLS_ADDRESS, "__tls_get_addr"),
    RUNTIME(OBJ_PERSONALITY, "__gcc_personality_v0"),
    [OBJ_STACK_SECRET] = {.name = "__stack_chk_guard",
                          .index = FIRST_RUNTIME_INDEX + OBJ_STACK_SECRET}};

ObjSymbol *obj_runtime_symbol(Obj *obj, ObjRuntimeFunction which) {
    if (!obj->runtime[which]) {
        obj->runtime[which] = obj_new_mark(obj);
        obj->runtime[which]->kind = SYMBOL_OF_UNIT;
        obj->runtime[which]->source = &obj_runtime_functions[which];
    }
    return obj->runtime[which];
}

static void redirect_relocations(Obj *obj, ObjSymbol *from, ObjSymbol *to) {
    VECTOR_EACH (section, obj->sections)
        VECTOR_EACH (relocation, (*section)->relocations)
            if (ELF64_R_SYM(relocation->r_info) == from->id)
                relocation->r_info = ELF64_R_INFO(to->id, ELF64_R_TYPE(relocation->r_info));
    to->is_needed |= from->is_needed;
    from->is_needed = false;
}

void obj_merge_runtime_symbols(Obj *obj) {
    for (ObjRuntimeFunction which = 0; which < OBJ_RUNTIME_COUNT; which++) {
        if (!obj->runtime[which])
            continue;
        VECTOR_EACH (source, obj->unit->symbols)
            if ((*source)->name && strcmp((*source)->name, obj_runtime_functions[which].name) == 0)
                redirect_relocations(obj, obj->runtime[which], obj_symbol(obj, *source));
    }
}
