target_sources(lrcc-grammar PRIVATE read.c)

# WebAssembly cannot start Bison.
if(NOT WASI)
  find_package(EXPAT REQUIRED)
  add_library(lrcc_grammar_bison OBJECT bison.c report.c)
  lrcc_embed(lrcc_grammar_bison facts.m4)
  target_link_libraries(lrcc_grammar_bison PUBLIC EXPAT::EXPAT)
  target_link_libraries(lrcc-grammar PRIVATE lrcc_grammar_bison)
endif()
