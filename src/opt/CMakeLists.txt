lrcc_stage(opt
  duplicate.c edit.c homes.c inspect.c notes.c passes.c ssa.c unit.c
  analysis/alias.c analysis/induction.c analysis/known_bits.c analysis/loops.c analysis/ranges.c
  analysis/references.c analysis/subscripts.c analysis/summary.c analysis/trip_count.c
  analysis/effects.c analysis/restrict.c
  analysis/addresses.c analysis/regions.c analysis/store_forwarding.c
  scalar/dead_stores.c scalar/reassociate.c scalar/simplify_fast_math.c
  scalar/checked_slots.c scalar/checks.c scalar/dead_code.c scalar/demote.c scalar/if_conversion.c scalar/jump_threading.c
  scalar/object_size.c scalar/queries.c scalar/redundant_loads.c scalar/scalar_replacement.c
  scalar/schedule.c scalar/simplify.c scalar/simplify_algebra.c scalar/simplify_bytes.c
  scalar/simplify_cfg.c scalar/simplify_float.c scalar/simplify_memory.c scalar/simplify_vector.c
  scalar/store_merging.c
  loop/hoist.c loop/idioms.c loop/predictive_commoning.c loop/partial_unroll.c loop/preheaders.c loop/rotate.c
  loop/strength_reduction.c loop/unroll.c loop/versioning.c
  loop/final_values.c loop/promote.c loop/unswitch.c loop/reciprocals.c loop/widen.c
  calls/arguments.c calls/library.c calls/library_math.c calls/sincos.c
  calls/inline.c calls/inline_copy.c calls/inline_notes.c calls/inline_recursion.c calls/returns.c
  calls/setjmp.c calls/tail_recursion.c
  vector/accesses.c vector/conditions.c vector/cost.c vector/dependences.c vector/emit.c
  vector/emit_memory.c vector/graph.c vector/interleave.c vector/lane_sizes.c vector/loops.c
  vector/node.c vector/patterns.c vector/reductions.c vector/resize.c vector/skeleton.c
  vector/slp.c vector/slp_emit.c vector/slp_packs.c vector/slp_replace.c)
