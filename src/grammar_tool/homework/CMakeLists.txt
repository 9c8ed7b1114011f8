target_sources(lrcc-grammar PRIVATE commands.c)
