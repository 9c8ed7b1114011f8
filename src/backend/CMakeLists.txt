lrcc_stage(backend
  asm_text.c
  block_layout.c
  defer.c
  edges.c
  exceptions.c
  expand.c
  frame.c
  jump_tables.c
  listing.c
  parallel_copy.c
  small_objects.c
  stack_guard.c
  switch.c
  tail_merge.c
  track_bindings.c track_code.c track_describe.c track_places.c track_ranges.c
  track_walk.c
  vectors.c)
