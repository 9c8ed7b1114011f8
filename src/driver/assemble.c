/* The command for GNU as.
 *
 * lrcc makes its own objects of C. It needs `as` for .s and .S files, for a unit with inline
 * assembly, and under -fno-integrated-as.
 */
#include "private.h"

/* Text that lrcc made of C has its own debug information. For the user's, `as` makes it. */
static void add_debug_options(Driver *driver, Strings *command) {
    Arena *arena = &driver->arena;
    ADD_STRINGS(arena, command, arena_printf(arena, "--gdwarf-%d", driver->options.dwarf_version));
    VECTOR_EACH (map, driver->options.debug_prefixes)
        ADD_STRINGS(arena, command, "--debug-prefix-map",
                    arena_printf(arena, "%s=%s", map->from, map->to));
}

static void add_architecture(Driver *driver, Strings *command) {
    const Language *language = &driver->options.language;
    if (!language->cpu.features || !language->target->cpu->write_architecture)
        return;
    Buffer name = {0};
    language->target->cpu->write_architecture(&name, language->cpu.features);
    ADD_STRINGS(&driver->arena, command,
                arena_printf(&driver->arena, "-march=%s", buffer_text(&name)));
    buffer_free(&name);
}

static bool run_assembler(Driver *driver, const Input *input, const char *source,
                          const char *object) {
    Strings command = {0};
    ADD_STRINGS(&driver->arena, &command, paths_find_tool(driver, "as"),
                driver->options.language.target->system.assembler_option);
    add_architecture(driver, &command);
    VECTOR_EACH (folder, driver->options.folders)
        ADD_STRINGS(&driver->arena, &command, "-I", *folder);
    if (driver->options.debug_level &&
        (input->kind == INPUT_ASSEMBLY || input->kind == INPUT_ASSEMBLY_WITH_MACROS))
        add_debug_options(driver, &command);
    ADD_STRINGS(&driver->arena, &command, driver->options.debug_compression);
    VECTOR_EACH (argument, driver->options.assembler_arguments)
        ADD_STRINGS(&driver->arena, &command, *argument);
    ADD_STRINGS(&driver->arena, &command, "-o", object, source);
    return tools_run(driver, &command) == TOOL_SUCCEEDED;
}

bool assemble(Driver *driver, const Input *input, Buffer *text, Buffer *object) {
    const char *path = input->text;
    const char *source = text ? files_make_temporary(driver, path, ".s", text) : path;
    const char *result = source ? files_make_temporary(driver, path, ".o", &(Buffer){0}) : NULL;
    bool succeeded =
        result && run_assembler(driver, input, source, result) && files_read(result, object);
    files_remove_temporaries(driver);
    return succeeded;
}
