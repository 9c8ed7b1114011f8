find_package(BISON 3.6 REQUIRED)

add_custom_command(
  OUTPUT c.tab.c c.xml
  BYPRODUCTS c.tab.h c.output
  COMMAND ${CMAKE_COMMAND} -DBISON=${BISON_EXECUTABLE} -DEXPLAINER=$<TARGET_FILE:lrcc-grammar>
          -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/c.y -P ${CMAKE_CURRENT_SOURCE_DIR}/generate.cmake
  DEPENDS c.y generate.cmake
  COMMENT "Generating the parser from c.y"
  VERBATIM)

lrcc_stage(grammar ${CMAKE_CURRENT_BINARY_DIR}/c.tab.c describe.c extension.c feed.c habits.c
           keywords.c layout.c names.c recover.c repair.c syntax.c traced.c)
target_include_directories(lrcc_grammar PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The traced copy of the parser need not be fast, and so an edit to c.y rebuilds sooner.
set_source_files_properties(traced.c PROPERTIES COMPILE_OPTIONS -O0
                            OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/c.tab.c)
