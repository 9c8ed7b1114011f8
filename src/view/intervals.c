/* --emit=intervals: the instructions that linear scan saw, and where it put each virtual register.
 *
 * Instruction i reads at position 2i and writes at 2i + 1, so that a register can be freed and
 * taken again within one instruction.
 */
#include "view/private.h"

static void write_instructions(View *view, const Listing *listing, Buffer *out) {
    for (uint32_t i = 0; i < listing->insts.count; i++) {
        const ListedInst *inst = &listing->insts.items[i];
        if (i == 0 || inst->block != inst[-1].block)
            buffer_printf(out, "B%u:\n", inst->block);
        if (!inst->text)
            continue;
        int length = (int)strcspn(inst->text, "\t");
        const char *operands = inst->text + length + (inst->text[length] != '\0');
        buffer_printf(out, "%6u  %-7.*s %-*s", 2 * i, length, inst->text, inst->location ? 30 : 0,
                      operands);
        if (inst->location)
            buffer_printf(out, " # line %u", diag_position(view->diag, inst->location).line);
        buffer_char(out, '\n');
    }
}

void intervals_write_text(View *view, const IrFunction *function, const Listing *listing,
                          Buffer *out) {
    buffer_printf(out, "function %s\n", function->symbol->name);
    write_instructions(view, listing, out);
    buffer_printf(out, "\n  %-9s %-10s %-9s %8s  %s\n", "interval", "variable", "place", "weight",
                  "live");
    uint32_t spills = 0;
    VECTOR_EACH (interval, listing->intervals) {
        buffer_printf(out, "  %%v%-7u %-10s %-9s %8.4g ", interval->number,
                      interval->variable ? interval->variable : "-", interval->place,
                      interval->weight);
        for (uint32_t i = 0; i < interval->range_count; i++)
            buffer_printf(out, " [%u,%u)", interval->ranges[i][0], interval->ranges[i][1]);
        buffer_string(out, interval->is_spilled ? "  spilled\n" : "\n");
        spills += interval->is_spilled;
    }
    buffer_printf(out, "  %u of %u spilled\n", spills, listing->intervals.count);
}

static void write_interval_json(const ListedInterval *interval, Buffer *out) {
    json_open(out, NULL, '{');
    json_number(out, "register", interval->number);
    json_text(out, "variable", interval->variable);
    json_text(out, "place", interval->place);
    if (interval->is_spilled)
        json_true(out, "spilled");
    /* JSON has no infinity. */
    buffer_printf(out, ",\"weight\":%.4g", interval->weight < 1e30F ? interval->weight : 1e30F);
    json_open(out, "ranges", '[');
    for (uint32_t i = 0; i < interval->range_count; i++)
        buffer_printf(out, "%s[%u,%u]", i ? "," : "", interval->ranges[i][0],
                      interval->ranges[i][1]);
    buffer_string(out, "]}");
}

void intervals_write_json(View *view, const Listing *listing, Buffer *out) {
    json_open(out, "instructions", '[');
    for (uint32_t i = 0; i < listing->insts.count; i++) {
        const ListedInst *inst = &listing->insts.items[i];
        if (!inst->text)
            continue;
        json_open(out, NULL, '{');
        json_number(out, "position", 2 * (int64_t)i);
        json_number(out, "block", inst->block);
        json_text(out, "text", inst->text);
        json_place(view, out, inst->location);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
    json_open(out, "intervals", '[');
    VECTOR_EACH (interval, listing->intervals)
        write_interval_json(interval, out);
    buffer_char(out, ']');
}
