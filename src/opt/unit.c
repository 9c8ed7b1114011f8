/* The order in which a unit's functions are worked on.
 *
 * When optimizing, a function is three jobs for the thread pool. On arrival it gets SSA form. At
 * the end of the unit, callees go through the early passes before their callers, so that what gets
 * inlined is already small. Only then is it known which bodies are still needed, and those go
 * through the late passes and on to the back end.
 */
#include "opt/calls/calls.h"

/* The front end can keep only one more thread busy. */
enum { MOST_WORKERS_BEHIND_FRONT_END = 2 };

/* In values. Even if most of them fold away, it will be too large to copy. */
enum { LARGE_FUNCTION = 600 };

typedef struct FunctionJob {
    Job job;
    Optimizer *optimizer;
    IrFunction *function;
    union {
        References references; /* from the first job */
        const void *result;    /* of the last */
    };
} FunctionJob;

Optimizer *opt_new(IrUnit *unit, ThreadPool *pool, OptOptions options, OptOutput output) {
    Optimizer *optimizer = memory_zeroed(sizeof *optimizer);
    optimizer->unit = unit;
    optimizer->pool = pool;
    optimizer->options = options;
    optimizer->output = output;
    pthread_mutex_init(&optimizer->debug_lock, NULL);
    return optimizer;
}

void opt_free(Optimizer *optimizer) {
    VECTOR_EACH (summary, optimizer->summaries)
        if (summary->body)
            ir_function_free(summary->body);
    free(optimizer->summaries.items);
    free(optimizer->functions.items);
    free(optimizer->worklist.items);
    for (uint32_t worker = 0; worker < MOST_WORKERS; worker++) {
        arena_free(&optimizer->workspaces[worker].arena);
        arena_free(&optimizer->workspaces[worker].flow_arena);
    }
    arena_free(&optimizer->jobs);
    free(optimizer);
}

static uint32_t effort_of(const IrFunction *function, int level) {
    enum { UNOPTIMIZED_VALUES_PER_MICROSECOND = 8 };
    return 1 + function->value_count / (level > 0 ? 1 : UNOPTIMIZED_VALUES_PER_MICROSECOND);
}

static Job *new_job(Optimizer *optimizer, IrFunction *function, Job job) {
    FunctionJob *work = ARENA_UNCLEARED(&optimizer->jobs, FunctionJob, 1);
    *work = (FunctionJob){.job = job, .optimizer = optimizer, .function = function};
    return &work->job;
}

/* ---- On arrival, while the front end goes on ---- */

static void run_arrival_passes(Job *job, uint32_t worker) {
    FunctionJob *work = (FunctionJob *)job;
    Pass pass = pass_start(work->optimizer, work->function, PHASE_ARRIVAL, worker);
    pass_run_phase(&pass);
    work->references = references_list(&pass);
    ir_function_shrink(work->function);
    fault_note_activity(NULL, NULL);
}

static void store_body(Job *job) {
    const FunctionJob *work = (FunctionJob *)job;
    Summary *summary = summary_of(work->optimizer, work->function->symbol);
    summary->body = work->function;
    summary->references = work->references;
    summary->is_large =
        work->function->value_count > LARGE_FUNCTION && known_outcome(work->function).op == IR_NOP;
}

/* ---- The early passes, callees first ---- */

static void run_early_passes(Job *job, uint32_t worker) {
    const FunctionJob *work = (FunctionJob *)job;
    Pass pass = pass_start(work->optimizer, work->function, PHASE_EARLY, worker);
    pass_run_phase(&pass);
    summarize(&pass);
    summary_of(work->optimizer, work->function->symbol)->references = references_list(&pass);
}

typedef struct Ranked {
    uint32_t height, position;
    Job *job;
} Ranked;

typedef VECTOR(Ranked) Ranking;

/* A depth-first walk of the call graph. A back edge finds a height of 0, so it is not inlined. */
static uint32_t rank(Optimizer *optimizer, const IrSymbol *symbol, Ranking *ranking) {
    Summary *summary = summary_of(optimizer, symbol);
    IrFunction *function = summary->body;
    if (!function || summary->is_visited)
        return summary->height;
    summary->is_visited = true;
    uint32_t below = 0;
    VECTOR_EACH (reference, summary->references) {
        const IrSymbol *callee = reference->symbol;
        if (!reference->count || !summary_is_worth_awaiting(summary_of(optimizer, callee), callee))
            continue;
        uint32_t height = rank(optimizer, callee, ranking);
        below = MAX(below, height);
    }
    uint32_t effort = effort_of(function, optimizer->options.level);
    Job *job = new_job(optimizer, function, (Job){.run = run_early_passes, .effort = effort});
    uint32_t position = ranking->count;
    VECTOR_PUSH(NULL, *ranking, (Ranked){below + 1, position, job});
    summary->early_job = job;
    return summary->height = below + 1;
}

static int compare_ranks(const void *a, const void *b) {
    const Ranked *first = a;
    const Ranked *second = b;
    if (first->height != second->height)
        return first->height < second->height ? -1 : 1;
    return first->position < second->position ? -1 : 1;
}

/* Functions of one height do not depend on each other, so threads seldom have to wait. */
static void run_all_early_passes(Optimizer *optimizer) {
    references_find_needed(optimizer, true);
    Ranking ranking = {0};
    VECTOR_EACH (symbol, optimizer->functions)
        if (summary_of(optimizer, *symbol)->is_needed)
            rank(optimizer, *symbol, &ranking);
    if (ranking.count)
        qsort(ranking.items, ranking.count, sizeof(Ranked), compare_ranks);
    VECTOR_EACH (ranked, ranking)
        thread_pool_submit(optimizer->pool, ranked->job);
    thread_pool_finish(optimizer->pool);
    free(ranking.items);
    if (optimizer->options.level > 0)
        VECTOR_EACH (summary, optimizer->summaries)
            summary->is_needed = false;
}

/* ---- The late passes, and the back end ---- */

/* A caller may wait for a small function's code, to learn which registers that spares. There are
 * none if it calls one of which nothing is known.
 */
static bool tells_registers(Optimizer *optimizer, const Summary *summary, const IrSymbol *symbol) {
    enum { LARGEST_AWAITED_BODY = 400 };
    if (summary->size > LARGEST_AWAITED_BODY || symbol->is_opaque ||
        !symbol_binds_locally(optimizer, symbol))
        return false;
    VECTOR_EACH (reference, summary->references)
        if (reference->calls && !reference->symbol->turn)
            return false;
    return true;
}

static void give_turns(Optimizer *optimizer) {
    uint32_t turn = 0;
    VECTOR_EACH (symbol, optimizer->functions) {
        const Summary *summary = summary_of(optimizer, *symbol);
        if (!summary->body || summary->body->turn || !summary->is_needed ||
            (*symbol)->is_inline_only)
            continue;
        summary->body->turn = ++turn;
        (*symbol)->turn = tells_registers(optimizer, summary, *symbol) ? turn : 0;
    }
}

static void await_callees(Optimizer *optimizer, const IrFunction *function) {
    IR_EACH_LEAF (leaf, function, IR_SYMBOL)
        if (ir_is_compiled_before(leaf->symbol, function))
            thread_pool_await(optimizer->pool, summary_of(optimizer, leaf->symbol)->late_job);
}

static void run_late_passes(Job *job, uint32_t worker) {
    FunctionJob *work = (FunctionJob *)job;
    const OptOutput *output = &work->optimizer->output;
    Pass pass = pass_start(work->optimizer, work->function, PHASE_LATE, worker);
    pass_run_phase(&pass);
    if (work->function->turn)
        await_callees(work->optimizer, work->function);
    work->result = output->compile(output->context, work->function, worker);
    fault_note_activity(NULL, NULL);
}

static void deliver(Job *job) {
    const FunctionJob *work = (FunctionJob *)job;
    const OptOutput *output = &work->optimizer->output;
    output->deliver(output->context, work->function, work->result);
    ir_function_free(work->function);
}

static void write_function(Optimizer *optimizer, IrFunction *function) {
    Job job = {.run = run_late_passes,
               .deliver = deliver,
               .effort = effort_of(function, optimizer->options.level)};
    Job *late_job = new_job(optimizer, function, job);
    if (function->turn)
        summary_of(optimizer, function->symbol)->late_job = late_job;
    thread_pool_submit(optimizer->pool, late_job);
}

/* ---- The whole ---- */

/* A second body for a symbol replaces the first. */
static void forget_body(Optimizer *optimizer, const IrSymbol *symbol) {
    thread_pool_finish(optimizer->pool);
    Summary *summary = summary_of(optimizer, symbol);
    ir_function_free(summary->body);
    summary->body = NULL;
    summary->references.count = 0;
    summary->is_held = false;
}

static void hold_function(Optimizer *optimizer, IrFunction *function) {
    summary_of(optimizer, function->symbol)->is_held = true;
    VECTOR_PUSH(NULL, optimizer->functions, function->symbol);
    optimizer->held_effort += effort_of(function, optimizer->options.level);
    Job job = {.run = run_arrival_passes, .deliver = store_body, .effort = effort_of(function, 0)};
    thread_pool_submit(optimizer->pool, new_job(optimizer, function, job));
}

/* Even at -O0, an always_inline function is inlined if it would mean something else on its own. */
static bool must_be_inlined(const IrFunction *function) {
    const IrSymbol *symbol = function->symbol;
    if (!symbol->always_inline)
        return false;
    for (IrValue value = 1; value < function->value_count; value++)
        if (function->insts[value].op == IR_ALLOCA || function->insts[value].op == IR_FRAME_ADDRESS)
            return true;
    return symbol->is_inline_only;
}

void opt_add_function(Optimizer *optimizer, IrFunction *function) {
    const IrSymbol *symbol = function->symbol;
    int level = optimizer->options.level;
    if (summary_of(optimizer, symbol)->is_held)
        forget_body(optimizer, symbol);
    optimizer->has_forced_inlines |= must_be_inlined(function);
    thread_pool_expect(optimizer->pool, effort_of(function, level), MOST_WORKERS_BEHIND_FRONT_END);
    if (level > 0 || optimizer->has_forced_inlines || !symbol_is_root(optimizer, symbol)) {
        hold_function(optimizer, function);
    } else {
        references_need_leaves(optimizer, function);
        if (thread_pool_has_threads(optimizer->pool))
            ir_freeze_symbols(function);
        write_function(optimizer, function);
    }
    thread_pool_poll(optimizer->pool);
}

static int compare_objects(const void *first, const void *second) {
    uint32_t a = (*(IrSymbol *const *)first)->rank, b = (*(IrSymbol *const *)second)->rank;
    return (a > b) - (a < b);
}

static void write_data(Optimizer *optimizer) {
    VECTOR(IrSymbol *) ranked = {0};
    VECTOR_EACH (symbol, optimizer->unit->symbols) {
        if (!(*symbol)->data || !summary_of(optimizer, *symbol)->is_needed)
            continue;
        if ((*symbol)->rank)
            VECTOR_PUSH(&optimizer->unit->arena, ranked, *symbol);
        else
            optimizer->output.symbol(optimizer->output.context, *symbol);
    }
    if (ranked.count)
        qsort(ranked.items, ranked.count, sizeof(IrSymbol *), compare_objects);
    VECTOR_EACH (symbol, ranked)
        optimizer->output.symbol(optimizer->output.context, *symbol);
}

static void write_alias(Optimizer *optimizer, const IrSymbol *symbol) {
    Summary *summary = summary_of(optimizer, symbol);
    if (!symbol->alias || !summary->is_needed)
        return;
    summary->is_needed = false;
    write_alias(optimizer, symbol->alias);
    optimizer->output.symbol(optimizer->output.context, symbol);
}

void opt_finish(Optimizer *optimizer) {
    thread_pool_finish(optimizer->pool);
    thread_pool_expect(optimizer->pool, optimizer->held_effort, MOST_WORKERS);
    for (Library which = 0; thread_pool_has_threads(optimizer->pool) && which < LIBRARY_COUNT;
         which++)
        library_function(optimizer, which);
    if (optimizer->options.level > 0 || optimizer->has_forced_inlines)
        run_all_early_passes(optimizer);
    references_find_needed(optimizer, false);
    if (optimizer->options.level > 1) {
        plan_arguments(optimizer);
        give_turns(optimizer);
    }
    VECTOR_EACH (symbol, optimizer->functions) {
        Summary *summary = summary_of(optimizer, *symbol);
        IrFunction *body = summary->body;
        if (body && summary->is_needed && !(*symbol)->is_inline_only) {
            summary->body = NULL;
            write_function(optimizer, body);
        }
    }
    thread_pool_finish(optimizer->pool);
    write_data(optimizer);
    VECTOR_EACH (symbol, optimizer->unit->symbols)
        write_alias(optimizer, *symbol);
    if (optimizer->options.time_passes)
        pass_report_times(optimizer);
}
