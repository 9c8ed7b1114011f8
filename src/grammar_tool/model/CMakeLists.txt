target_sources(lrcc-grammar PRIVATE grammar.c sets.c text.c)
