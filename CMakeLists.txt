cmake_minimum_required(VERSION 3.20)
project(lrcc VERSION 0.1.0 DESCRIPTION "fast, readable C compiler for Linux on x86-64 and AArch64" LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or RelWithDebInfo" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra)
# The optimizer weighs its choices in floating point, which must round alike on every host.
add_compile_options(-ffp-contract=off)
include_directories(${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})

# The machine that lrcc will run on, and so compile for unless it is told otherwise.
include(CheckSymbolExists)
check_symbol_exists(__aarch64__ "" LRCC_ON_AARCH64)
if(LRCC_ON_AARCH64)
  set(LRCC_HOST aarch64)
else()
  set(LRCC_HOST x86_64)
endif()

option(LRCC_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(LRCC_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(LRCC_FUZZ "Instrument a sanitizer build for libFuzzer; needs clang" OFF)
option(LRCC_STATIC "Link lrcc statically, so that it starts sooner" ON)
option(LRCC_LTO "Optimize a release build across files; it then links more slowly" OFF)

if(LRCC_LTO AND NOT LRCC_SANITIZE)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE)
endif()
if(LRCC_SANITIZE)
  add_compile_definitions(LRCC_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(LRCC_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread -O1)
  add_link_options(-fsanitize=thread)
endif()

if(LRCC_FUZZ)
  # clang, unlike gcc, reports adding 0 to the null pointer of an empty array.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize=pointer-overflow)
  # Tracing each comparison would take half the time. A dictionary supplies the words instead.
  add_compile_options(-fno-sanitize-coverage=trace-cmp)
endif()

# The stages, in order. Each is one library with one public header, and uses only those before it.
set(LRCC_STAGES
  src/base src/diag src/target lexer src/pp src/ast grammar src/scope src/types src/check
  src/ir src/lower src/opt src/instrument src/regalloc src/obj src/codegen src/backend src/x64
  src/arm64 src/view src/grammar_tool src/driver src/playground)

# lrcc_stage(NAME SOURCE...) declares the library lrcc_NAME, linked to every stage before it.
function(lrcc_stage name)
  add_library(lrcc_${name} STATIC ${ARGN})
  get_property(earlier GLOBAL PROPERTY LRCC_LIBRARIES)
  target_link_libraries(lrcc_${name} PUBLIC ${earlier})
  set_property(GLOBAL PROPERTY LRCC_LIBRARIES lrcc_${name} ${earlier})
endfunction()

if(NOT WASI)
  set(native_folders runtime docs/lessons tests)
endif()

enable_testing()
foreach(folder IN LISTS LRCC_STAGES native_folders)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

# `cpack` in the build folder makes a .deb and a tarball of all that is installed.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME lrcc-${PROJECT_VERSION}-${LRCC_HOST}-linux)
set(CPACK_PACKAGE_CONTACT "The lrcc project")
set(CPACK_PACKAGE_DESCRIPTION
  "lrcc takes gcc's options, optimizes, and can show each stage of its work.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "binutils, libc6-dev, libgcc-s1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS bison)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS gcc) # -static needs its libgcc.a
include(CPack)
