lrcc_stage(check
  arithmetic.c asm.c asm_constraint.c asm_template.c atomic.c attribute.c block_extern.c builtin.c
  builtin_floating.c builtin_overflow.c call.c check.c constant.c constant_call.c convert.c
  declaration.c declarator.c deprecation.c expression.c function.c generic.c hint.c image.c
  initializer.c library.c literal.c node.c operator.c pedantic_constant.c question.c specifier.c
  statement.c store.c tag.c vector.c warn_at_once.c warn_cast.c warn_comparison.c
  warn_conversion.c warn_declaration.c warn_format.c warn_indentation.c warn_library.c
  warn_local.c warn_paths.c warn_pedantic.c warn_variables.c warn_walk.c weak.c)
target_link_libraries(lrcc_check PUBLIC m)
