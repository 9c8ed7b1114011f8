lrcc_stage(check
  block_extern.c call.c check.c convert.c declaration.c declarator.c expression.c function.c
  excess.c generic.c hint.c literal.c lvalue.c measure.c node.c operator.c specifier.c statement.c tag.c
  attribute/attribute.c attribute/declaration.c attribute/deprecation.c
  builtin/atomic.c builtin/builtin.c builtin/floating.c builtin/library.c builtin/overflow.c
  builtin/query.c builtin/tgmath.c
  builtin/bits.c builtin/microsoft.c builtin/rewrite.c
  attribute/boundary.c attribute/convention.c attribute/copy.c attribute/query.c attribute/sanitizer.c
  constant/arithmetic.c constant/call.c constant/evaluate.c constant/object.c
  constant/vector.c constant/wide.c
  builtin/cpu.c cpu/clones.c
  cpu/target.c
  gnu/address_space.c gnu/declaration.c gnu/global_register.c gnu/nested.c gnu/variable_record.c
  gnu/asm.c gnu/asm_constraint.c gnu/asm_template.c gnu/expression.c gnu/weak.c
  initializer/initializer.c initializer/store.c
  vector/builtin.c vector/operator.c vector/type.c
  intrinsic/declare.c
  warn/by_default.c warn/cast.c warn/comparison.c warn/conversion.c warn/declaration.c
  warn/format.c warn/indentation.c warn/node.c warn/pedantic.c warn/pedantic_constant.c
  warn/sequence.c warn/tautology.c warn/tree.c
  warn/walk/expression.c warn/walk/statement.c warn/walk/suspects.c warn/walk/variables.c
  warn/buffer/argument.c warn/buffer/bounds.c warn/buffer/condition.c warn/buffer/library.c
  warn/buffer/output.c
  warn/paths/expression.c warn/paths/facts.c warn/paths/faults.c warn/paths/follow.c)
