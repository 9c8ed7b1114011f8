lrcc_stage(lower
  arithmetic.c
  asm.c
  atomic.c
  atomic_large.c
  bit_field.c
  builtin.c
  call.c
  cleanup.c
  complex.c
  condition.c
  convert.c
  data.c
  debug.c
  expression.c
  floating.c
  fortify.c
  function.c
  int128.c
  label.c
  library.c
  local.c
  overflow.c
  passing.c
  place.c
  statement.c
  symbols.c
  unit.c)

# The three walks over the tree switch on kinds of node, of which a few are most. A processor
# foresees comparisons for those better than a jump through a table.
foreach(walk IN ITEMS lrcc_scope lrcc_check lrcc_lower)
  target_compile_options(${walk} PRIVATE -fno-jump-tables)
endforeach()
