/* The table of passes, and the order in which they run. The list is fixed: nothing iterates until
 * nothing changes, so the time is a small multiple of the function's size.
 */
#include "opt/calls/calls.h"
#include "opt/loop/loop.h"
#include "opt/scalar/scalar.h"

#include <time.h>

typedef struct PassInfo {
    const char *name, *summary;
    bool (*run)(Pass *pass);
    int level;
    unsigned needs;
} PassInfo;

enum {
    INLINE,
    SSA,
    SIMPLIFY,
    SIZES,
    KNOWN,
    SCALARS,
    DEAD,
    TIDY,
    THREAD,
    RECURSION,
    UNFOLD,
    ROTATE,
    UNROLL,
    HOIST,
    LOADS,
    BRANCHES,
    FILLS,
    CARRY,
    STRIDES,
    RETURNS,
    SCHEDULE,
    DEMOTE,
    PASS_COUNT
};

enum { FACT_LOOPS = FACT_SSA | FACT_FLOW | FACT_PREHEADERS };

/* clang-format off */
static const PassInfo PASSES[PASS_COUNT] = {
    [INLINE]   = {"inline",   "Replace a call with the body of its callee",
                  inline_calls, 0, FACT_FLOW | FACT_FREQUENCIES},
    [SSA]      = {"ssa",      "Turn variables into values and phis; runs whenever a pass needs it",
                  construct_ssa, 1, FACT_FLOW},
    [SIMPLIFY] = {"simplify", "Fold constants, apply algebra, and reuse equal values and loads",
                  simplify, 1, FACT_SSA | FACT_FLOW},
    [SIZES]    = {"sizes",    "Answer __builtin_object_size",
                  answer_size_queries, 1, FACT_SSA},
    [KNOWN]    = {"known",    "Answer __builtin_constant_p",
                  answer_constant_queries, 1, FACT_SSA},
    [SCALARS]  = {"scalars",  "Split small structs and arrays into variables",
                  replace_slots_by_scalars, 1, FACT_SSA},
    [DEAD]     = {"dead",     "Delete what no side effect needs",
                  remove_dead_code, 1, FACT_SSA},
    [TIDY]     = {"tidy",     "Skip empty blocks and join straight runs of them",
                  simplify_cfg, 1, FACT_SSA},
    [THREAD]   = {"thread",   "Go round a branch whose outcome is known on the way in",
                  thread_jumps, 2, FACT_SSA | FACT_FLOW | FACT_FREQUENCIES},
    [RECURSION] = {"recursion", "Turn a function's last call, to itself, into a loop",
                  remove_tail_recursion, 2, FACT_SSA},
    [UNFOLD]   = {"unfold",   "Inline a small function into itself",
                  inline_recursion, 2, FACT_SSA},
    [ROTATE]   = {"rotate",   "Test a loop once on entry, and then at the bottom",
                  rotate_loops, 1, FACT_LOOPS},
    [UNROLL]   = {"unroll",   "Write out a small loop that makes a few known trips",
                  unroll_loops, 2, FACT_LOOPS},
    [HOIST]    = {"hoist",    "Compute loop-invariant values once, before the loop",
                  hoist_invariants, 1, FACT_LOOPS | FACT_FREQUENCIES},
    [LOADS]    = {"loads",    "Reuse what the ways into a join have loaded or stored",
                  remove_redundant_loads, 2, FACT_LOOPS | FACT_FREQUENCIES},
    [BRANCHES] = {"branches", "Turn short branches into selects, and runs of tests into fewer",
                  convert_branches, 2, FACT_SSA},
    [FILLS]    = {"fills",    "Let memset or memmove do most of a long loop that fills or copies",
                  recognize_loop_idioms, 2, FACT_LOOPS},
    [CARRY]    = {"carry",    "Keep in a register what one trip stores and the next one loads",
                  reuse_across_iterations, 2, FACT_LOOPS},
    [STRIDES]  = {"strides",  "Work out most of an address that follows a counter before the loop",
                  reduce_strength, 2, FACT_LOOPS},
    [RETURNS]  = {"returns",  "Copy returns, for tail calls and paths without a frame",
                  duplicate_returns, 2, FACT_SSA | FACT_FLOW},
    [SCHEDULE] = {"schedule", "Move addresses, tests and cold values next to their users",
                  schedule, 1, FACT_LOOPS | FACT_FREQUENCIES},
    [DEMOTE]   = {"demote",   "Keep the longest-lived values in memory, if there are thousands",
                  demote_long_live_ranges, 1, FACT_SSA | FACT_FLOW},
};
/* clang-format on */

/* A step marked as a sequel runs only if the step that it follows changed something. */
enum { SEQUEL = 0x80, END = 0xff };

/* clang-format off */
static const uint8_t STEPS[][48] = {
    [PHASE_ARRIVAL] = {
        SSA,
        END},
    [PHASE_EARLY] = {
        INLINE,
        SIMPLIFY,
        SIZES,    SEQUEL | SIMPLIFY,
        KNOWN,    SEQUEL | SIMPLIFY,
        SCALARS,  SEQUEL | SIMPLIFY, SEQUEL | SCALARS,
        DEAD,
        TIDY,
        THREAD,   SEQUEL | SIMPLIFY, SEQUEL | DEAD, SEQUEL | TIDY,
        RECURSION, SEQUEL | SIMPLIFY,
        UNFOLD,   SEQUEL | UNFOLD, SEQUEL | SIMPLIFY, SEQUEL | TIDY,
        END},
    [PHASE_LATE] = {
        SIZES,    SEQUEL | SIMPLIFY,
        KNOWN,    SEQUEL | SIMPLIFY, SEQUEL | DEAD, SEQUEL | TIDY,
        THREAD,   SEQUEL | TIDY,
        ROTATE,   SEQUEL | SIMPLIFY, SEQUEL | TIDY,
        UNROLL,   SEQUEL | SIMPLIFY, SEQUEL | TIDY,
                  SEQUEL | UNROLL, SEQUEL | SIMPLIFY, SEQUEL | TIDY, SEQUEL | SCALARS,
        HOIST,
        LOADS,
        SIMPLIFY,
        DEAD,
        TIDY,
        BRANCHES, SEQUEL | TIDY, SEQUEL | SIMPLIFY, SEQUEL | DEAD,
        FILLS,
        CARRY,
        STRIDES,  SEQUEL | DEAD,
        RETURNS,
        SCHEDULE, SEQUEL | DEAD,
        DEMOTE,
        END},
};
/* clang-format on */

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

void report_pass_times(Optimizer *optimizer) {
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
    note_activity(info->name, pass->function->symbol->name);
    provide_facts(pass, info->needs);
    bool changed = info->run(pass);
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

Pass start_pass(Optimizer *optimizer, IrFunction *function, Phase phase, uint32_t worker) {
    Workspace *workspace = &optimizer->workspaces[worker];
    return (Pass){.optimizer = optimizer,
                  .function = function,
                  .arena = &workspace->arena,
                  .flow_arena = &workspace->flow_arena,
                  .phase = phase};
}

void opt_run_pass(Optimizer *optimizer, int number, IrFunction *function) {
    Pass pass = start_pass(optimizer, function, PHASE_EARLY, 0);
    run_pass(&pass, number);
}

void run_phase(Pass *pass) {
    const OptOptions *options = &pass->optimizer->options;
    const IrFunction *function = pass->function;
    int level = is_left_unoptimized(function) ? 0 : options->debug ? 1 : options->level;
    if (level == 0 && pass->phase != PHASE_EARLY)
        return;
    bool changed = false;
    for (const uint8_t *step = STEPS[pass->phase]; *step != END; step++) {
        int number = *step & ~SEQUEL;
        bool is_on = PASSES[number].level <= level && !(options->disabled_passes >> number & 1);
        if (!(*step & SEQUEL))
            changed = is_on && run_pass(pass, number);
        else if (is_on && changed)
            run_pass(pass, number);
    }
    if (level == 0 && options->level > 0)
        answer_without_optimizing(pass);
    if (level > 0 && !function->is_ssa)
        run_pass(pass, SSA);
}
