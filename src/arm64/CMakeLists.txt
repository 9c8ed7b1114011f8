lrcc_stage(arm64
  abi.c asm.c assemble.c boundary.c compile.c emit.c encode.c expand.c expand_vector.c frame.c
  immediates.c neon.c obj_machine.c peephole.c print.c protect.c reorder.c select.c select_address.c
  select_bits.c select_call.c select_condition.c select_flags.c select_float.c select_integer.c
  select_intrinsic.c select_memory.c select_shuffle.c select_vector.c sequences.c share.c
  spared_registers.c track.c)
