target_sources(lrcc-grammar PRIVATE automaton.c ll.c table.c)
