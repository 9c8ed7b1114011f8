find_package(FLEX 2.6 REQUIRED)

add_custom_command(
  OUTPUT scanner.c
  COMMAND ${CMAKE_COMMAND} -DFLEX=${FLEX_EXECUTABLE} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/c.l
          -P ${CMAKE_CURRENT_SOURCE_DIR}/generate.cmake
  DEPENDS c.l generate.cmake
  COMMENT "Generating the scanner from c.l"
  VERBATIM)

lrcc_stage(lexer ${CMAKE_CURRENT_BINARY_DIR}/scanner.c number.c quoted.c skip.c unicode.c)

# A few actions take nearly all matches, and comparisons for those are foreseen better than a jump.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/scanner.c PROPERTIES
                            COMPILE_OPTIONS -fno-jump-tables)
