/* Compiling for another machine, with Debian's cross binutils and C library. */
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

bool cross_settle_options(const Options *options) {
    const Language *language = &options->language;
    const char *refused = language->sanitizers.enabled ? "-fsanitize"
                          : options->profile.gprof     ? "-pg"
                          : language->protects_branches || language->protects_returns
                              ? "-fcf-protection"
                              : NULL;
    return !is_cross(options) || !refused ||
           driver_error("%s is not supported on %s", refused, language->target->name);
}

const char *cross_advice(Driver *driver) {
    return arena_printf(&driver->arena, "; Debian has it among %s",
                        driver->options.language.target->system.cross_packages);
}

/* The emulator finds the C library under the folder that it is given. It reads the program from a
 * descriptor, since the file is removed first.
 */
bool cross_emulate(Driver *driver, int program, const Strings *command) {
    const Target *target = driver->options.language.target;
    Arena *arena = &driver->arena;
    Strings whole = {0};
    ADD_STRINGS(arena, &whole, target->system.emulator, "-L",
                arena_printf(arena, "%s/usr/%s", driver->options.sysroot, target->triple), "-0",
                command->items[0], arena_printf(arena, "/proc/self/fd/%d", dup(program)));
    add_strings(arena, &whole, command->items + 1);
    VECTOR_PUSH(arena, whole, NULL);
    execvp(whole.items[0], (char *const *)whole.items);
    return driver_error("cannot run %s, which Debian has in qemu-user: %s", whole.items[0],
                        strerror(errno));
}
