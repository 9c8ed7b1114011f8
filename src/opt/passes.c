/* The table of passes, and the order in which they run. The list is fixed: nothing iterates until
 * nothing changes, so the time is a small multiple of the function's size.
 */
#include "opt/pass.h"

#include <time.h>

typedef struct PassInfo {
    const char *name, *summary;
    bool (*run)(Pass *pass);
    int level;
    unsigned needs;
} PassInfo;

enum { INLINE, PASS_COUNT };

static const PassInfo PASSES[PASS_COUNT] = {
    [INLINE] = {"inline", "Replace a call with the body of its callee", inline_calls, 0,
                FACT_FREQUENCIES},
};

/* A step that is a sequel runs only if the latest step that is not one changed something. */
typedef struct Step {
    uint8_t pass;
    bool is_sequel;
} Step;

static const Step EARLY_STEPS[] = {{INLINE, false}};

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

static void verify(const IrFunction *function, const char *stage) {
    Buffer error = {0};
    if (!ir_verify(function, &error))
        internal_error("bad IR in '%s' after %s: %s", function->symbol->name, stage,
                       buffer_text(&error));
    buffer_free(&error);
}

static void provide_facts(Pass *pass, unsigned needs) {
    if ((needs & ~FACT_SSA) && !(pass->facts & FACT_FLOW)) {
        arena_reset(&pass->optimizer->flow_arena);
        pass->flow = ir_analyze_flow(pass->function, &pass->optimizer->flow_arena);
        pass->facts = FACT_FLOW;
    }
    if (needs & ~pass->facts & FACT_FREQUENCIES) {
        ir_estimate_frequencies(pass->function, pass->arena);
        pass->facts |= FACT_FREQUENCIES;
    }
}

static bool run_pass(Pass *pass, int number) {
    Optimizer *optimizer = pass->optimizer;
    const OptOptions *options = &optimizer->options;
    const PassInfo *info = &PASSES[number];
    double start = options->time_passes ? now() : 0;
    provide_facts(pass, info->needs);
    bool changed = info->run(pass);
    arena_reset(pass->arena);
    if (options->time_passes)
        optimizer->seconds[number] += now() - start;
    if (options->verify_each)
        verify(pass->function, info->name);
    if (options->dumped_passes >> number & 1) {
        buffer_printf(options->report, "# after %s\n", info->name);
        ir_print_function(options->report, pass->function);
    }
    return changed;
}

void opt_run_pass(Optimizer *optimizer, int pass, IrFunction *function) {
    run_pass(&(Pass){.optimizer = optimizer, .function = function, .arena = &optimizer->arena},
             pass);
}

void run_phase(Optimizer *optimizer, IrFunction *function, Phase phase) {
    if (optimizer->options.verify_each)
        verify(function, "lowering");
    if (phase == PHASE_EARLY)
        opt_run_pass(optimizer, EARLY_STEPS[0].pass, function);
}
