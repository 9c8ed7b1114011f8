/* For -gsplit-dwarf: objcopy moves the sections whose names end in .dwo out of an object, however
 * that was made.
 */
#include "library.h"
#include "private.h"

static bool run_objcopy(Driver *driver, const char *option, const char *from, const char *to) {
    Strings command = {0};
    ADD_STRINGS(&driver->arena, &command, paths_find_tool(driver, "objcopy"), option, from, to);
    return tools_run(driver, &command) == TOOL_SUCCEEDED;
}

/* objcopy would refuse to make a file with no sections. */
static bool has_split_sections(const Buffer *object) {
    static const char name[] = "debug_info.dwo";
    return object->length && memmem(object->bytes, object->length, name, sizeof name);
}

bool split_debug_information(Driver *driver, const Input *input, Buffer *object) {
    if (driver->options.goal < GOAL_OBJECT || !has_split_sections(object))
        return true;
    if (!library_may_run("objcopy", "a .dwo file"))
        return false;
    const char *whole = files_make_temporary(driver, input->text, ".o", object);
    const char *part =
        whole ? files_make_temporary(driver, input->text, ".dwo", &(Buffer){0}) : NULL;
    Buffer split = {0};
    object->length = 0;
    bool succeeded = part && run_objcopy(driver, "--extract-dwo", whole, part) &&
                     run_objcopy(driver, "--strip-dwo", whole, NULL) && files_read(part, &split) &&
                     files_read(whole, object);
    files_remove_temporaries(driver);
    succeeded =
        succeeded && files_write(driver, profile_side_file(driver, input, ".dwo"), &split, false);
    buffer_free(&split);
    return succeeded;
}
