target_sources(lrcc-grammar PRIVATE causes.c commands.c conflicts.c example.c parse.c)
