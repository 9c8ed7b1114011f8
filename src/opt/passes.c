/* The table of passes, and the order in which they run. The list is fixed: nothing iterates until
 * nothing changes, so the time is a small multiple of the function's size.
 */
#include "opt/calls/calls.h"
#include "opt/loop/loop.h"
#include "opt/scalar/scalar.h"
#include "opt/vector/vector.h"

#include <time.h>

typedef struct PassInfo {
    const char *name, *summary;
    bool (*run)(Pass *pass);
    int level;
    unsigned needs;
    bool merges_paths;      /* see IrNotes */
    bool hinders_debugging; /* so -Og does without it */
} PassInfo;

enum {
    INLINE,
    SETJMP,
    SSA,
    SIMPLIFY,
    SIZE_QUERIES,
    CONSTANT_QUERIES,
    LIBRARY,
    CHECKS,
    SCALARS,
    DEAD_CODE,
    SIMPLIFY_CFG,
    THREAD_JUMPS,
    TAIL_RECURSION,
    INLINE_RECURSION,
    ARGUMENTS,
    ROTATE,
    UNROLL,
    HOIST,
    UNSWITCH,
    RECIPROCALS,
    PROMOTE,
    LOADS,
    DEAD_STORES,
    FINAL_VALUES,
    IF_CONVERSION,
    LOOP_IDIOMS,
    VECTORIZE_SHORT,
    VECTORIZE,
    COMMONING,
    STORE_MERGING,
    SLP,
    STRENGTH,
    WIDEN,
    PARTIAL_UNROLL,
    REASSOCIATE,
    SINCOS,
    CONDITIONALS,
    RETURNS,
    SCHEDULE,
    DEMOTE,
    PASS_COUNT,
    END = PASS_COUNT /* of a list of passes */
};

enum { FACT_LOOPS = FACT_SSA | FACT_FLOW | FACT_PREHEADERS };

/* clang-format off */
static const PassInfo PASSES[PASS_COUNT] = {
    [INLINE] = {
        .name = "inline", .run = inline_calls, .level = 0, .needs = FACT_FLOW | FACT_FREQUENCIES,
        .summary = "Replace a call with the body of its callee"},
    [SETJMP] = {
        .name = "setjmp", .run = prepare_for_setjmp, .level = 1, .needs = FACT_FLOW,
        .summary = "Keep in memory what a longjmp may come back to; runs wherever one may"},
    [SSA] = {
        .name = "ssa", .run = construct_ssa, .level = 1, .needs = FACT_FLOW,
        .summary = "Turn variables into values and phis; runs whenever a pass needs it"},
    [SIMPLIFY] = {
        .name = "simplify", .run = simplify, .level = 1, .needs = FACT_SSA | FACT_FLOW,
        .summary = "Fold constants, apply algebra, and reuse equal values and loads"},
    [SIZE_QUERIES] = {
        .name = "sizes", .run = answer_size_queries, .level = 1, .needs = FACT_SSA,
        .summary = "Answer __builtin_object_size"},
    [CONSTANT_QUERIES] = {
        .name = "known", .run = answer_constant_queries, .level = 1, .needs = FACT_SSA,
        .summary = "Answer __builtin_constant_p"},
    [LIBRARY] = {
        .name = "library", .run = expand_library_calls, .level = 1, .needs = FACT_SSA,
        .summary = "Do the work of strcpy, memset, pow and the like in place, where enough is known"},
    [CHECKS] = {
        .name = "checks", .run = remove_needless_checks, .level = 1, .needs = FACT_SSA | FACT_FLOW,
        .summary = "Delete the sanitizers' checks that cannot fail"},
    [SCALARS] = {
        .name = "scalars", .run = replace_slots_by_scalars, .level = 1, .needs = FACT_SSA,
        .hinders_debugging = true,
        .summary = "Split small structs and arrays into variables"},
    [DEAD_CODE] = {
        .name = "dead", .run = remove_dead_code, .level = 1, .needs = FACT_SSA,
        .summary = "Delete what no side effect needs"},
    [SIMPLIFY_CFG] = {
        .name = "tidy", .run = simplify_cfg, .level = 1, .needs = FACT_SSA,
        .summary = "Skip empty blocks and join straight runs of them"},
    [THREAD_JUMPS] = {
        .name = "thread", .run = thread_jumps, .level = 2,
        .needs = FACT_SSA | FACT_FLOW | FACT_FREQUENCIES,
        .summary = "Go round a branch whose outcome is known on the way in"},
    [TAIL_RECURSION] = {
        .name = "recursion", .run = remove_tail_recursion, .level = 2, .needs = FACT_SSA,
        .summary = "Turn a function's last call, to itself, into a loop"},
    [INLINE_RECURSION] = {
        .name = "unfold", .run = inline_recursion, .level = 2, .needs = FACT_SSA,
        .summary = "Inline a small function into itself"},
    [ARGUMENTS] = {
        .name = "arguments", .run = drop_arguments, .level = 2, .needs = FACT_SSA,
        .summary = "Stop passing a static function what is constant or unused"},
    [ROTATE] = {
        .name = "rotate", .run = rotate_loops, .level = 1, .needs = FACT_LOOPS,
        .hinders_debugging = true,
        .summary = "Test a loop once on entry, and then at the bottom"},
    [UNROLL] = {
        .name = "unroll", .run = unroll_loops, .level = 2, .needs = FACT_LOOPS | FACT_MEASURED,
        .summary = "Write out a small loop that makes a few known trips"},
    [HOIST] = {
        .name = "hoist", .run = hoist_invariants, .level = 1, .needs = FACT_LOOPS | FACT_FREQUENCIES,
        .hinders_debugging = true,
        .summary = "Compute loop-invariant values once, before the loop"},
    [UNSWITCH] = {
        .name = "unswitch", .run = unswitch_loops, .level = 3,
        .needs = FACT_LOOPS | FACT_FREQUENCIES,
        .summary = "Copy a loop for each outcome of a test that it does not change"},
    [RECIPROCALS] = {
        .name = "divisions", .run = share_reciprocals, .level = 1, .needs = FACT_LOOPS,
        .summary = "Under -freciprocal-math, let several divisions share one reciprocal"},
    [PROMOTE] = {
        .name = "promote", .run = promote_memory, .level = 2, .needs = FACT_LOOPS,
        .summary = "Store once after a loop what each trip stores at one address"},
    [LOADS] = {
        .name = "loads", .run = remove_redundant_loads, .level = 2,
        .needs = FACT_LOOPS | FACT_FREQUENCIES,
        .summary = "Reuse what the ways into a join have loaded or stored"},
    [DEAD_STORES] = {
        .name = "stores", .run = remove_dead_stores, .level = 2, .needs = FACT_SSA | FACT_FLOW,
        .summary = "Delete stores that nothing can read, and memory that is only freed"},
    [FINAL_VALUES] = {
        .name = "finals", .run = replace_final_values, .level = 2, .needs = FACT_LOOPS,
        .summary = "Run only the last trip of a loop that does nothing but count"},
    [IF_CONVERSION] = {
        .name = "branches", .run = convert_branches, .level = 2, .needs = FACT_SSA,
        .merges_paths = true,
        .summary = "Turn short branches into selects, and runs of tests into fewer"},
    [LOOP_IDIOMS] = {
        .name = "fills", .run = recognize_loop_idioms, .level = 2, .needs = FACT_LOOPS | FACT_MEASURED,
        .summary = "Let memset or memmove do most of a long loop that fills or copies"},
    [VECTORIZE_SHORT] = {
        .name = "rows", .run = vectorize_short_loops, .level = 2, .needs = FACT_LOOPS,
        .summary = "Do a loop of a few known trips with vectors, in place of unrolling it"},
    [VECTORIZE] = {
        .name = "vectorize", .run = vectorize_loops, .level = 2, .needs = FACT_LOOPS | FACT_MEASURED,
        .summary = "Do several iterations of a loop at once, in the lanes of vectors"},
    [COMMONING] = {
        .name = "carry", .run = reuse_across_iterations, .level = 2, .needs = FACT_LOOPS,
        .summary = "Keep in a register what one trip stores and the next one loads"},
    [STORE_MERGING] = {
        .name = "merge", .run = merge_stores, .level = 2, .needs = FACT_LOOPS,
        .summary = "Make one store of several small ones to neighbouring addresses"},
    [SLP] = {
        .name = "slp", .run = vectorize_statements, .level = 2, .needs = FACT_LOOPS,
        .summary = "Do like statements on neighbouring members at once, in the lanes of vectors"},
    [STRENGTH] = {
        .name = "strides", .run = reduce_strength, .level = 2, .needs = FACT_LOOPS,
        .summary = "Work out most of an address that follows a counter before the loop"},
    [WIDEN] = {
        .name = "widen", .run = widen_indexes, .level = 2, .needs = FACT_LOOPS | FACT_FREQUENCIES,
        .summary = "Keep in 64 bits an int that a loop keeps using as an index"},
    [PARTIAL_UNROLL] = {
        .name = "repeat", .run = unroll_long_loops, .level = 2, .needs = FACT_LOOPS | FACT_MEASURED,
        .summary = "By the profile, make several trips of a long loop between tests"},
    [REASSOCIATE] = {
        .name = "regroup", .run = reassociate, .level = 2, .needs = FACT_LOOPS,
        .summary = "Reorder a long sum so that its slowest term comes last"},
    [SINCOS] = {
        .name = "sincos", .run = merge_sines_and_cosines, .level = 2, .needs = FACT_SSA,
        .summary = "Get the sine and cosine of one angle from one call"},
    [CONDITIONALS] = {
        .name = "chains", .run = use_conditional_instructions, .level = 2, .needs = FACT_SSA,
        .merges_paths = true,
        .summary = "On AArch64, make one branch of two tests, and select floats without one"},
    [RETURNS] = {
        .name = "returns", .run = duplicate_returns, .level = 2, .needs = FACT_SSA | FACT_FLOW,
        .summary = "Copy returns, for tail calls and paths without a frame"},
    [SCHEDULE] = {
        .name = "schedule", .run = schedule, .level = 1, .needs = FACT_LOOPS | FACT_FREQUENCIES,
        .hinders_debugging = true,
        .summary = "Move addresses, tests and cold values next to their users"},
    [DEMOTE] = {
        .name = "demote", .run = demote_long_live_ranges, .level = 1, .needs = FACT_SSA | FACT_FLOW,
        .summary = "Keep the longest-lived values in memory, if there are thousands"},
};
/* clang-format on */

_Static_assert((int)PASS_COUNT <= MOST_PASSES, "OptOptions has a bit for each pass");

/* A pass, and those that clean up after it if it has changed anything. */
typedef struct Step {
    uint8_t pass, if_changed[7];
} Step;

/* clang-format off */
static const Step ARRIVAL_STEPS[] = {
    {SSA,              {END}},
    {END,              {END}},
};

static const Step EARLY_STEPS[] = {
    {INLINE,           {END}},
    {SIMPLIFY,         {END}},
    {SIZE_QUERIES,     {SIMPLIFY, END}},
    {CONSTANT_QUERIES, {SIMPLIFY, END}},
    {LIBRARY,          {SIMPLIFY, END}},
    {CHECKS,           {END}},
    {SCALARS,          {SIMPLIFY, CHECKS, SCALARS, END}},
    {DEAD_CODE,        {END}},
    {SIMPLIFY_CFG,     {END}},
    {THREAD_JUMPS,     {SIMPLIFY, DEAD_CODE, SIMPLIFY_CFG, END}},
    {TAIL_RECURSION,   {SIMPLIFY, END}},
    {INLINE_RECURSION, {INLINE_RECURSION, SIMPLIFY, SIMPLIFY_CFG, END}},
    {END,              {END}},
};

static const Step LATE_STEPS[] = {
    {ARGUMENTS,        {END}},
    {SIZE_QUERIES,     {SIMPLIFY, END}},
    {CONSTANT_QUERIES, {SIMPLIFY, DEAD_CODE, SIMPLIFY_CFG, END}},
    {THREAD_JUMPS,     {SIMPLIFY_CFG, END}},
    {ROTATE,           {SIMPLIFY, SIMPLIFY_CFG, END}},
    {VECTORIZE_SHORT,  {SIMPLIFY, DEAD_CODE, SIMPLIFY_CFG, END}},
    {UNROLL,           {SIMPLIFY, SIMPLIFY_CFG, UNROLL, SIMPLIFY, SIMPLIFY_CFG, SCALARS, END}},
    {HOIST,            {END}},
    {UNSWITCH,         {SIMPLIFY_CFG, HOIST, UNSWITCH, SIMPLIFY_CFG, HOIST, END}},
    {RECIPROCALS,      {HOIST, END}},
    {PROMOTE,          {END}},
    {LOADS,            {END}},
    {SIMPLIFY,         {END}},
    {CHECKS,           {END}},
    {DEAD_STORES,      {END}},
    {DEAD_CODE,        {END}},
    {SIMPLIFY_CFG,     {END}},
    {IF_CONVERSION,    {SIMPLIFY_CFG, SIMPLIFY, DEAD_CODE, END}},
    {FINAL_VALUES,     {SIMPLIFY, DEAD_CODE, SIMPLIFY_CFG, END}},
    {LOOP_IDIOMS,      {END}},
    {VECTORIZE,        {SIMPLIFY, DEAD_CODE, SIMPLIFY_CFG, END}},
    {COMMONING,        {END}},
    {STORE_MERGING,    {END}},
    {SLP,              {END}},
    {STRENGTH,         {DEAD_CODE, END}},
    {WIDEN,            {DEAD_CODE, END}},
    {PARTIAL_UNROLL,   {SIMPLIFY_CFG, SIMPLIFY, DEAD_CODE, END}},
    {REASSOCIATE,      {DEAD_CODE, END}},
    {SINCOS,           {END}},
    {CONDITIONALS,     {SIMPLIFY_CFG, END}},
    {RETURNS,          {END}},
    {SCHEDULE,         {DEAD_CODE, END}},
    {DEMOTE,           {END}},
    {END,              {END}},
};
/* clang-format on */

static const Step *const STEPS[] = {
    [PHASE_ARRIVAL] = ARRIVAL_STEPS, [PHASE_EARLY] = EARLY_STEPS, [PHASE_LATE] = LATE_STEPS};

int opt_pass_number(const char *name) {
    for (int number = 0; number < PASS_COUNT; number++)
        if (strcmp(PASSES[number].name, name) == 0)
            return number;
    return -1;
}

void opt_list_passes(Buffer *out) {
    for (const PassInfo *info = PASSES; info < PASSES + PASS_COUNT; info++)
        buffer_printf(out, "%-10s -O%d  %s\n", info->name, info->level, info->summary);
}

void pass_report_times(Optimizer *optimizer) {
    for (int number = 0; number < PASS_COUNT; number++)
        buffer_printf(optimizer->options.report, "%-10s %8.2f ms\n", PASSES[number].name,
                      1e3 * optimizer->seconds[number]);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void verify(const IrFunction *function) {
    Buffer error = {0};
    if (!ir_verify(function, &error))
        internal_error("the pass left bad IR: %s", buffer_text(&error));
    buffer_free(&error);
}

static void provide_flow(Pass *pass) {
    if (pass->facts & FACT_FLOW)
        return;
    arena_reset(pass->flow_arena);
    pass->flow = ir_analyze_flow(pass->function, pass->flow_arena);
    pass->facts = FACT_FLOW;
}

static void provide_facts(Pass *pass, unsigned needs) {
    if (needs & FACT_FLOW)
        provide_flow(pass);
    if (needs & ~pass->facts & FACT_PREHEADERS) {
        add_preheaders(pass);
        provide_flow(pass);
        pass->facts |= FACT_PREHEADERS;
    }
    if ((needs & FACT_MEASURED) && pass->function->profile.is_known)
        needs |= FACT_FREQUENCIES;
    if (needs & ~pass->facts & FACT_FREQUENCIES) {
        ir_estimate_frequencies(pass->function, pass->arena);
        pass->facts |= FACT_FREQUENCIES;
    }
}

/* A pass's time includes that of working out the facts that it needs. */
static bool run_pass(Pass *pass, int number) {
    Optimizer *optimizer = pass->optimizer;
    const OptOptions *options = &optimizer->options;
    const PassInfo *info = &PASSES[number];
    if ((info->needs & FACT_SSA) && !pass->function->is_ssa)
        run_pass(pass, SSA);
    double start = options->time_passes ? now() : 0;
    fault_note_activity(info->name, pass->function->symbol->name);
    provide_facts(pass, info->needs);
    IrNotes *notes = pass->function->notes;
    if (notes)
        notes->merges_paths = info->merges_paths;
    bool changed = info->run(pass);
    if (notes)
        notes->merges_paths = false;
    arena_reset(pass->arena);
    if (options->time_passes)
        optimizer->seconds[number] += now() - start;
    if (options->verify_each)
        verify(pass->function);
    if (changed && optimizer->output.after_pass)
        optimizer->output.after_pass(optimizer->output.context, info->name, pass->function);
    if (options->dumped_passes >> number & 1) {
        buffer_printf(options->report, "# after %s\n", info->name);
        ir_print_function(options->report, pass->function);
    }
    return changed;
}

Pass pass_start(Optimizer *optimizer, IrFunction *function, Phase phase, uint32_t worker) {
    Workspace *workspace = &optimizer->workspaces[worker];
    return (Pass){.optimizer = optimizer,
                  .function = function,
                  .arena = &workspace->arena,
                  .flow_arena = &workspace->flow_arena,
                  .phase = phase};
}

void opt_run_pass(Optimizer *optimizer, int number, IrFunction *function) {
    Pass pass = pass_start(optimizer, function, PHASE_EARLY, 0);
    run_pass(&pass, number);
}

static bool run_if_enabled(Pass *pass, int number, int level) {
    const OptOptions *options = &pass->optimizer->options;
    return PASSES[number].level <= level && !(options->debug && PASSES[number].hinders_debugging) &&
           (number != CHECKS || pass->function->has_checks) &&
           !(options->disabled_passes >> number & 1) && run_pass(pass, number);
}

void pass_run_phase(Pass *pass) {
    const OptOptions *options = &pass->optimizer->options;
    const IrFunction *function = pass->function;
    int level = function->options & CODE_UNOPTIMIZED ? 0 : options->debug ? 1 : options->level;
    if (level == 2 && function->profile.calls > 0)
        level = 3; /* those passes then grow only what is hot */
    if (level == 0 && pass->phase != PHASE_EARLY)
        return;
    if (pass->phase == PHASE_ARRIVAL && !function->is_ssa)
        restrict_drop_reassigned(pass->function);
    if (pass->phase == PHASE_ARRIVAL && options->debug)
        give_variables_homes(pass);
    if (pass->phase == PHASE_ARRIVAL && function->calls_setjmp)
        run_pass(pass, SETJMP);
    for (const Step *step = STEPS[pass->phase]; step->pass != END; step++)
        if (run_if_enabled(pass, step->pass, level))
            for (const uint8_t *next = step->if_changed; *next != END; next++)
                run_if_enabled(pass, *next, level);
    if (level == 0 && options->level > 0)
        answer_without_optimizing(pass);
    if (level > 0 && !function->is_ssa)
        run_pass(pass, SSA);
}
