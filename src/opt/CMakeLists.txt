lrcc_stage(opt
  edit.c
  inline.c
  passes.c
  unit.c)
