/* What the command line asks for. */
#ifndef LRCC_DRIVER_OPTIONS_H
#define LRCC_DRIVER_OPTIONS_H

#include "opt/opt.h"
#include "view/view.h"

typedef VECTOR(const char *) Strings;

/* Where to stop. Of two goals, the earlier wins. */
typedef enum Goal {
    GOAL_PREPROCESSED,
    GOAL_TOKENS,
    GOAL_CHECKED,
    GOAL_IR,
    GOAL_OPTIMIZED_IR,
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
    bool omits_system, has_phony_targets;
    const char *file;
    Strings targets; /* quoted for make */
} DependencyOptions;

typedef struct LinkOptions {
    bool shared, is_static, no_pie, relocatable;
    bool no_start_files, no_libraries;
    Strings folders;
} LinkOptions;

typedef struct Options {
    Arena arena;
    VECTOR(Input) inputs;
    InputKind forced_kind; /* by the latest -x */
    const char *output;
    Goal goal;
    Buffer answer; /* to --help and the like, which then is all that lrcc does */
    bool verbose, dry_run;

    Language language;
    DiagOptions diag;
    VECTOR(WarningOption) warnings;

    VECTOR(MacroOption) macros;
    Strings first_includes;
    Strings quote_folders, folders, system_folders, last_folders;
    bool no_standard_folders, no_line_markers, prints_macros;
    bool freestanding, pthread;
    DependencyOptions dependencies;

    bool wrapv, common, no_builtin;
    IrVisibility visibility;
    OptOptions opt;
    VECTOR(int) lone_passes; /* --run-pass */
    bool keep_frame_pointer, no_red_zone, function_sections, data_sections;
    bool external_assembler;
    Strings assembler_arguments;
    ViewOptions view;
    LinkOptions link;
} Options;

/* Reports what it cannot accept, and then gives false. */
bool options_read(Options *options, char **arguments);

/* gcc_options.c: options of gcc's that lrcc has no code for. */
bool gcc_option_is_harmless(const char *argument);
bool gcc_option_changes_behaviour(const char *argument);
bool gcc_has_warning(const char *name);

#endif
