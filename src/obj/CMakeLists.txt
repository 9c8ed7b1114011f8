lrcc_stage(obj
  dwarf_code.c dwarf_entry.c dwarf_lines.c dwarf_macros.c dwarf_types.c dwarf_unit.c
  elf.c elf_file.c elf_unwind.c exception_table.c obj.c runtime.c
  sections.c text.c text_names.c)
