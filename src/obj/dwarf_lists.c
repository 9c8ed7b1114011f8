/* Lists of ranges of code (DWARF 5, 2.17), and of a variable's locations over such ranges (2.6.2).
 *
 * A list names each range by two distances from a base address, which is the start of the unit's
 * code unless the list says otherwise. Version 5 has sections
 * of its own for them, with a header and a shorter encoding.
 */
#include "obj/dwarf.h"

/* The kinds of entry in version 5. GNU's split units of earlier versions have the third too. */
enum { LIST_END, LIST_BASE_INDEX, INDEX_AND_LENGTH = 3, LIST_OFFSET_PAIR };
enum { RANGES_BASE = 5, LOCATIONS_BASE };

static bool is_new(const Dwarf *dwarf) {
    return dwarf->options->version >= 5;
}

static ObjSymbol *begin_list(Dwarf *dwarf, DwarfLists *lists) {
    Obj *obj = dwarf->obj;
    if (!lists->start) {
        lists->start = obj_place_mark(obj, lists->section, obj_new_mark(obj));
        if (is_new(dwarf)) {
            lists->end = obj_new_mark(obj);
            obj->writer->field(obj, 4, lists->end, lists->start, -4);
            obj_write_number(obj, 2, 5); /* the version */
            obj_write_number(obj, 2, 8); /* the size of an address, and no segments */
            obj_write_number(obj, 4, 0); /* no index */
        }
    }
    return obj_place_mark(obj, lists->section, obj_new_mark(obj));
}

void dwarf_end_lists(Dwarf *dwarf, const DwarfLists *lists) {
    if (lists->end)
        obj_place_mark(dwarf->obj, lists->section, lists->end);
}

/* gdb does not take a split unit's from its skeleton. */
static ObjSymbol *implied_base(const Dwarf *dwarf) {
    return dwarf->is_split ? NULL : dwarf->code.items[0].start;
}

static void put_base(Dwarf *dwarf, Stream *list, ObjSymbol *base, int kind) {
    if (is_new(dwarf) && dwarf->is_split) {
        buffer_char(&list->bytes, LIST_BASE_INDEX);
        encode_unsigned(&list->bytes, dwarf_address_index(dwarf, (Address){base, 0}));
        return;
    }
    encode_fixed(&list->bytes, is_new(dwarf) ? (uint64_t)kind : UINT64_MAX, is_new(dwarf) ? 1 : 8);
    stream_fixup(list, (Fixup){.size = 8, .symbol = base});
}

/* A size of 0 is LEB128. In an object file the distance is known already. */
static inline void put_distance(Dwarf *dwarf, Stream *list, uint32_t size, Address from,
                                Address to) {
    uint64_t distance = to.symbol->value + to.addend - from.symbol->value - from.addend;
    if (dwarf->obj->options.format == OBJ_TEXT)
        stream_fixup(list, (Fixup){.size = size,
                                   .symbol = to.symbol,
                                   .minus = from.symbol,
                                   .addend = to.addend - from.addend});
    else if (size)
        encode_fixed(&list->bytes, distance, size);
    else
        encode_unsigned(&list->bytes, distance);
}

static inline void put_pair(Dwarf *dwarf, Stream *list, ObjSymbol *base, Address start,
                            Address end) {
    if (is_new(dwarf))
        buffer_char(&list->bytes, LIST_OFFSET_PAIR);
    put_distance(dwarf, list, is_new(dwarf) ? 0 : 8, (Address){base, 0}, start);
    put_distance(dwarf, list, is_new(dwarf) ? 0 : 8, (Address){base, 0}, end);
}

static ObjSymbol *write_list(Dwarf *dwarf, DwarfLists *lists, bool has_short_end) {
    Stream *list = &dwarf->list;
    for (int i = 0; i < (has_short_end ? 1 : 2); i++)
        encode_fixed(&list->bytes, LIST_END, has_short_end ? 1 : 8);
    ObjSymbol *start = begin_list(dwarf, lists);
    stream_write_copy(dwarf->obj, list);
    stream_clear(list);
    return start;
}

/* ---- Ranges ---- */

void dwarf_describe_ranges(Dwarf *dwarf, const Ranges *ranges) {
    if (ranges->count == 1)
        dwarf_range(dwarf, ranges->items[0]);
    if (ranges->count <= 1)
        return;
    ObjSymbol *base = implied_base(dwarf);
    VECTOR_EACH (range, *ranges) {
        if (!base || base->section != range->start->section) {
            base = range->start;
            put_base(dwarf, &dwarf->list, base, RANGES_BASE);
        }
        put_pair(dwarf, &dwarf->list, base, (Address){range->start, 0}, (Address){range->end, 0});
    }
    DwarfLists *lists = dwarf->is_split && is_new(dwarf) ? &dwarf->split_ranges : &dwarf->ranges;
    ObjSymbol *list = write_list(dwarf, lists, is_new(dwarf));
    dwarf_section_offset(dwarf, AT_RANGES, list, lists->start);
}

/* ---- Locations ---- */

Address dwarf_point(const Dwarf *dwarf, const ObjTracking *tracking, ObjPoint point) {
    int32_t inside = (int32_t)(point % 2);
    if (dwarf->obj->options.format == OBJ_TEXT)
        return (Address){dwarf->point_marks.items[point / 2], inside};
    return (Address){VECTOR_LAST(dwarf->functions).body->ranges.items[0].start,
                     (int32_t)tracking->offsets.items[point / 2] + inside};
}

/* The length of the expression is filled in last. In version 5 it is LEB128, perhaps padded. */
static bool put_counted_expression(Dwarf *dwarf, const ObjTerm *terms, uint32_t count) {
    enum { TERMS_IN_ONE_BYTE = 4, MORE = 0x80 };
    Buffer *out = &dwarf->list.bytes;
    size_t size = is_new(dwarf) && count <= TERMS_IN_ONE_BYTE ? 1 : 2;
    encode_fixed(out, 0, size);
    size_t start = out->length;
    if (!dwarf_put_expression(dwarf, &dwarf->list, terms, count))
        return false;
    size_t length = out->length - start;
    bool is_padded = is_new(dwarf) && size == 2;
    out->bytes[start - size] = (char)(is_padded ? length | MORE : length);
    if (size == 2)
        out->bytes[start - 1] = (char)(length >> (is_padded ? 7 : 8));
    return length < (size_t)MORE * MORE;
}

/* Nearly all entries are of one kind: in version 5, in an object file, and for a register. */
static bool put_usual_location(Buffer *out, uint64_t start, uint64_t end, const ObjTerm *terms,
                               uint32_t count) {
    enum { FEWEST_LONG_REGISTER = 32 };
    if (count != 2 || terms[0].kind != OBJ_TERM_REGISTER ||
        terms[0].number >= FEWEST_LONG_REGISTER || terms[1].kind != OBJ_TERM_IS_VALUE ||
        terms[1].number)
        return false;
    buffer_char(out, LIST_OFFSET_PAIR);
    encode_unsigned(out, start);
    encode_unsigned(out, end);
    encode_fixed(out, 1 | (OP_REGISTER + terms[0].number) << 8, 2);
    return true;
}

static bool put_location(Dwarf *dwarf, const ObjTracking *tracking, const ObjRange *range,
                         ObjSymbol *base) {
    Stream *list = &dwarf->list;
    Address start = dwarf_point(dwarf, tracking, range->start);
    Address end = dwarf_point(dwarf, tracking, range->end);
    if (dwarf->is_split) { /* where gdb heeds no base */
        buffer_char(&list->bytes, INDEX_AND_LENGTH);
        encode_unsigned(&list->bytes, dwarf_address_index(dwarf, start));
        put_distance(dwarf, list, is_new(dwarf) ? 0 : 4, start, end);
    } else {
        if (!list->bytes.length && base != implied_base(dwarf))
            put_base(dwarf, list, base, LOCATIONS_BASE);
        put_pair(dwarf, list, base, start, end);
    }
    return put_counted_expression(dwarf, &tracking->terms.items[range->location.first],
                                  range->location.count);
}

/* Ranges that miss the variable's scope are left out. */
ObjSymbol *dwarf_write_locations(Dwarf *dwarf, const ObjTracking *tracking, uint32_t first,
                                 const Ranges *scope) {
    ObjSymbol *function = VECTOR_LAST(dwarf->functions).body->ranges.items[0].start;
    ObjSymbol *base = implied_base(dwarf);
    if (!base || base->section != function->section)
        base = function;
    Stream *list = &dwarf->list;
    bool is_usual =
        is_new(dwarf) && dwarf->obj->options.format == OBJ_ELF && base == implied_base(dwarf);
    const Range *part = scope->items, *parts_end = part + scope->count;
    for (const ObjRange *range = &tracking->ranges.items[first]; range != tracking->ranges.items;
         range = &tracking->ranges.items[range->next]) {
        uint64_t start = function->value + tracking->offsets.items[range->start / 2];
        uint64_t end = function->value + tracking->offsets.items[range->end / 2] + range->end % 2;
        while (part < parts_end && part->end->value <= start)
            part++;
        if (part == parts_end || end <= part->start->value || range->start == range->end)
            continue;
        if (is_usual && put_usual_location(
                            &list->bytes, start + range->start % 2 - base->value, end - base->value,
                            &tracking->terms.items[range->location.first], range->location.count))
            continue;
        size_t length = list->bytes.length;
        uint32_t fixup_count = list->fixups.count;
        if (!put_location(dwarf, tracking, range, base)) {
            list->bytes.length = length;
            list->fixups.count = fixup_count;
        }
    }
    if (!list->bytes.length)
        return NULL;
    return write_list(dwarf, &dwarf->locations, is_new(dwarf) || dwarf->is_split);
}
