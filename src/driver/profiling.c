/* Obeys --coverage, -fprofile-use, -finstrument-functions, -pg and -fstack-usage for one unit. */
#include "library.h"

#include <regex.h>
#include <unistd.h>

typedef VECTOR(regex_t) Patterns;

typedef struct StackUsage {
    Location location;
    const char *name;
    uint64_t size;
    bool is_dynamic;
} StackUsage;

struct Profiling {
    Profile *profile; /* or NULL */
    bool has_ended;
    Buffer data;
    Patterns only_files, not_files;
    ProfileHooks hooks;
    IrSymbol *entry_counter; /* under -pg */
    VECTOR(StackUsage) stack_usage;
};

/* ---- Which functions ---- */

static bool compile_patterns(Unit *unit, const char *list, Patterns *patterns) {
    Strings texts = split_at(&unit->ir.arena, list ?: "", ";");
    VECTOR_RESERVE(&unit->ir.arena, *patterns, texts.count);
    VECTOR_EACH (text, texts) {
        if (!**text)
            continue;
        if (regcomp(&patterns->items[patterns->count], *text, REG_EXTENDED | REG_NOSUB) != 0)
            return driver_error("'%s' is not a regular expression", *text);
        patterns->count++;
    }
    return true;
}

static bool matches_any(const Patterns *patterns, const char *text) {
    VECTOR_EACH (pattern, *patterns)
        if (regexec(pattern, text, 0, NULL, 0) == 0)
            return true;
    return false;
}

static bool is_counted_file(const Profiling *profiling, const char *file) {
    return (!profiling->only_files.count || matches_any(&profiling->only_files, file)) &&
           !matches_any(&profiling->not_files, file);
}

static bool holds_any(const char *text, const Strings *parts) {
    VECTOR_EACH (part, *parts)
        if (strstr(text, *part))
            return true;
    return false;
}

/* ---- The unit ---- */

static void read_data(Unit *unit, ProfileOptions *options) {
    if (access(options->data_path, F_OK) != 0)
        diag_report(unit->diag, NO_LOCATION, DIAG_PROFILE_MISSING, options->data_path);
    else if (files_try_to_read(options->data_path, &unit->profiling->data))
        options->data = &unit->profiling->data;
    else
        diag_report(unit->diag, NO_LOCATION, DIAG_PROFILE_DAMAGED, options->data_path,
                    "it cannot be read");
}

static bool start_profile(Unit *unit) {
    const Options *options = unit->options;
    const ProfileWishes *wishes = &options->profile;
    Profiling *profiling = unit->profiling;
    char *current = get_current_dir_name();
    const char *folder = arena_printf(&unit->ir.arena, "%s", current ?: ".");
    free(current);
    ProfileOptions chosen = {.writes_notes = wishes->notes,
                             .adds_counters = profile_wants_counters(wishes),
                             .counts_targets = wishes->generate,
                             .promotes_calls = options->opt.level >= 2 && !options->opt.small,
                             .is_shared = options->opt.shared,
                             .is_atomic = wishes->update ? wishes->update == UPDATE_ATOMIC
                                                         : options->pthread,
                             .data_path = profile_data_path(unit->driver, unit->input, folder),
                             .corrects_counts = wishes->correction,
                             .is_partial = wishes->partial_training,
                             .folder = folder,
                             .has_absolute_paths = wishes->absolute_paths,
                             .prefixes = &wishes->prefixes};
    if (chosen.writes_notes || chosen.adds_counters) {
        chosen.version = profile_gcov_version(unit->driver);
        if (!chosen.version)
            return false;
    }
    if (wishes->use)
        read_data(unit, &chosen);
    profiling->profile = profile_new(&unit->ir, unit->diag, chosen);
    return compile_patterns(unit, wishes->only_files, &profiling->only_files) &&
           compile_patterns(unit, wishes->not_files, &profiling->not_files);
}

bool profiling_start(Unit *unit) {
    const ProfileWishes *wishes = &unit->options->profile;
    bool has_files = profile_wants_graph(wishes) || wishes->stack_usage;
    if (unit->options->goal < GOAL_IR || unit->input->kind == INPUT_ASSEMBLY_WITH_MACROS ||
        !(has_files || wishes->hooks || wishes->gprof))
        return true;
    if (has_files && library_job())
        return driver_error("coverage, profiles and -fstack-usage need files, which a job lacks");
    if (unit->input->kind == INPUT_IR && (profile_wants_graph(wishes) || wishes->hooks))
        return driver_error("%s: coverage, profiles and -finstrument-functions need the C source",
                            unit->input->text);
    unit->profiling = ARENA_NEW(&unit->ir.arena, Profiling);
    if (wishes->gprof)
        unit->profiling->entry_counter =
            instrument_library_function(&unit->ir, unit->ir.target->system.entry_counter);
    return !profile_wants_graph(wishes) || start_profile(unit);
}

bool profiling_take_lowered(Unit *unit, IrFunction *function) {
    const ProfileWishes *wishes = &unit->options->profile;
    Profiling *profiling = unit->profiling;
    if (!function->end || profiling->has_ended)
        return true;
    const char *file = diag_position(unit->diag, function->location).file;
    bool is_held = profiling->profile &&
                   profile_function(profiling->profile, function, is_counted_file(profiling, file));
    if (wishes->hooks && !holds_any(file, &wishes->unhooked_files) &&
        !holds_any(function->symbol->name, &wishes->unhooked_functions))
        profile_add_hooks(&profiling->hooks, &unit->ir, function);
    return !is_held;
}

void profiling_take_optimized(const Unit *unit, IrFunction *function) {
    if (unit->profiling->entry_counter)
        profile_count_entry(function, unit->ir.target, unit->profiling->entry_counter);
}

void profiling_take_compiled(Unit *unit, const IrFunction *function, const CodegenReport *report) {
    if (unit->options->profile.stack_usage && function->location)
        VECTOR_PUSH(&unit->ir.arena, unit->profiling->stack_usage,
                    (StackUsage){function->location, function->symbol->name, report->stack_size,
                                 report->has_dynamic_stack});
}

void profiling_end_lowering(Unit *unit) {
    if (!unit->profiling->profile)
        return;
    unit->profiling->has_ended = true;
    IrFunctions added = profile_finish(unit->profiling->profile);
    VECTOR_EACH (function, added)
        back_end_add_function(unit, *function);
}

static bool write_stack_usage(Unit *unit) {
    Buffer text = {0};
    VECTOR_EACH (usage, unit->profiling->stack_usage) {
        Position position = diag_position(unit->diag, usage->location);
        buffer_printf(&text, "%s:%u:%u:%s\t%ju\t%s\n", position.file, position.line,
                      position.column, usage->name, (uintmax_t)usage->size,
                      usage->is_dynamic ? "dynamic" : "static");
    }
    const char *path = profile_side_file(unit->driver, unit->input, ".su");
    bool succeeded = files_write(unit->driver, path, &text, false);
    buffer_free(&text);
    return succeeded;
}

bool profiling_write_files(Unit *unit) {
    const ProfileWishes *wishes = &unit->options->profile;
    if (unit->options->goal < GOAL_ASSEMBLY)
        return true;
    if (wishes->stack_usage && !write_stack_usage(unit))
        return false;
    if (!wishes->notes)
        return true;
    const char *path = wishes->notes_file ?: profile_side_file(unit->driver, unit->input, ".gcno");
    return files_write(unit->driver, path, profile_notes(unit->profiling->profile), false);
}

void profiling_free(Profiling *profiling) {
    if (profiling->profile)
        profile_free(profiling->profile);
    buffer_free(&profiling->data);
    VECTOR_EACH (pattern, profiling->only_files)
        regfree(pattern);
    VECTOR_EACH (pattern, profiling->not_files)
        regfree(pattern);
}
