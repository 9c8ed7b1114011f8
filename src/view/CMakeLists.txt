include(embed.cmake)

lrcc_stage(view code.c intervals.c json.c kinds.c page.c parse_tree.c scopes.c steps.c
           syntax_tree.c tokens.c trace.c tree.c view.c)

# The page shows the grammar that this lrcc was built from: its text, and its states' items.
set(report ${PROJECT_BINARY_DIR}/grammar/c.xml)
add_custom_command(
  OUTPUT automaton.json
  COMMAND ${CMAKE_COMMAND} -DREPORT=${report} -P ${CMAKE_CURRENT_SOURCE_DIR}/automaton.cmake
  DEPENDS ${report} automaton.cmake
  VERBATIM)
lrcc_embed(lrcc_view ${PROJECT_SOURCE_DIR}/grammar/c.y ${CMAKE_CURRENT_BINARY_DIR}/automaton.json
           theme.css page/page.html page/page.css page/data.js page/dom.js page/source.js
           page/steps.js page/forest.js page/parse.js page/stages.js page/passes.js page/flow.js
           page/registers.js page/main.js)

add_subdirectory(grammar_tool)
