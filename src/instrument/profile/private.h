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
    GCOV_ARC_COUNTS = 0x01a10000,
    GCOV_TARGET_COUNTS = 0x01a30000 /* gcov skips this kind of counter, so lrcc has its own use */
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

/* An array of counters in the program. The symbol is NULL if there are none. */
typedef struct Counters {
    IrSymbol *symbol;
    uint32_t count;
} Counters;

typedef struct CountedFunction {
    IrSymbol *symbol;
    uint32_t identity, checksum;
    Counters arcs, targets;
} CountedFunction;

/* The same two, as a .gcda file has them. */
typedef struct CounterList {
    const char *bytes; /* NULL if all are 0 */
    uint32_t count;
} CounterList;

typedef struct Counts {
    uint32_t checksum;
    CounterList arcs, targets;
} Counts;

typedef VECTOR(IrValue) Sites;

/* A function with indirect calls, and one that they might be turned into calls of. */
typedef struct Caller {
    IrFunction *function;
    Sites sites;
    const CounterList *sketches;
} Caller;

typedef struct Callee {
    IrSymbol *symbol;
    float count;
    const struct Callee *next; /* with the same key */
} Callee;

enum { PROCESS_CALL_COUNT = 7 };

struct Profile {
    IrUnit *unit;
    Diagnostics *diag;
    ProfileOptions options;
    Arena arena, scratch;
    Map identities; /* those in use */
    uint32_t stamp; /* tells this compilation's files from those of other code */
    Buffer notes;
    Map addressed; /* the functions whose addresses are taken, by index */

    /* For adding counters. */
    VECTOR(CountedFunction) counted;
    IrSymbol *process_calls[PROCESS_CALL_COUNT];
    IrBuilder target_counter; /* has no function until there is an indirect call */
    bool has_ended;           /* so that the back end owns that function */

    /* For using them. */
    bool has_counts;
    Map counts;                /* by identity */
    uint64_t largest_count;    /* in the whole program */
    VECTOR(IrSymbol *) unused; /* functions that never ran */
    VECTOR(Caller) callers;
    Map targets; /* a Callee, by its key plus 1 */
};

/* ---- notes.c ---- */

void notes_begin(Profile *profile);
void notes_add(Profile *profile, const Graph *graph, uint32_t identity);
void notes_finish(Profile *profile);

/* ---- counters.c and register.c ---- */

Counters counters_new(IrUnit *unit, uint32_t count);
void counters_add_one(IrBuilder *builder, IrValue address, bool is_atomic);

/* The graph is stale afterwards. */
Counters counters_add(Profile *profile, const Graph *graph);
void counters_revise_calls(Profile *profile, IrFunction *function);

/* Adds a constructor and a destructor to the list. */
void register_counters(Profile *profile, IrFunctions *functions);

/* ---- counts.c and feedback.c ---- */

/* Warns if it cannot. */
void counts_read(Profile *profile);
uint64_t counts_get(const CounterList *list, uint32_t index);

void feedback_apply(Profile *profile, const Graph *graph, uint32_t identity);

/* ---- targets.c and promotion.c: indirect calls ---- */

enum { SKETCH_SIZE = 64 }; /* the counters of one call */

Sites targets_find_sites(const IrFunction *function, Arena *arena);
void targets_count(Profile *profile, IrFunction *function, CountedFunction *counted);
void targets_note_addresses(Profile *profile, IrFunction *function);
IrFunction *targets_build_counter(Profile *profile);

/* The first follows the last function. The second then says if code may take one's address. */
void targets_note_addresses_in_data(Profile *profile);
bool targets_may_name(const Profile *profile, const IrSymbol *symbol);

/* The most often that a call can have reached the functions with one key. */
typedef struct Estimate {
    uint32_t key;
    float count;
} Estimate;

typedef VECTOR(Estimate) Estimates;

/* The part of a function's identity that the counters know it by. */
uint32_t targets_key(uint32_t identity);

/* How often a call ran; and the keys that it may have reached at least so often. */
float targets_total(const CounterList *sketches, uint32_t site);
Estimates targets_estimate(const CounterList *sketches, uint32_t site, float least, Arena *arena);

/* The first follows feedback_apply, and says whether the second will give the function back. */
bool promotion_take(Profile *profile, IrFunction *function, uint32_t identity);
void promotion_finish(Profile *profile, IrFunctions *functions);

#endif
