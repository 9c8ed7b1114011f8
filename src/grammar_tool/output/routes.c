/* Spaces the ranks, and routes the links across each gap between two of them.
 *
 *      rank        fan    labels        crossings       rank
 *     +-----+         ____id______
 *     |     |________/            \______     ______  +-----+
 *     |     |_____________(_____________ \___/______>_|     |
 *
 * A gap has a strip for labels, which every link crosses in a lane of its own, tall enough for its
 * label. Links bend and cross only outside the strip, so nothing can run through a label.
 */
#include "layout.h"

#include <math.h>

typedef struct Lane {
    Link *link;
    double ends[2];      /* where the link meets each rank, by Side */
    double order[2];     /* lanes are sorted by these */
    double y, slope;     /* in the middle of the strip */
    double above, below; /* the room that it needs */
    double weight;       /* how much it minds being moved */
} Lane;

typedef struct Gap {
    Layout *layout;
    uint32_t rank; /* on its left */
    VECTOR(Lane) lanes;
    double strip_width, widths[2]; /* the last of what is on each side of the strip */
} Gap;

static double clamp(double value, double least, double most) {
    return fmax(least, fmin(most, value));
}

/* Moves the lanes apart, in their order, by the least sum of squares: lanes that would overlap are
 * pooled, and move as one (the "pool adjacent violators" algorithm).
 */
static void spread(Arena *arena, Lane *lanes, uint32_t count) {
    struct Pool {
        double y, weight;
        uint32_t first;
    } *pools = ARENA_ARRAY(arena, struct Pool, count);
    double *offsets = ARENA_ARRAY(arena, double, count);
    uint32_t pool_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        offsets[i] = i ? offsets[i - 1] + lanes[i - 1].below + lanes[i].above : 0;
        struct Pool pool = {lanes[i].y - offsets[i], lanes[i].weight, i};
        while (pool_count && pools[pool_count - 1].y > pool.y) {
            struct Pool last = pools[--pool_count];
            double weight = last.weight + pool.weight;
            double y = (last.y * last.weight + pool.y * pool.weight) / weight;
            pool = (struct Pool){y, weight, last.first};
        }
        pools[pool_count++] = pool;
    }
    for (uint32_t i = count; i--;) {
        pool_count -= i < pools[pool_count - 1].first;
        lanes[i].y = pools[pool_count - 1].y + offsets[i];
    }
}

static int compare_lanes(const void *first, const void *second) {
    const Lane *a = first, *b = second;
    for (int i = 0; i < 2; i++)
        if (a->order[i] != b->order[i])
            return a->order[i] < b->order[i] ? -1 : 1;
    return a->link->is_backward - b->link->is_backward;
}

static void collect_lanes(Gap *gap) {
    Layout *layout = gap->layout;
    VECTOR_EACH (vertex, layout->ranks.items[gap->rank]) {
        VECTOR_EACH (entry, layout->vertices.items[*vertex].links[RIGHT]) {
            Link *link = &layout->links.items[*entry];
            double left = layout->vertices.items[link->ends[LEFT]].centre.y;
            double right = layout->vertices.items[link->ends[RIGHT]].centre.y;
            Lane lane = {.link = link, .ends = {left, right}, .order = {left, right}};
            if (!layout->graph->has_boxes)
                lane.order[0] = left + right;
            lane.weight = fabs(left - right) > 0.1               ? 1
                          : layout_dummy_ends(layout, link) == 2 ? 1e4
                                                                 : 4;
            VECTOR_PUSH(&layout->arena, gap->lanes, lane);
            gap->strip_width = fmax(gap->strip_width, drawing_width(link->label) + 4);
        }
    }
    if (gap->lanes.count)
        qsort(gap->lanes.items, gap->lanes.count, sizeof(Lane), compare_lanes);
}

/* ---- Between boxes: level through the strip, and each link at a port of its own ---- */

/* Edges that come from the left, side by side, share an arrowhead. */
static bool shares_port(const Lane *last, const Lane *lane, Side end) {
    return end == RIGHT && last && !last->link->is_backward && !lane->link->is_backward;
}

/* Each port is as nearly level with where its link goes as the box allows. */
static void place_ports(Gap *gap, uint32_t node, Side end) {
    Layout *layout = gap->layout;
    double centre = layout->vertices.items[node].centre.y;
    double reach = layout->graph->nodes[node].height / 2 - 11;
    VECTOR(Lane) ports = {0};
    VECTOR(Lane *) users = {0};
    Indices port_numbers = {0};
    VECTOR_EACH (lane, gap->lanes) {
        if (lane->link->ends[end] != node)
            continue;
        double wanted =
            clamp(end == LEFT ? lane->ends[RIGHT] : lane->y, centre - reach, centre + reach);
        if (!shares_port(users.count ? VECTOR_LAST(users) : NULL, lane, end))
            VECTOR_PUSH(&layout->arena, ports, (Lane){.y = wanted, .weight = 1});
        else if (fabs(wanted - centre) < fabs(VECTOR_LAST(ports).y - centre))
            VECTOR_LAST(ports).y = wanted;
        VECTOR_PUSH(&layout->arena, users, lane);
        VECTOR_PUSH(&layout->arena, port_numbers, ports.count - 1);
    }
    double spacing = ports.count < 2 ? 0 : fmin(LINE_HEIGHT + 6, 2 * reach / (ports.count - 1));
    VECTOR_EACH (port, ports)
        port->above = spacing;
    spread(&layout->arena, ports.items, ports.count);
    for (uint32_t i = 0; i < users.count; i++) {
        uint32_t port = port_numbers.items[i];
        users.items[i]->ends[end] = clamp(ports.items[port].y, centre - reach + port * spacing,
                                          centre + reach - (ports.count - 1 - port) * spacing);
    }
}

static void place_rank_ports(Gap *gap, Side end) {
    VECTOR_EACH (vertex, gap->layout->ranks.items[gap->rank + end])
        if (!layout_is_dummy(gap->layout, *vertex))
            place_ports(gap, *vertex, end);
}

static void plan_between_boxes(Gap *gap) {
    place_rank_ports(gap, LEFT);
    VECTOR_EACH (lane, gap->lanes) {
        lane->y = lane->ends[LEFT];
        lane->above = 3 + lane->link->label.count * LINE_HEIGHT;
        lane->below = 3;
    }
    spread(&gap->layout->arena, gap->lanes.items, gap->lanes.count);
    place_rank_ports(gap, RIGHT);
    VECTOR_EACH (lane, gap->lanes) {
        for (Side side = LEFT; side <= RIGHT; side++) {
            bool has_arrow = lane->link->is_backward == (side == LEFT);
            double width =
                8 + has_arrow * ARROW_LENGTH + 4.6 * sqrt(fabs(lane->y - lane->ends[side]));
            gap->widths[side] = fmax(gap->widths[side], width);
        }
    }
}

/* ---- Between circles: as nearly straight from centre to centre as the labels allow ---- */

/* Of two edges that join the same circles, the lower has its label outside too. */
static bool has_label_below(const Layout *layout, const Link *link) {
    return !layout->graph->has_boxes && link->is_backward && !layout_dummy_ends(layout, link);
}

/* A link arcs into a dummy, where it is level, and between two of them it is an S. */
static void aim_slanting(const Gap *gap, Lane *lane, double run) {
    bool is_left_level = layout_is_dummy(gap->layout, lane->link->ends[LEFT]);
    bool is_right_level = layout_is_dummy(gap->layout, lane->link->ends[RIGHT]);
    double drop = lane->ends[RIGHT] - lane->ends[LEFT];
    lane->y = lane->ends[LEFT] + drop * (0.5 + 0.3 * (is_right_level - is_left_level));
    lane->slope = clamp(drop / run * (is_left_level && is_right_level ? 2.2 : 1), -1.5, 1.5);
}

/* Long labels need level lanes. Those keep to the rank with more vertices, which has the room. */
static void aim_level(Gap *gap) {
    const Indices *ranks = &gap->layout->ranks.items[gap->rank];
    Side side = ranks[RIGHT].count >= ranks[LEFT].count ? RIGHT : LEFT;
    VECTOR_EACH (lane, gap->lanes) {
        lane->y = lane->order[0] = lane->ends[side];
        lane->order[1] = lane->ends[!side];
    }
    qsort(gap->lanes.items, gap->lanes.count, sizeof(Lane), compare_lanes);
}

static void plan_between_circles(Gap *gap) {
    enum { WIDEST_SLANTING = 40, LEAST_WIDTH = 16 };
    Layout *layout = gap->layout;
    double radius = layout->graph->nodes[0].width / 2, half = LEAST_WIDTH;
    bool is_level = gap->strip_width > WIDEST_SLANTING;
    VECTOR_EACH (lane, gap->lanes) {
        double drop = fabs(lane->ends[RIGHT] - lane->ends[LEFT]);
        half = fmax(half, 5.5 * sqrt(drop) - radius / 2 - gap->strip_width / 2);
    }
    if (is_level)
        aim_level(gap);
    VECTOR_EACH (lane, gap->lanes) {
        if (!is_level)
            aim_slanting(gap, lane, 2 * (half + radius) + gap->strip_width);
        lane->above = lane->below = 7 + fabs(lane->slope) * gap->strip_width / 2;
        *(has_label_below(layout, lane->link) ? &lane->below : &lane->above) +=
            lane->link->label.count * LINE_HEIGHT - (lane->link->label.count ? 3 : 0);
    }
    spread(&layout->arena, gap->lanes.items, gap->lanes.count);
    for (Side side = LEFT; side <= RIGHT; side++) {
        gap->widths[side] = is_level ? LEAST_WIDTH : half;
        VECTOR_EACH (lane, gap->lanes)
            gap->widths[side] = fmax(gap->widths[side],
                                     (is_level ? 7 : 5) * sqrt(fabs(lane->y - lane->ends[side])));
    }
}

/* ---- From lanes to routes ---- */

/* Where a link meets the node at one end, given the nearer edge of the strip. */
static Waypoint node_waypoint(const Gap *gap, const Lane *lane, Side end, Waypoint strip) {
    const Layout *layout = gap->layout;
    Point centre = layout->vertices.items[lane->link->ends[end]].centre;
    double outward = end == LEFT ? 1 : -1;
    double arrow = lane->link->is_backward == (end == LEFT) ? ARROW_LENGTH : 0;
    if (layout->graph->has_boxes) {
        double reach = layout->rank_widths[gap->rank + end] / 2 + arrow;
        return (Waypoint){{centre.x + outward * reach, lane->ends[end]}, 0};
    }
    double chord = (strip.at.y - centre.y) / (strip.at.x - centre.x);
    double slope = clamp(chord + (chord - strip.slope) / 2, -1.1, 1.1);
    double run = outward * (layout->graph->nodes[0].width / 2 + arrow) / sqrt(1 + slope * slope);
    return (Waypoint){{centre.x + run, centre.y + run * slope}, slope};
}

static void add_end(const Gap *gap, const Lane *lane, Side end, Waypoint strip) {
    Layout *layout = gap->layout;
    Link *link = lane->link;
    if (!layout_is_dummy(layout, link->ends[end])) {
        VECTOR_PUSH(&layout->arena, link->route, node_waypoint(gap, lane, end, strip));
        return;
    }
    Point centre = layout->vertices.items[link->ends[end]].centre;
    double half = layout->rank_widths[gap->rank + end] / (layout->graph->has_boxes ? 2 : 4);
    Point points[] = {{centre.x - (end == RIGHT) * half, centre.y},
                      {centre.x + (end == LEFT) * half, centre.y}};
    VECTOR_PUSH(&layout->arena, link->route, (Waypoint){points[0], 0});
    VECTOR_PUSH(&layout->arena, link->route, (Waypoint){points[1], 0});
}

static void route_lane(const Gap *gap, const Lane *lane, double middle) {
    Link *link = lane->link;
    double half = gap->strip_width / 2;
    Waypoint in = {{middle - half, lane->y - half * lane->slope}, lane->slope};
    Waypoint out = {{middle + half, lane->y + half * lane->slope}, lane->slope};
    add_end(gap, lane, LEFT, in);
    VECTOR_PUSH(&gap->layout->arena, link->route, in);
    VECTOR_PUSH(&gap->layout->arena, link->route, out);
    add_end(gap, lane, RIGHT, out);
    double clearance = 1 + fabs(lane->slope) * drawing_width(link->label) / 2;
    link->label_top = (Point){middle, has_label_below(gap->layout, link)
                                          ? lane->y + clearance
                                          : lane->y - clearance - link->label.count * LINE_HEIGHT};
}

void layout_routes(Layout *layout) {
    double *widths = layout->rank_widths = ARENA_ARRAY(&layout->arena, double, layout->ranks.count);
    for (uint32_t node = 0; node < layout->graph->node_count; node++) {
        const NodeSize *size = &layout->graph->nodes[node];
        uint32_t rank = layout->vertices.items[node].rank;
        widths[rank] = fmax(widths[rank], fmax(size->width, size->loop_width));
    }
    double x = 0;
    for (uint32_t rank = 0; rank + 1 < layout->ranks.count; rank++) {
        Gap gap = {.layout = layout, .rank = rank};
        collect_lanes(&gap);
        if (layout->graph->has_boxes)
            plan_between_boxes(&gap);
        else
            plan_between_circles(&gap);
        double middle = x + widths[rank] / 2 + gap.widths[LEFT] + gap.strip_width / 2;
        x = middle + gap.strip_width / 2 + gap.widths[RIGHT] + widths[rank + 1] / 2;
        VECTOR_EACH (vertex, layout->ranks.items[rank + 1])
            layout->vertices.items[*vertex].centre.x = x;
        VECTOR_EACH (lane, gap.lanes)
            route_lane(&gap, lane, middle);
    }
}
