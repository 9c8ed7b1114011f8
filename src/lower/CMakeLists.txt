lrcc_stage(lower
  arithmetic.c assignment.c bit_field.c call.c complex.c condition.c convert.c data.c debug.c
  debug_types.c expression.c function.c local.c passing.c place.c statement.c symbols.c unit.c
  half.c loop.c
  wide/arithmetic.c wide/convert.c wide/memory.c wide/multiply.c wide/words.c
  atomic/atomic.c atomic/large.c
  builtin/builtin.c builtin/floating.c builtin/fortify.c builtin/library.c builtin/overflow.c
  builtin/library_strings.c builtin/padding.c gnu/attribute.c gnu/microsoft.c
  cpu/clones.c cpu/query.c cpu/wide_swap.c
  intrinsic/call.c intrinsic/formula.c intrinsic/operation.c
  gnu/address_space.c gnu/global_register.c gnu/nested.c gnu/nonlocal_goto.c gnu/variable_record.c
  gnu/asm.c gnu/cleanup.c gnu/computed_goto.c gnu/int128.c
  sanitize/access.c sanitize/arithmetic.c sanitize/call.c sanitize/report.c sanitize/scope.c
  vector/divide.c vector/operator.c vector/pieces.c vector/shuffle.c vector/value.c)

# The three walks over the tree switch on kinds of node. A kind without a case is an error. A few
# kinds are most of the nodes, so a processor predicts comparisons better than a jump table.
foreach(walk IN ITEMS lrcc_scope lrcc_check lrcc_lower)
  target_compile_options(${walk} PRIVATE -Werror=switch -fno-jump-tables)
endforeach()
