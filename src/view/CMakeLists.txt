include(web/web.cmake)

lrcc_stage(view code.c intervals.c kinds.c page.c parse_tree.c scopes.c spell.c steps.c
           syntax_tree.c tokens.c trace.c tree.c view.c)

# The page shows the grammar that this lrcc was built from: its text, and its states' items.
set(generated ${PROJECT_BINARY_DIR}/grammar)
add_custom_command(
  OUTPUT automaton.html
  COMMAND ${CMAKE_COMMAND} -DREPORT=${generated}/c.xml -DPARSER=${generated}/c.tab.c
          -DSOURCE=${PROJECT_SOURCE_DIR}/grammar/c.y -P ${CMAKE_CURRENT_SOURCE_DIR}/automaton.cmake
  DEPENDS ${generated}/c.xml ${PROJECT_SOURCE_DIR}/grammar/c.y automaton.cmake
  VERBATIM)

# explorer.html is the page without any program's data.
set(scripts data steps listing source explain items parse picking stages diff passes flow registers
            place main)
list(TRANSFORM scripts REPLACE ".+" "page/\\0.js")
lrcc_page(lrcc_view explorer page/page.html ${CMAKE_CURRENT_BINARY_DIR}/automaton.html page/page.css
          ${scripts})
