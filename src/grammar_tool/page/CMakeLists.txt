include(../../view/web/web.cmake)

# A generated file must belong to a target of the folder that generates it.
add_library(lrcc_grammar_page OBJECT data.c page.c)
lrcc_page(lrcc_grammar_page grammar page.css
  data.js place.js pieces.js panes.js grid.js canvas.js drawing.js
  overview.js rules.js sets.js automaton.js states.js table.js conflicts.js replay.js moves.js
  parse_panes.js parse.js transform.js main.js)
lrcc_embed(lrcc_grammar_page offline_parser.js)
target_link_libraries(lrcc-grammar PRIVATE lrcc_grammar_page)
