lrcc_stage(obj elf.c elf_file.c elf_unwind.c nops.c obj.c sections.c text.c text_names.c)
