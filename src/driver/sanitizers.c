/* The driver's part in -fsanitize=: the options, the steps of src/instrument, and the libraries. */
#include "private.h"

/* ---- Options ---- */

static Sanitizers *chosen_set(Options *options, SanitizerList list) {
    SanitizerChoices *choices = &options->language.sanitizers;
    return list == LIST_ENABLED    ? &choices->enabled
           : list == LIST_TRAPPING ? &choices->trapping
                                   : &choices->recovery_changed;
}

/* A name for several stands for those of them that can do as the option says. */
static bool can_obey(Sanitizers named, SanitizerList list) {
    if (list == LIST_ENABLED)
        return named != SANITIZE_ALL;
    Sanitizers able = list == LIST_TRAPPING
                          ? SANITIZE_BY_UBSAN
                          : (SANITIZE_BY_UBSAN | SANITIZE_ADDRESS) & ~SANITIZE_UNREACHABLE;
    return named & able;
}

bool sanitizers_read_option(Options *options, const Option *option, const char *operand) {
    SanitizerList list = option->value;
    bool is_on = strncmp(option->name, "-fno-", 5) != 0;
    const char *unstated = list == LIST_TRAPPING
                               ? "all"
                               : "undefined,float-cast-overflow,float-divide-by-zero,bounds-strict";
    Strings names = split_at(&options->arena, option->shape == ALONE ? unstated : operand, ",");
    VECTOR_EACH (name, names) {
        Sanitizers named = sanitizers_named(*name, strlen(*name));
        if (!named && (**name || names.count == 1))
            return false;
        if (named && is_on && (named == SANITIZE_UNSUPPORTED || !can_obey(named, list)))
            options->refused_sanitizer = arena_printf(&options->arena, "%s%s", option->name, *name);
        Sanitizers *set = chosen_set(options, list);
        Sanitizers unasked = list == LIST_RECOVERING ? SANITIZE_BY_UBSAN : 0;
        *set = (*set & ~named) | ((is_on ? ~unasked : unasked) & named);
    }
    return true;
}

bool sanitizers_settle_options(Options *options) {
    Sanitizers enabled = options->language.sanitizers.enabled;
    if (options->refused_sanitizer)
        return driver_error("'%s' is not supported", options->refused_sanitizer);
    if ((enabled & SANITIZE_THREAD) && (enabled & (SANITIZE_ADDRESS | SANITIZE_LEAK)))
        return driver_error("-fsanitize=thread cannot be used with -fsanitize=%s",
                            enabled & SANITIZE_ADDRESS ? "address" : "leak");
    if ((enabled & (SANITIZE_POINTER_COMPARE | SANITIZE_POINTER_SUBTRACT)) &&
        !(enabled & SANITIZE_ADDRESS))
        return driver_error("-fsanitize=pointer-compare and pointer-subtract need "
                            "-fsanitize=address");
    if ((enabled & (SANITIZE_ADDRESS | SANITIZE_THREAD)) && options->goal == GOAL_LINKED &&
        (options->link.is_static || options->link.static_pie))
        return driver_error("-static cannot be used with -fsanitize=%s",
                            enabled & SANITIZE_ADDRESS ? "address" : "thread");
    return true;
}

/* ---- Compiling ---- */

void sanitizers_start(Unit *unit) {
    const SanitizerChoices *choices = &unit->options->language.sanitizers;
    if (choices->enabled & (SANITIZE_ADDRESS | SANITIZE_THREAD))
        unit->sanitizer =
            sanitizer_new(&unit->ir, choices, unit->diag, unit->options->goal > GOAL_OPTIMIZED_IR);
}

/* It was made in the function's memory, which is about to go. */
void sanitizers_take_description(Unit *unit, IrSymbol *description) {
    if (!description->data)
        return;
    description->data = arena_copy(&unit->ir.arena, description->data, sizeof(IrData));
    description->data->bytes =
        arena_copy(&unit->ir.arena, description->data->bytes, description->data->byte_count);
    if (unit->obj)
        obj_add_symbol(unit->obj, description);
}

void sanitizers_finish(Unit *unit) {
    uint32_t next;
    IrFunctions functions = sanitizer_finish_unit(unit->sanitizer, unit->input->text, &next);
    VECTOR_EACH (function, functions) {
        back_end_write_function(unit, *function);
        ir_function_free(*function);
    }
    for (; next < unit->ir.symbols.count; next++)
        if (unit->ir.symbols.items[next]->data || unit->ir.symbols.items[next]->alias)
            obj_add_symbol(unit->obj, unit->ir.symbols.items[next]);
}

/* ---- Linking ---- */

static bool is_found(Driver *driver, const Strings *folders, const char *file) {
    return paths_find(driver, folders, file) != file ||
           paths_find(driver, &driver->options.link.folders, file) != file;
}

/* A static one serves the whole program, so a shared library leaves it to that. */
static bool add_library(Driver *driver, const Strings *folders, const char *name, bool is_static,
                        Strings *command) {
    Arena *arena = &driver->arena;
    const LinkOptions *link = &driver->options.link;
    is_static |= link->is_static || link->static_pie;
    const char *file = arena_printf(arena, "lib%s.%s", name, is_static ? "a" : "so");
    if (!is_found(driver, folders, file))
        return driver_error("this sanitizer needs %s, which was not found; on Debian it is in the "
                            "package %s, for your version N of gcc",
                            file, cross_package(driver, "libgcc-N-dev"));
    const char *first = arena_printf(arena, "lib%s_preinit.o", name);
    if (!link->shared && is_found(driver, folders, first))
        ADD_STRINGS(arena, command, paths_find(driver, folders, first));
    const char *option = arena_printf(arena, "-l%s", name);
    if (!is_static)
        ADD_STRINGS(arena, command, "--push-state", "--no-as-needed", option, "--pop-state");
    else if (!link->shared)
        ADD_STRINGS(arena, command, "--push-state", "-Bstatic",
                    strcmp(name, "ubsan") == 0 ? "--no-whole-archive" : "--whole-archive", option,
                    "--pop-state", "-lm");
    return true;
}

/* One that replaces malloc must be loaded before any other library. */
bool sanitizers_add_first_library(Driver *driver, const Strings *folders, Strings *command) {
    const LinkOptions *link = &driver->options.link;
    Sanitizers enabled = driver->options.language.sanitizers.enabled;
    if (enabled & SANITIZE_ADDRESS)
        return add_library(driver, folders, "asan", link->static_libasan, command);
    if (enabled & SANITIZE_THREAD)
        return add_library(driver, folders, "tsan", link->static_libtsan, command);
    return !(enabled & SANITIZE_LEAK) ||
           add_library(driver, folders, "lsan", link->static_liblsan, command);
}

bool sanitizers_add_last_library(Driver *driver, const Strings *folders, Strings *command) {
    const SanitizerChoices *choices = &driver->options.language.sanitizers;
    return !(choices->enabled & SANITIZE_BY_UBSAN & ~choices->trapping) ||
           add_library(driver, folders, "ubsan", driver->options.link.static_libubsan, command);
}
