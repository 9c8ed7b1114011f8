/* Choosing the machine, and what differs when it is not the one that lrcc runs on.
 *
 * A cross compiler needs that machine's binutils and C library, and an emulator for --run. The
 * messages name Debian's packages for them.
 */
#include "private.h"

#include <errno.h>
#include <unistd.h>

/* The machine decides what other options mean, so it is chosen before they are read. */
bool cross_choose_target(Options *options, const char *const *words) {
    static const char option[] = "--target=";
    Language *language = &options->language;
    for (; *words; words++)
        if (strncmp(*words, option, strlen(option)) == 0 &&
            !(language->target = target_named(*words + strlen(option))))
            return driver_error("'%s' names no machine that lrcc has; those are x86_64-linux-gnu "
                                "and aarch64-linux-gnu",
                                *words);
    language->unsigned_char = language->target->has_unsigned_char;
    return true;
}

static const char *unsupported_option(const Options *options) {
    const Language *language = &options->language;
    const TargetSupport *supports = &language->target->supports;
    Sanitizers lacking = language->sanitizers.enabled & ~supports->sanitizers;
    if (lacking)
        return lacking & SANITIZE_ADDRESS  ? "-fsanitize=address"
               : lacking & SANITIZE_THREAD ? "-fsanitize=thread"
               : lacking & SANITIZE_LEAK   ? "-fsanitize=leak"
                                           : "-fsanitize=undefined";
    if (options->profile.gprof && !supports->gprof)
        return "-pg";
    bool protects_flow = language->protects_branches || language->protects_returns;
    return protects_flow && !supports->flow_protection ? "-fcf-protection" : NULL;
}

bool cross_settle_options(const Options *options) {
    const char *refused = unsupported_option(options);
    return !refused ||
           driver_error("%s is not supported on %s", refused, options->language.target->name);
}

const char *cross_tool(Driver *driver, const char *name) {
    if (!is_cross(&driver->options))
        return name;
    return arena_printf(&driver->arena, "%s-%s", driver->options.language.target->triple, name);
}

const char *cross_package(Driver *driver, const char *name) {
    if (!is_cross(&driver->options))
        return name;
    return arena_printf(&driver->arena, "%s-%s-cross", name,
                        driver->options.language.target->system.debian_name);
}

const char *cross_advice(Driver *driver) {
    return arena_printf(&driver->arena, "; on Debian, install %s, %s and %s",
                        driver->options.language.target->system.cross_binutils,
                        cross_package(driver, "libc6-dev"), cross_package(driver, "libgcc-s1"));
}

void cross_explain_missing(Driver *driver, const Strings *folders, const char *file) {
    if (is_cross(&driver->options) && paths_find(driver, folders, file) == file)
        driver_error("the C library for %s is missing or incomplete, with no %s%s",
                     driver->options.language.target->name, file,
                     *driver->options.sysroot ? " under --sysroot" : cross_advice(driver));
}

/* The emulator looks under this folder first, for the dynamic linker and the libraries. */
static const char *emulator_root(Driver *driver) {
    const Options *options = &driver->options;
    const Target *target = options->language.target;
    const char *root = arena_printf(&driver->arena, "%s/usr/%s", options->sysroot, target->triple);
    const char *linker = arena_printf(&driver->arena, "%s%s", root, target->system.dynamic_linker);
    return access(linker, F_OK) == 0 ? root : *options->sysroot ? options->sysroot : "/";
}

/* The emulator reads the program from a descriptor, since the file is removed first. */
bool cross_emulate(Driver *driver, int program, const Strings *command) {
    Arena *arena = &driver->arena;
    Strings whole = {0};
    ADD_STRINGS(arena, &whole, driver->options.language.target->system.emulator, "-L",
                emulator_root(driver), "-0", command->items[0],
                arena_printf(arena, "/proc/self/fd/%d", dup(program)));
    add_strings(arena, &whole, command->items + 1);
    VECTOR_PUSH(arena, whole, NULL);
    execvp(whole.items[0], (char *const *)whole.items);
    return driver_error("cannot run %s, which Debian has in qemu-user: %s", whole.items[0],
                        strerror(errno));
}
