include(embed.cmake)

lrcc_stage(view code.c intervals.c kinds.c page.c parse_tree.c scopes.c spell.c steps.c
           syntax_tree.c tokens.c trace.c tree.c view.c)

# The page shows the grammar that this lrcc was built from: its text, and its states' items.
set(report ${PROJECT_BINARY_DIR}/grammar/c.xml)
add_custom_command(
  OUTPUT automaton.json
  COMMAND ${CMAKE_COMMAND} -DREPORT=${report} -P ${CMAKE_CURRENT_SOURCE_DIR}/automaton.cmake
  DEPENDS ${report} automaton.cmake
  VERBATIM)

# The page's script is these files, in this order.
set(scripts data rows steps source forest explain parse picking stages passes flow registers main)
list(TRANSFORM scripts REPLACE ".+" "page/\\0.js")
add_custom_command(
  OUTPUT script.js
  COMMAND ${CMAKE_COMMAND} -E cat elements.js ${scripts} > ${CMAKE_CURRENT_BINARY_DIR}/script.js
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS elements.js ${scripts}
  VERBATIM)

lrcc_embed(lrcc_view ${PROJECT_SOURCE_DIR}/grammar/c.y ${CMAKE_CURRENT_BINARY_DIR}/automaton.json
           ${CMAKE_CURRENT_BINARY_DIR}/script.js theme.css page/page.html page/page.css)
