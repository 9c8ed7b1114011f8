lrcc_stage(target
  asm.c intrinsic_list.c intrinsic_pattern.c lp64.c target.c
  floating/arithmetic.c floating/complex.c floating/encoding.c floating/functions.c
  floating/integer.c floating/natural.c floating/real.c floating/text.c
  arm64/asm.c arm64/features.c arm64/instructions.c arm64/intrinsics.c arm64/machine.c
  arm64/options.c arm64/protection.c arm64/prototype.c
  x64/cpu_detect.c x64/processors.c
  x64/intrinsics/list.c x64/intrinsics/table.c x64/intrinsics/variant.c
  x64/asm.c x64/features.c x64/instructions.c x64/instructions_text.c x64/machine.c x64/options.c)
