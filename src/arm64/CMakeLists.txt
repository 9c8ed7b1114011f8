lrcc_stage(arm64
  abi.c asm.c assemble.c compile.c emit.c encode.c expand.c frame.c neon.c obj_machine.c print.c select.c
  select_address.c select_call.c select_condition.c select_float.c select_integer.c select_memory.c select_vector.c
  select_intrinsic.c sequences.c
  boundary.c protect.c track.c)
