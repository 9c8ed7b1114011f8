/* Counting what a program runs, for gcov and for the optimizer; and the calls that profilers need.
 *
 * A function is taken as lowering leaves it. graph.c finds its arcs, and picks the few that need a
 * counter. From there:
 *
 *   -ftest-coverage   notes.c describes the arcs and their source lines, in a .gcno file.
 *   -fprofile-arcs    counters.c adds the counters, and register.c hands them to the system's
 *                     libgcov, which adds them to a .gcda file when the program ends.
 *   -fprofile-use     counts.c reads that file, and feedback.c puts the counts on the IR's edges.
 *
 * targets.c and promotion.c do the last two for indirect calls. hooks.c has -finstrument-functions
 * and -pg.
 */
#ifndef LRCC_INSTRUMENT_PROFILE_H
#define LRCC_INSTRUMENT_PROFILE_H

#include "ir/ir.h"

/* Four characters by which gcov's files and its library name their release, such as "B22*" for
 * gcc 12.2. The layouts differ between releases.
 */
typedef uint32_t GcovVersion;

enum { OLDEST_GCOV = 9, NEWEST_GCOV = 16 };

/* The major number, or 0 if this is no version. */
int gcov_release(GcovVersion version);

/* Finds it in the bytes of a libgcov.a, or gives 0. */
GcovVersion gcov_version_of_library(const Buffer *archive);

typedef struct ProfileOptions {
    bool writes_notes, adds_counters;
    bool counts_targets;   /* of indirect calls, as well as arcs */
    bool promotes_calls;   /* by those counts */
    bool is_shared;        /* -fPIC */
    bool is_atomic;        /* so that threads lose no counts */
    GcovVersion version;   /* for the first two */
    const char *data_path; /* of the .gcda file, to be written or as it was read */
    const Buffer *data;    /* under -fprofile-use, if there is such a file */
    bool corrects_counts;  /* that do not add up, in place of a warning */
    bool is_partial;       /* so that what never ran need not be cold */

    const char *folder;         /* the current one */
    bool has_absolute_paths;    /* in the notes */
    const PrefixMaps *prefixes; /* for those paths */
} ProfileOptions;

typedef struct Profile Profile;

Profile *profile_new(IrUnit *unit, Diagnostics *diag, ProfileOptions options);
void profile_free(Profile *profile);

/* Takes a function that was lowered with `marks_statements`, and removes the marks. One that is not
 * `wanted` gets no counters, notes or feedback. Says whether it holds the function back.
 */
bool profile_function(Profile *profile, IrFunction *function, bool is_wanted);

/* After the last function. Gives those that were held back, and those that the counters need. */
IrFunctions profile_finish(Profile *profile);

/* The .gcno file, after that. */
Buffer *profile_notes(Profile *profile);

/* ---- hooks.c ---- */

typedef struct ProfileHooks {
    IrSymbol *enter, *exit; /* looked up on first use */
} ProfileHooks;

/* -finstrument-functions, for a function as it is lowered. */
void profile_add_hooks(ProfileHooks *hooks, IrUnit *unit, IrFunction *function);

/* -pg, for a function that has been optimized. It may run on any thread. */
void profile_count_entry(IrFunction *function, const Target *target, IrSymbol *counter);

#endif
