/* Split DWARF (DWARF 5, 3.1.2 and 7.3.2), for -gsplit-dwarf.
 *
 * The entries go to sections whose names end in .dwo, and the driver moves those to a file that the
 * linker never reads. So they may have no relocations: they give each address by its index in a
 * table. That table stays in the object, with the lines and a skeleton of the unit, which names the
 * file. Before version 5 all this is GNU's extension.
 */
#include "obj/dwarf.h"

uint32_t dwarf_address_index(Dwarf *dwarf, Address address) {
    Arena *arena = &dwarf->obj->arena;
    uint64_t key = (uint64_t)address.symbol->id << 32 | (uint32_t)address.addend;
    uint32_t *index = map_get(&dwarf->address_indexes, key);
    if (!index) {
        index = arena_copy(arena, &dwarf->addresses.count, sizeof *index);
        map_put(arena, &dwarf->address_indexes, key, index);
        VECTOR_PUSH(arena, dwarf->addresses, address);
    }
    return *index;
}

/* Gives where its first address is. */
static ObjSymbol *write_address_table(Dwarf *dwarf) {
    Obj *obj = dwarf->obj;
    obj->section = section_standard(obj, SECTION_DEBUG_ADDRESS_TABLE);
    if (dwarf->options->version >= 5) {
        obj_write_number(obj, 4, 4 + 8 * (uint64_t)dwarf->addresses.count);
        obj_write_number(obj, 2, 5); /* the version */
        obj_write_number(obj, 2, 8); /* the size of an address, and no segments */
    }
    ObjSymbol *start = obj_place_mark(obj, SECTION_DEBUG_ADDRESS_TABLE, obj_new_mark(obj));
    VECTOR_EACH (address, dwarf->addresses)
        obj->writer->field(obj, 8, address->symbol, NULL, address->addend);
    return start;
}

void dwarf_describe_skeleton(Dwarf *dwarf, uint64_t id) {
    bool is_new = dwarf->options->version >= 5;
    dwarf_string(dwarf, is_new ? AT_SPLIT_NAME : AT_GNU_SPLIT_NAME,
                 dwarf_path(dwarf, dwarf->options->split_path));
    dwarf_section_offset(dwarf, is_new ? AT_ADDRESS_BASE : AT_GNU_ADDRESS_BASE,
                         write_address_table(dwarf), NULL);
    if (is_new)
        return;
    dwarf_identifier(dwarf, AT_GNU_SPLIT_ID, id);
    if (dwarf->ranges.start)
        dwarf_section_offset(dwarf, AT_GNU_RANGES_BASE, dwarf->ranges.start, NULL);
}
