/* The actions that the table of options names. */
#ifndef LRCC_DRIVER_OPTION_ACTIONS_H
#define LRCC_DRIVER_OPTION_ACTIONS_H

#include "options.h"

/* The value of a row for map_prefix: it concerns macros, debug information or coverage. */
enum { MAPS_MACROS = 1, MAPS_DEBUG = 2, MAPS_NOTES = 4 };

/* These change the field that the row names. */
Action set_flag, set_text, add_text;

/* What to make, and what to show. */
Action set_goal, set_input_kind, ask, set_view, set_view_format, choose_passes, add_remarks;

/* The language. */
Action set_standard, set_gnu_version, set_excess_precision, set_flexible_arrays, forget_builtin;

/* The preprocessor. */
Action add_macro, map_prefix, want_dependencies, add_quoted_target, add_preprocessor_options,
    add_preprocessor_option;

/* Messages. */
Action choose_warning, choose_group, refuse_implicit_functions, stop_at_first_error,
    set_error_limit, set_color, set_message_format, set_plain_output;

/* Code. */
Action set_level, set_visibility, fix_register, set_tls_model, set_tls_dialect, set_flow_protection,
    set_automatic_fill, set_function_alignment, set_thread_limit, add_assembler_options;

/* Debugging and profiles. */
Action set_debug_level, set_dwarf_version, set_debug_compression, want_coverage, want_profile,
    set_counter_update, add_name_parts;

/* Linking. */
Action add_linker_word, add_linker_words, pass_to_linker, export_symbols, choose_linker,
    omit_standard_files;

#endif
