find_package(BISON 3.6 REQUIRED)

# The hooks redefine macros that are private to Bison, so they are for the versions tested: 3.8.x.
# To try another, set LRCC_FORCE_HOOKS to ON, and run tests/view/replay.test.
set(LRCC_FORCE_HOOKS "" CACHE STRING "ON or OFF: whether to hook into Bison, whatever its version")
if(LRCC_FORCE_HOOKS OR (LRCC_FORCE_HOOKS STREQUAL "" AND BISON_VERSION MATCHES "^3\\.8(\\.|$)"))
  set(has_hooks 1)
else()
  set(has_hooks 0)
  message(STATUS "No hooks for Bison ${BISON_VERSION}: lrcc will parse more slowly, "
                 "and lack --emit=trace, --emit=parse-tree and --explore")
endif()

add_custom_command(
  OUTPUT c.tab.c c.xml
  BYPRODUCTS c.tab.h c.symbols.h c.output
  COMMAND ${CMAKE_COMMAND} -DBISON=${BISON_EXECUTABLE} -DEXPLAINER=$<TARGET_FILE:lrcc-grammar>
          -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/c.y -DHAS_HOOKS=${has_hooks}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/generate/parser.cmake
  DEPENDS c.y generate/parser.cmake
  COMMENT "Generating the parser from c.y"
  VERBATIM)

lrcc_stage(grammar ${CMAKE_CURRENT_BINARY_DIR}/c.xml attributes.c feed.c keywords.c names.c
           errors/errors.c errors/extension.c errors/indentation.c errors/mistakes.c
           errors/panic_mode.c errors/repair.c errors/wording.c hooks/plain.c hooks/traced.c)
target_include_directories(lrcc_grammar PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(hooks/plain.c hooks/traced.c PROPERTIES
                            OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/c.tab.c)

# The traced copy of the parser need not be fast, and so an edit to c.y rebuilds sooner.
set_source_files_properties(hooks/traced.c PROPERTIES COMPILE_OPTIONS -O0
                            COMPILE_DEFINITIONS GRAMMAR_HAS_HOOKS=${has_hooks})

if(NOT CMAKE_CROSSCOMPILING)
  add_executable(check_tokens generate/check_tokens.c)
  target_include_directories(check_tokens PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(check_tokens PRIVATE lrcc_grammar)
  add_custom_command(
    OUTPUT tokens.checked
    COMMAND check_tokens ${CMAKE_CURRENT_SOURCE_DIR}/c.y
    COMMAND ${CMAKE_COMMAND} -E touch tokens.checked
    DEPENDS check_tokens
    COMMENT "Checking that something makes each token of c.y"
    VERBATIM)
  add_custom_target(checked_tokens ALL DEPENDS tokens.checked)
endif()
