find_package(BISON 3.6 REQUIRED)

# The header is replaced only when it changes, so that editing an action recompiles one file.
# The XML report holds the automaton, for the tools that explain it.
add_custom_command(
  OUTPUT c.tab.c c.xml
  BYPRODUCTS c.tab.h c.output
  COMMAND ${BISON_EXECUTABLE} -Wall -Werror --report=state,solved --xml=c.xml
          --defines=c.new.h --output=c.tab.c ${CMAKE_CURRENT_SOURCE_DIR}/c.y
  COMMAND ${CMAKE_COMMAND} -E copy_if_different c.new.h c.tab.h
  DEPENDS c.y
  COMMENT "Generating the parser from c.y"
  VERBATIM)

lrcc_stage(grammar ${CMAKE_CURRENT_BINARY_DIR}/c.tab.c feed.c keywords.c names.c syntax.c
           traced.c)
target_include_directories(lrcc_grammar PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The traced copy of the parser need not be fast, and so an edit to c.y rebuilds sooner.
set_source_files_properties(traced.c PROPERTIES COMPILE_OPTIONS -O0
                            OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/c.tab.c)
