find_package(BISON 3.6 REQUIRED)

add_custom_command(
  OUTPUT c.tab.c c.xml
  BYPRODUCTS c.tab.h c.output
  COMMAND ${CMAKE_COMMAND} -DBISON=${BISON_EXECUTABLE} -DEXPLAINER=$<TARGET_FILE:lrcc-grammar>
          -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/c.y -P ${CMAKE_CURRENT_SOURCE_DIR}/generate/parser.cmake
  DEPENDS c.y generate/parser.cmake
  COMMENT "Generating the parser from c.y"
  VERBATIM)

lrcc_stage(grammar ${CMAKE_CURRENT_BINARY_DIR}/c.tab.c feed.c keywords.c names.c
           errors/errors.c errors/extension.c errors/indentation.c errors/mistakes.c
           errors/panic_mode.c errors/repair.c errors/wording.c hooks/traced.c)
target_include_directories(lrcc_grammar PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The traced copy of the parser need not be fast, and so an edit to c.y rebuilds sooner.
set_source_files_properties(hooks/traced.c PROPERTIES COMPILE_OPTIONS -O0
                            OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/c.tab.c)
