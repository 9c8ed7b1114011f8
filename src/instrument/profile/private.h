/* What the files of this folder share. */
#ifndef LRCC_INSTRUMENT_PROFILE_PRIVATE_H
#define LRCC_INSTRUMENT_PROFILE_PRIVATE_H

#include "instrument/instrument.h"

/* ---- format.c: gcov's files ---- */

/* A file is a header and then records, each a tag, a length and its contents, in 32-bit words. */
enum {
    GCOV_NOTES_MAGIC = 0x67636e6f, /* "gcno" */
    GCOV_DATA_MAGIC = 0x67636461,  /* "gcda" */
    GCOV_FUNCTION = 0x01000000,
    GCOV_BLOCKS = 0x01410000,
    GCOV_ARCS = 0x01430000,
    GCOV_LINES = 0x01450000,
    GCOV_ARC_COUNTS = 0x01a10000
};

#define GCOV_SUMMARY 0xa1000000U

typedef struct GcovFormat {
    uint32_t length_unit; /* lengths are in words, or in bytes */
    bool has_checksum;    /* after the stamp */
    uint32_t counter_kinds;
} GcovFormat;

/* For a release from OLDEST_GCOV to NEWEST_GCOV. */
GcovFormat gcov_format(GcovVersion version);

uint32_t gcov_get_word(const char *bytes);
void gcov_set_word(char *bytes, uint32_t word);

static inline uint32_t profile_hash(uint32_t hash, uint32_t word) {
    return hash_word((uint64_t)hash * UINT32_MAX + word + 1);
}

/* ---- graph.c ---- */

enum { ENTRY_NODE, EXIT_NODE, FIRST_NODE };

/* A run of instructions that is left only at its end: a block, or its part up to a call. The first
 * two nodes have none, and nor has the last, where all returns meet.
 */
typedef struct Node {
    IrBlock *block;
    IrValue first, last;
    uint32_t first_arc, arc_count;
} Node;

/* The values are gcov's. */
enum ArcFlags {
    ARC_ON_TREE = 1, /* it has no counter */
    ARC_FAKE = 2,    /* to the exit, from a call that may not return */
    ARC_FALLS = 4
};

enum { NO_SUCCESSOR = UINT32_MAX };

typedef struct Arc {
    uint32_t from, to;
    uint32_t successor; /* of the block that `from` ends, if the arc is one of its edges */
    unsigned flags;
} Arc;

typedef struct Graph {
    IrFunction *function;
    VECTOR(Node) nodes;
    VECTOR(Arc) arcs; /* in order of `from`; their counters are in this order too */
    uint32_t counter_count;
    uint32_t checksum; /* of the shape alone */
} Graph;

Graph graph_of(IrFunction *function, Arena *arena);

/* The first instruction that may have code put before it. */
IrValue profile_start_of(const IrFunction *function, const IrBlock *block);

/* ---- profile.c ---- */

typedef struct CountedFunction {
    uint32_t identity, checksum, counter_count;
    IrSymbol *counters;
} CountedFunction;

/* One function's record in a .gcda file. */
typedef struct Counts {
    uint32_t checksum, count;
    const char *bytes; /* NULL if all are 0 */
} Counts;

enum { PROCESS_CALL_COUNT = 7 };

struct Profile {
    IrUnit *unit;
    Diagnostics *diag;
    ProfileOptions options;
    Arena arena, scratch;
    Map identities; /* those in use */
    uint32_t stamp; /* tells this compilation's files from those of other code */
    VECTOR(CountedFunction) counted;
    IrSymbol *process_calls[PROCESS_CALL_COUNT]; /* see counters.c */
    Buffer notes;
    VECTOR(IrSymbol *) unused; /* functions that never ran */
    bool has_counts;
    Map counts;             /* by identity */
    uint64_t largest_count; /* in the whole program */
};

/* ---- notes.c ---- */

void notes_begin(Profile *profile);
void notes_add(Profile *profile, const Graph *graph, uint32_t identity);
void notes_finish(Profile *profile);

/* ---- counters.c and register.c ---- */

/* Gives their array. The graph is stale afterwards. */
IrSymbol *counters_add(Profile *profile, const Graph *graph);
void counters_wrap_process_calls(Profile *profile, IrFunction *function);

IrFunctions register_counters(Profile *profile);

/* ---- counts.c and feedback.c ---- */

/* Fills in the last three fields of the Profile, or warns. */
void counts_read(Profile *profile);
uint64_t counts_get(const Counts *counts, uint32_t index);

void feedback_apply(Profile *profile, const Graph *graph, uint32_t identity);

#endif
