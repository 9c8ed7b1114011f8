# Each folder of .c, .ir or .test files is one CTest test, which lit runs. See docs/testing.md.

# Without LRCC_FUZZ the target is only compiled, which lets it be linted.
get_property(libraries GLOBAL PROPERTY LRCC_LIBRARIES)
if(LRCC_FUZZ)
  add_executable(driver_fuzzer fuzz/driver_fuzzer.c fuzz/mutator.c)
  target_link_libraries(driver_fuzzer PRIVATE ${libraries} -fsanitize=fuzzer)
  set_target_properties(driver_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
else()
  add_library(driver_fuzzer OBJECT fuzz/driver_fuzzer.c fuzz/mutator.c)
endif()

# Debian keeps lit and FileCheck under a versioned prefix. Take the newest.
file(GLOB llvm_prefixes /usr/lib/llvm-*)
list(SORT llvm_prefixes COMPARE NATURAL ORDER DESCENDING)
find_program(LRCC_PYTHON python3 HINTS /usr/bin)
find_program(LRCC_FILECHECK FileCheck HINTS ${llvm_prefixes} PATH_SUFFIXES bin)
find_program(LRCC_LIT NAMES lit.py lit HINTS ${llvm_prefixes} PATH_SUFFIXES build/utils/lit)
if(NOT LRCC_PYTHON OR NOT LRCC_FILECHECK OR NOT LRCC_LIT)
  message(STATUS "The tests are off: they need Python, lit and FileCheck, which tests/run.sh installs")
  return()
endif()

# Each file in unit/ is a program that calls the stages' libraries. Tests start it by name.
file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
foreach(source IN LISTS unit_sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${libraries})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)
endforeach()

set(folders_without_tests Inputs bench fuzz playground real tools unit)
cmake_path(GET LRCC_FILECHECK PARENT_PATH llvm_tools)
configure_file(lit.site.cfg.in lit.site.cfg @ONLY)

file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS entries)
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder} AND NOT folder IN_LIST folders_without_tests)
    add_test(NAME ${folder}
      COMMAND ${LRCC_PYTHON} ${LRCC_LIT} --succinct --verbose ${CMAKE_CURRENT_BINARY_DIR}/${folder})
    set_tests_properties(${folder} PROPERTIES TIMEOUT 600)
  endif()
endforeach()
