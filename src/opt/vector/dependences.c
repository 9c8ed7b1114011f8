/* Dependence analysis: may the iterations that share a vector run together?
 *
 * The vector loop does one access for all its lanes, and then the next. So take an access X, and a
 * later one Y. As written, Y of iteration j runs before X of iteration j + m; now it runs after. If
 * those two touch the same bytes and one is a store, the vector must have no more than m lanes.
 *
 *     a[i + 4] = a[i] + 1;      the store is 4 iterations ahead of the load: at most 4 lanes
 *
 * Where the distance between two addresses is not known, it is tested at run time.
 */
#include "opt/vector/plan.h"

enum { MOST_TESTS = 12 }; /* and twice as many at -O3 */

static bool may_depend(const Access *x, const Access *y) {
    if (x == y || !x->node || !y->node || (!x->is_store && !y->is_store) ||
        x->position > y->position || x->location.is_constant || y->location.is_constant)
        return false;
    return x->position < y->position &&
           (x->at.start == y->at.start || alias_may_share_object(&x->location, &y->location));
}

static bool has_known_distance(const Access *x, const Access *y) {
    return x->at.start == y->at.start && x->at.step == y->at.step;
}

/* The least m. It is 0 if Y is a store that has been put off past X. */
static int64_t nearest_reordered(const Plan *plan, const Access *x, const Access *y) {
    return !(y->order < x->order && plan->reaches[y->block] >> x->block & 1);
}

bool dependences_limit_lanes(Plan *plan) {
    plan->most_lanes = MOST_LANES;
    VECTOR_EACH (first, plan->accesses) {
        VECTOR_EACH (second, plan->accesses) {
            const Access *x = *first;
            const Access *y = *second;
            if (!has_known_distance(x, y) || !may_depend(x, y))
                continue;
            for (int64_t m = nearest_reordered(plan, x, y); m < plan->most_lanes; m++)
                if (streams_meet(&x->at, m, &y->at))
                    plan->most_lanes = m;
        }
    }
    return plan->most_lanes > 1 ||
           plan_refuse(plan, "an iteration uses an element that the one before it stores or loads");
}

/* ---- Tests at run time ---- */

/* With equal steps the distance stays as it starts. Otherwise all that each touches must lie apart.
 */
static OverlapTest test_for(const Plan *plan, const Access *x, const Access *y, uint32_t lanes) {
    int64_t shift = x->at.offset - y->at.offset;
    OverlapTest test = {x->at.start,
                        y->at.start,
                        {.constant = shift - y->at.size},
                        {.constant = shift + x->at.size}};
    if (x->at.step == y->at.step) {
        int64_t nearest = nearest_reordered(plan, x, y) * x->at.step;
        int64_t farthest = (lanes - 1) * x->at.step;
        test.low.constant += MIN(nearest, farthest);
        test.high.constant += MAX(nearest, farthest);
    } else {
        test.low.per_repeat = MIN(0, x->at.step) - MAX(0, y->at.step);
        test.high.per_repeat = MAX(0, x->at.step) - MIN(0, y->at.step);
    }
    return test;
}

static Bound negated(Bound bound) {
    return (Bound){-bound.constant, -bound.per_repeat};
}

/* One test serves all the accesses from the same two starts. */
static void add_test(Plan *plan, OverlapTest test) {
    if (test.first > test.second)
        test = (OverlapTest){test.second, test.first, negated(test.high), negated(test.low)};
    VECTOR_EACH (other, plan->overlap_tests) {
        if (other->first != test.first || other->second != test.second)
            continue;
        other->low = (Bound){MIN(other->low.constant, test.low.constant),
                             MIN(other->low.per_repeat, test.low.per_repeat)};
        other->high = (Bound){MAX(other->high.constant, test.high.constant),
                              MAX(other->high.per_repeat, test.high.per_repeat)};
        return;
    }
    VECTOR_PUSH(plan->pass->arena, plan->overlap_tests, test);
}

bool dependences_find_tests(Plan *plan, uint32_t lanes) {
    plan->overlap_tests.count = 0;
    VECTOR_EACH (x, plan->accesses)
        VECTOR_EACH (y, plan->accesses)
            if (may_depend(*x, *y) && !has_known_distance(*x, *y))
                add_test(plan, test_for(plan, *x, *y, lanes));
    return plan->overlap_tests.count <= MOST_TESTS * (plan->pass->optimizer->options.level - 1U) ||
           plan_refuse(plan, "too many of its pointers may overlap; declare them restrict");
}
