/* Sites, and what inlining does to them.
 *
 * An inlined body gets copies of the callee's scopes, hung under the scope of the call. A debugger
 * walks up from an instruction's scope, and shows a frame for each body that it passes.
 */
#include "ir/ir.h"

/* Each call in a chain copies all the scopes below it, so a limit keeps that from being quadratic.
 */
enum { DEEPEST_INLINING = 32 };

Location ir_site_new(IrUnit *unit, IrSite site) {
    VECTOR_PUSH(NULL, unit->debug.sites, site);
    return ~(unit->debug.sites.count - 1);
}

static IrScope *copy_scope(IrInlining *inlining, const IrScope *scope) {
    IrScope *copy = map_get(&inlining->copies, (uintptr_t)scope);
    if (copy)
        return copy;
    copy = arena_copy(&inlining->unit->arena, scope, sizeof *scope);
    map_put(inlining->scratch, &inlining->copies, (uintptr_t)scope, copy);
    copy->parent = scope->parent ? copy_scope(inlining, scope->parent) : inlining->call.scope;
    copy->call = scope->parent ? scope->call : inlining->call.location;
    copy->depth += inlining->call.scope->depth + 1;
    copy->first_slot += inlining->first_slot;
    copy->written = NULL;
    return copy;
}

IrScope *ir_inlined_scope(IrInlining *inlining, const IrScope *scope) {
    return scope->depth < DEEPEST_INLINING ? copy_scope(inlining, scope) : NULL;
}

Location ir_inlined_location(IrInlining *inlining, Location location) {
    if (!inlining->callee || location == NO_LOCATION)
        return location;
    if (location != inlining->latest) {
        IrSite site = ir_site(&inlining->unit->debug, location, inlining->callee);
        while (site.scope->depth >= DEEPEST_INLINING)
            site = (IrSite){site.scope->function ? site.scope->call : site.location,
                            site.scope->parent};
        site.scope = copy_scope(inlining, site.scope);
        inlining->latest = location;
        inlining->latest_copy = ir_site_new(inlining->unit, site);
    }
    return inlining->latest_copy;
}
