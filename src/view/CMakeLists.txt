lrcc_stage(view ir.c tokens.c)
add_subdirectory(grammar_tool)
