target_sources(lrcc-grammar PRIVATE
  actions.c automaton.c classify.c collection.c ll.c lookaheads.c table.c)
