lrcc_stage(obj
  dwarf_code.c dwarf_entry.c dwarf_lines.c dwarf_macros.c dwarf_types.c dwarf_unit.c
  dwarf_calls.c dwarf_expressions.c dwarf_lists.c dwarf_split.c
  elf.c elf_file.c elf_unwind.c exception_table.c obj.c runtime.c
  sections.c text.c text_names.c)
