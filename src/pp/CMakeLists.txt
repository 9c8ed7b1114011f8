lrcc_stage(pp builtin.c conditional.c define.c directive.c embed.c expand.c expression.c include.c pp.c
           poison.c pragma.c pragma_options.c predefined.c print.c search.c spell.c substitute.c)
target_compile_definitions(lrcc_pp PRIVATE LRCC_VERSION="${PROJECT_VERSION}")
