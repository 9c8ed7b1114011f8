find_package(BISON 3.6 REQUIRED)
find_package(FLEX 2.6 REQUIRED)
bison_target(notation_parser notation.y ${CMAKE_CURRENT_BINARY_DIR}/notation_parser.c
             DEFINES_FILE ${CMAKE_CURRENT_BINARY_DIR}/notation_parser.h)
flex_target(notation_scanner notation.l ${CMAKE_CURRENT_BINARY_DIR}/notation_scanner.c)
add_flex_bison_dependency(notation_scanner notation_parser)

add_library(lrcc_grammar_read OBJECT
  draft.c habits.c read.c textbook.c typography.c words.c write.c
  ${BISON_notation_parser_OUTPUTS} ${FLEX_notation_scanner_OUTPUTS})
target_link_libraries(lrcc-grammar PRIVATE lrcc_grammar_read)

# WebAssembly cannot start Bison, and another machine's Expat, which reads its report, may be missing.
if(NOT CMAKE_CROSSCOMPILING)
  find_package(EXPAT REQUIRED)
elseif(NOT WASI)
  find_package(EXPAT)
endif()
if(NOT EXPAT_FOUND)
  target_sources(lrcc_grammar_read PRIVATE without_bison.c)
else()
  add_library(lrcc_grammar_bison OBJECT bison.c report.c)
  lrcc_embed(lrcc_grammar_bison facts.m4)
  target_link_libraries(lrcc_grammar_bison PUBLIC EXPAT::EXPAT)
  target_link_libraries(lrcc-grammar PRIVATE lrcc_grammar_bison)
endif()
