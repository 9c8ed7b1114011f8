lrcc_stage(ir
  build.c
  dominators.c
  edges.c
  fold.c
  function.c)
