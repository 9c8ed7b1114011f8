/* What the command line asks for. */
#ifndef LRCC_DRIVER_OPTIONS_H
#define LRCC_DRIVER_OPTIONS_H

#include "opt/opt.h"
#include "view/view.h"

typedef VECTOR(const char *) Strings;

#include "profile_options.h"

/* Where to stop. Of two goals, the earlier wins. */
typedef enum Goal {
    GOAL_PREPROCESSED,
    GOAL_TOKENS,
    GOAL_PARSED,
    GOAL_CHECKED,
    GOAL_IR,
    GOAL_OPTIMIZED_IR,
    GOAL_ALLOCATED, /* machine code, for a view and not for a file */
    GOAL_ASSEMBLY,
    GOAL_OBJECT,
    GOAL_LINKED
} Goal;

typedef enum InputKind {
    INPUT_BY_SUFFIX,
    INPUT_C,
    INPUT_HEADER,
    INPUT_PREPROCESSED,
    INPUT_IR,
    INPUT_ASSEMBLY_WITH_MACROS,
    INPUT_ASSEMBLY,
    INPUT_FOR_LINKER,
    INPUT_LINKER_OPTION /* among the inputs, because its place matters */
} InputKind;

typedef struct Input {
    const char *text;
    InputKind kind;
    Buffer object; /* once compiled, if it is to be linked */
} Input;

/* -D or -U. */
typedef struct MacroOption {
    const char *text;
    bool is_definition;
} MacroOption;

typedef struct WarningOption {
    const char *name;
    WarningChoice choice;
} WarningOption;

typedef struct DependencyOptions {
    bool is_wanted;
    bool replaces_output; /* -M and -MM */
    bool omits_system, has_phony_targets, lists_missing;
    const char *file;
    Strings targets; /* quoted for make */
} DependencyOptions;

typedef struct LinkOptions {
    bool shared, is_static, static_pie, no_pie, relocatable;
    bool no_start_files, no_libraries, static_libgcc;
    bool static_libasan, static_libtsan, static_liblsan, static_libubsan;
    const char *linker; /* -fuse-ld=, or NULL */
    Strings folders;
} LinkOptions;

/* --help and the like. The answer then is all that lrcc does. */
typedef enum Question {
    ASK_NOTHING,
    ASK_HELP,
    ASK_MANUAL,
    ASK_COMPLETION,
    ASK_GCC_FEATURES,
    ASK_INTRINSICS,
    ASK_VERSION,
    ASK_GNU_VERSION,
    ASK_MACHINE,
    ASK_PASSES,
    ASK_EXPLANATION,
    ASK_SEARCH_FOLDERS,
    ASK_FILE,
    ASK_LIBGCC,
    ASK_TOOL,
    ASK_SYSROOT,
    ASK_VARIANTS,
    ASK_VARIANT_FOLDER,
    ASK_SYSTEM_FOLDER
} Question;

/* What -fopt-info asks to be told. */
enum { REMARKS_OPTIMIZED = 1 << 0, REMARKS_MISSED = 1 << 1 };

typedef struct Options {
    Arena arena;
    VECTOR(Input) inputs;
    InputKind forced_kind; /* by the latest -x */
    const char *output;
    Goal goal;
    bool writes_header_stamp; /* in place of a precompiled header */
    Question question;
    const char *subject; /* of the question */
    bool verbose, dry_run, runs;
    const char *const *program_arguments; /* after `--`, or NULL */
    Strings response_files;
    const char *triple; /* as given: cross.c has looked it up by then */
    const char *sysroot, *header_root;
    Strings tool_folders;
    int debug_level, dwarf_version;
    bool strict_dwarf, no_debug_columns, split_dwarf;
    const char *debug_compression; /* the option that asks as and ld for it, or NULL */
    PrefixMaps debug_prefixes;

    Language language;
    DiagOptions diag;
    VECTOR(WarningOption) warnings;

    VECTOR(MacroOption) macros;
    Strings first_includes;
    Strings quote_folders, folders, system_folders, last_folders;
    bool no_standard_folders, no_line_markers, prints_macros, keeps_definitions;
    bool freestanding, pthread;
    DependencyOptions dependencies;

    TlsModel tls_model;
    bool tls_descriptors; /* -mtls-dialect=gnu2 */
    unsigned remarks;
    bool zeros_in_data;
    bool common;
    IrVisibility visibility;
    OptOptions opt;
    bool has_level;          /* there was an -O */
    bool is_fast;            /* the last was -Ofast */
    VECTOR(int) lone_passes; /* --run-pass */
    bool no_red_zone, function_sections, data_sections;
    const char *protector;  /* the latest -fstack-protector option that was given */
    CodeOptions turned_off; /* by some option, even if they were not on */
    uint32_t function_alignment;
    bool external_assembler;
    const char *refused_sanitizer; /* an option that names one, or NULL */
    uint32_t most_threads;         /* or 0 */
    Strings assembler_arguments;
    ProfileWishes profile;
    ViewOptions view;
    LinkOptions link;
} Options;

/* ---- The table of options ---- */

typedef enum Shape {
    ALONE,    /* -c */
    JOINED,   /* -std=c99 */
    SEPARATE, /* -o FILE, or -oFILE */
} Shape;

typedef struct Option Option;

/* Gives false if the operand is not valid. */
typedef bool Action(Options *options, const Option *option, const char *operand);

struct Option {
    const char *name; /* NULL for a heading */
    Shape shape;
    const char *operand;
    Action *action;
    size_t field; /* an offset in Options, for the actions that use one */
    int value;
    const char *help; /* NULL for a synonym that --help leaves out */
};

/* Ends with a row that has neither name nor help. */
extern const Option option_table[];

/* arguments.c. These report what they cannot accept, and then give false. The first takes the whole
 * command line, and the second some more of it. Each list ends with NULL.
 */
bool arguments_read(Options *options, char **arguments);
bool arguments_apply(Options *options, const char *const *arguments);

/* sanitizers.c. The first is an Action, whose row has one of these as its value. */
typedef enum SanitizerList { LIST_ENABLED, LIST_RECOVERING, LIST_TRAPPING } SanitizerList;
Action sanitizers_read_option;
bool sanitizers_settle_options(Options *options);

/* help.c */
void help_write_text(Buffer *out, const Target *target);
void help_write_manual(Buffer *out, const Target *target);
void help_write_completion(Buffer *out, const Target *target);

/* help_gcc.c */
void help_write_gcc_features(Buffer *out, const Target *target);

#endif
