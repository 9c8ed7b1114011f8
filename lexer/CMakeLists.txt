find_package(FLEX 2.6 REQUIRED)

add_custom_command(
  OUTPUT scanner.c
  BYPRODUCTS include/punctuators.h
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/c.l
          -P ${CMAKE_CURRENT_SOURCE_DIR}/punctuators.cmake
  COMMAND ${CMAKE_COMMAND} -DFLEX=${FLEX_EXECUTABLE} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/c.l
          -P ${CMAKE_CURRENT_SOURCE_DIR}/generate.cmake
  DEPENDS c.l generate.cmake punctuators.cmake
  COMMENT "Generating the scanner from c.l"
  VERBATIM)

lrcc_stage(lexer ${CMAKE_CURRENT_BINARY_DIR}/scanner.c lexer.c number.c quoted.c skip.c unicode.c)
target_include_directories(lrcc_lexer PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
