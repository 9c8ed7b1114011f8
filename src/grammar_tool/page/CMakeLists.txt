# A generated file must belong to a target of the folder that generates it.
add_library(lrcc_grammar_page OBJECT page.c)
lrcc_embed(lrcc_grammar_page ../../view/theme.css ../../view/elements.js page.css drawing.js page.js)
target_link_libraries(lrcc-grammar PRIVATE lrcc_grammar_page)
