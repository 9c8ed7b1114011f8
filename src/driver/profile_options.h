/* Part of options.h: what is asked of coverage, profiles and profilers. */
#ifndef LRCC_DRIVER_PROFILE_OPTIONS_H
#define LRCC_DRIVER_PROFILE_OPTIONS_H

#include "diag/diag.h"

typedef enum CounterUpdate { UPDATE_UNSTATED, UPDATE_SINGLE, UPDATE_ATOMIC } CounterUpdate;

typedef struct ProfileWishes {
    bool notes, arcs, generate, use;
    CounterUpdate update;
    const char *folder, *data_file, *notes_file, *stripped_folder; /* each may be NULL */
    const char *only_files, *not_files; /* regular expressions between semicolons, or NULL */
    PrefixMaps prefixes;
    bool absolute_paths, correction, partial_training;

    bool hooks;                                 /* -finstrument-functions */
    Strings unhooked_files, unhooked_functions; /* parts of their names */
    bool gprof;
    bool stack_usage;
} ProfileWishes;

static inline bool profile_wants_counters(const ProfileWishes *wishes) {
    return wishes->arcs || wishes->generate;
}

/* All three must see the same flow graph, so they are lowered alike. */
static inline bool profile_wants_graph(const ProfileWishes *wishes) {
    return profile_wants_counters(wishes) || wishes->notes || wishes->use;
}

#endif
