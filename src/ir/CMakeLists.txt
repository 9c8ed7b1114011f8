lrcc_stage(ir
  asm.c
  build.c
  check.c
  debug.c
  divide.c
  dominators.c
  edges.c
  fold.c
  frequency.c
  function.c
  intrinsic.c
  loops.c
  notes.c
  print.c
  read.c
  read_function.c
  read_inst.c
  read_tokens.c
  text.c
  vector.c
  vector_fold.c
  vector_verify.c
  verify.c
  verify_unit.c weights.c)
target_link_libraries(lrcc_ir PUBLIC m)
