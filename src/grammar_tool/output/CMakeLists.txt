target_sources(lrcc-grammar PRIVATE document.c)
