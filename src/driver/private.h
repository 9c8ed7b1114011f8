/* What the driver's files offer one another. Those that give a bool have reported any failure. */
#ifndef LRCC_DRIVER_PRIVATE_H
#define LRCC_DRIVER_PRIVATE_H

#include "codegen/codegen.h"
#include "driver/driver.h"
#include "instrument/instrument.h"
#include "options.h"

#include <signal.h>

/* Exiting frees memory faster. A sanitizer build frees everything, so that leaks show. */
#ifdef LRCC_SANITIZE
enum { FREES_AT_EXIT = true };
#else
enum { FREES_AT_EXIT = false };
#endif

typedef struct FileIdentity {
    uint64_t device, inode;
} FileIdentity;

/* What there is for threads to run on. */
typedef struct Processors {
    uint32_t count;
    uint32_t thread_count; /* besides the first */
    int jobserver;         /* make's pipe, or -1 */
    uint32_t slot_count;
    char slots[MOST_WORKERS]; /* taken from it */
} Processors;

typedef struct Driver {
    Options options;
    Arena arena;
    const char *runtime; /* the folder with lrcc's own headers and start-up object */
    Strings standard_folders;
    VECTOR(FileIdentity) files_read;
    Processors *processors; /* NULL until some unit wants a thread */

    /* While there are temporary files, signals wait, so that an interrupt leaves none behind. */
    Strings temporaries;
    uint32_t unique_count;
    bool holds_signals;
    sigset_t usual_signal_mask;
} Driver;

/* What the back end has to say of a function. back_end.c reports it. */
typedef struct CodeFault {
    Location location;
    const char *text, *function;
    uint64_t frame_size;
    bool is_of_intrinsic;
    const char *machine; /* if that lacks what `text` names */
} CodeFault;

typedef struct MarkedCall {
    const IrSymbol *callee;
    Location location, function;
} MarkedCall;

typedef struct Profiling Profiling;

/* One source file on its way through the stages. */
typedef struct Unit {
    Driver *driver;
    const Options *options;
    const Input *input;
    Buffer *out;
    NameTable names;
    Diagnostics *diag;
    Preprocessor *pp;
    const PpHistory *macro_history; /* under -g3 */
    bool frees_memory;
    const struct Unit *first_try; /* if that met inline assembly, and so could write no object */
    Buffer ir_text;

    IrUnit ir;
    View *view; /* NULL without --emit or --explore */
    Optimizer *optimizer;
    Sanitizer *sanitizer; /* for address or thread; else NULL */
    Buffer optimizer_report;
    ThreadPool *pool;
    CodegenOptions codegen_options;
    const CodeGenerator *generator;
    void *generator_states[MOST_WORKERS];
    VECTOR(CodeFault) faults;
    VECTOR(MarkedCall) marked_calls;
    Profiling *profiling; /* NULL unless an option asks for some kind */
    Obj *obj;
} Unit;

/* marked_calls.c */
void marked_calls_find(Unit *unit, const IrFunction *function);
void marked_calls_report(Unit *unit);

/* ---- remarks.c ---- */

void remarks_take(void *context, Location location, bool is_vectorized, const char *text);

/* answer.c: the question asked, and what -v shows. */
bool answer_question(Driver *driver);
void answer_verbose(Driver *driver);

/* assemble.c: takes `text` if there is any, and otherwise the input itself. */
bool assemble(Driver *driver, const Input *input, Buffer *text, Buffer *object);

/* split_dwarf.c: moves an object's .dwo sections to their own file. */
bool split_debug_information(Driver *driver, const Input *input, Buffer *object);

/* Only an object file or its text has room for debug information. */
static inline int unit_debug_level(const Unit *unit) {
    return unit->view ? 0 : unit->options->debug_level;
}

static inline bool unit_keeps_variables(const Unit *unit) {
    return unit_debug_level(unit) >= 2 && unit->options->opt.level == 0;
}

/* back_end.c: from IR to the goal. */
void back_end_start(Unit *unit);
void back_end_add_function(void *context, IrFunction *function);
void back_end_finish(Unit *unit);
void back_end_free(Unit *unit);

/* For one that is made once the optimizer is done. */
void back_end_write_function(Unit *unit, IrFunction *function);

/* Whether it has stopped, because it writes machine code and only `as` can make that of an asm. */
bool back_end_needs_text(const Unit *unit);

/* Whether that is so, or a register has been fixed after code was made that may use it. */
bool back_end_must_restart(const Unit *unit);

/* Whether it has written text in place of an object, because of an asm. */
bool back_end_wrote_for_assembler(const Unit *unit);

/* compile.c: takes an input as far as the goal, or to assembler text if `as` is to go on. */
bool compile(Driver *driver, const Input *input, bool is_last, Buffer *out);

/* dependencies.c */
const char *dependencies_quote(Arena *arena, const char *path);
bool dependencies_write(Unit *unit);

/* driver.c. driver_error gives false. */
bool driver_error(const char *format, ...) PRINTF_LIKE(1);
void driver_warn(const char *format, ...) PRINTF_LIKE(1);

/* files.c */
const char *files_suffix(const char *path);
const char *files_base_name(const char *path);
const char *files_with_suffix(Arena *arena, const char *path, const char *suffix);
bool files_read(const char *path, Buffer *contents);
bool files_try_to_read(const char *path, Buffer *contents); /* sets errno, and reports nothing */

/* Refuses a path that leads to an input or, for what is not C, to a C source file. */
bool files_may_overwrite(Driver *driver, const char *path, bool is_c_text);

/* Writes all or nothing, and empties `contents`. The path "-" is standard output. */
bool files_write(Driver *driver, const char *path, Buffer *contents, bool is_c_text);

/* Gives the path of a new file named after `like`, or NULL. */
const char *files_make_temporary(Driver *driver, const char *like, const char *suffix,
                                 Buffer *contents);

/* Signals wait from the first of these until the second. Making a temporary file calls the first.
 */
void files_hold_signals(Driver *driver);
void files_remove_temporaries(Driver *driver);

/* front_end.c: from tokens to IR. It finishes the back end too, which may use its memory. */
void front_end_run(Unit *unit);

/* link.c */
bool link_inputs(Driver *driver);

/* paths.c. The first finds the runtime, and completes the lists of folders for headers. */
bool paths_prepare(Driver *driver);
Strings paths_library_folders(Driver *driver);
Strings paths_chosen_folders(Driver *driver); /* the first of those: by -B and LIBRARY_PATH */

/* The newest of gcc's folders that has this file, or NULL. A `release` of 0 allows any. */
const char *paths_gcc_folder(Driver *driver, const char *name, long release);

/* These give just the name if no folder has it. A tool is then looked for on PATH. */
const char *paths_find(Driver *driver, const Strings *folders, const char *name);
const char *paths_find_tool(Driver *driver, const char *name);

/* processors.c. The first takes a Driver, and says whether one more thread may start. */
bool processors_take_one(void *context);
void processors_release(Processors *processors);

/* profile_files.c. The first names a .gcno, .gcda, .su or .dwo file. The last two may give NULL or
 * 0. */
const char *profile_side_file(Driver *driver, const Input *input, const char *suffix);
const char *profile_data_path(Driver *driver, const Input *input, const char *current_folder);
const char *profile_library(Driver *driver);
GcovVersion profile_gcov_version(Driver *driver);

/* profiling.c, in the order of their use. All but the first need the unit's `profiling`. */
bool profiling_start(Unit *unit);
bool profiling_take_lowered(Unit *unit, IrFunction *function);         /* false if it must wait */
void profiling_take_optimized(const Unit *unit, IrFunction *function); /* on any thread */
void profiling_take_compiled(Unit *unit, const IrFunction *function, const CodegenReport *report);
void profiling_end_lowering(Unit *unit);
bool profiling_write_files(Unit *unit);
void profiling_free(Profiling *profiling);

/* sanitizers.c. The last two add to the linker's command: before its inputs, and after. */
void sanitizers_start(Unit *unit);
void sanitizers_take_description(Unit *unit, IrSymbol *description);
void sanitizers_finish(Unit *unit);
bool sanitizers_add_first_library(Driver *driver, const Strings *folders, Strings *command);
bool sanitizers_add_last_library(Driver *driver, const Strings *folders, Strings *command);

/* tools.c */
typedef enum ToolResult { TOOL_SUCCEEDED, TOOL_FAILED, TOOL_KILLED } ToolResult;
ToolResult tools_run(Driver *driver, Strings *command);

/* Becomes the program at `path`, which is a temporary file. It returns only on failure. */
bool tools_become(Driver *driver, const char *path);

/* views.c. The first checks the views' options against the others, and sets the goal. */
bool views_settle_options(Options *options);

/* Some views are written even after an error, to show how far the source got. */
void views_write(Unit *unit);

/* words.c */

/* The position of `word` in a list that ends with NULL, or -1. */
int find_word(const char *word, const char *const *words);
#define FIND_WORD(word, ...) find_word(word, (const char *const[]){__VA_ARGS__, NULL})

void add_strings(Arena *arena, Strings *strings, const char *const *more);
#define ADD_STRINGS(arena, strings, ...) \
    add_strings(arena, strings, (const char *const[]){__VA_ARGS__, NULL})

Strings split_at(Arena *arena, const char *text, const char *separators);

/* Writes `text` with a backslash before each character that is in `special`. */
void write_escaped(Buffer *out, const char *text, const char *special);

/* ---- cross.c ---- */

static inline bool is_cross(const Options *options) {
    return options->language.target != target_default();
}

bool cross_choose_target(Options *options, const char *const *words);
bool cross_settle_options(const Options *options);

/* The name of one of binutils, or of a library's Debian package, for the chosen machine. */
const char *cross_tool(Driver *driver, const char *name);
const char *cross_package(Driver *driver, const char *name);

/* For the end of a message about a missing tool or file. */
const char *cross_advice(Driver *driver);

/* After a failure, says what to install if no folder has this file of the C library. */
void cross_explain_missing(Driver *driver, const Strings *folders, const char *file);

/* Returns only if it fails. */
bool cross_emulate(Driver *driver, int program, const Strings *command);

#endif
