# The playground is made only by a build for WebAssembly, which build.sh sets up.
if(NOT WASI)
  return()
endif()

# ---- The programs ----

# The few files that need an operating system are left out, and wasi/ stands in for them.
set_source_files_properties(../base/fault.c ../base/limit.c ../base/thread_pool.c
  ../driver/processors.c ../driver/tools.c
  TARGET_DIRECTORY lrcc_base lrcc_driver PROPERTIES HEADER_FILE_ONLY ON)
set_target_properties(lrcc PROPERTIES EXCLUDE_FROM_ALL ON)
target_compile_definitions(lrcc_driver PRIVATE _WASI_EMULATED_GETPID)

add_library(lrcc_wasi_base OBJECT wasi/base.c)
target_sources(lrcc_base PRIVATE $<TARGET_OBJECTS:lrcc_wasi_base>)

# wasi-libc leaves out ELF's constants. glibc's serve, without what they say of the host.
file(READ /usr/include/elf.h elf)
string(REGEX REPLACE "#include <(bits/[^>]*|features.h)>|__(BEGIN|END)_DECLS" "" elf "${elf}")
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/elf.h CONTENT "${elf}" @ONLY)

add_executable(lrcc-wasi wasi/main.c)
target_link_libraries(lrcc-wasi PRIVATE lrcc_driver)
target_link_options(lrcc-wasi PRIVATE
  -Wl,--allow-undefined-file=${CMAKE_CURRENT_SOURCE_DIR}/wasi/unavailable.txt)

# ---- The page ----

find_program(LRCC_PYTHON python3 HINTS /usr/bin REQUIRED)
include(../view/web/web.cmake)

set(playground ${PROJECT_BINARY_DIR}/playground.html)
add_custom_target(playground ALL DEPENDS ${playground})
lrcc_page(playground outer page/page.html page/page.css page/archive.js page/runner.js page/modes.js
  page/dialogs.js page/storage.js page/editor.js page/workspace.js page/link.js page/open.js
  page/download.js page/questions.js page/check.js page/main.js)
lrcc_page(playground pattern pattern/page.html ../grammar_tool/page/page.css pattern/page.css
  ../grammar_tool/page/canvas.js pattern/data.js pattern/views.js pattern/main.js)

# Each is its name in the archive, and then its file.
set(packed
  usr/bin/lrcc=$<TARGET_FILE:lrcc-wasi>
  usr/bin/lrcc-grammar=$<TARGET_FILE:lrcc-grammar>
  worker.js=${CMAKE_CURRENT_SOURCE_DIR}/worker/wasi.js
  worker.js=${CMAKE_CURRENT_SOURCE_DIR}/worker/worker.js
  grammar.html=${PROJECT_BINARY_DIR}/src/grammar_tool/page/grammar.html
  c.html=${PROJECT_BINARY_DIR}/src/view/explorer.html
  pattern.html=${CMAKE_CURRENT_BINARY_DIR}/pattern.html)
list(TRANSFORM packed REPLACE "^[^=]*=" "" OUTPUT_VARIABLE packed_files)
file(GLOB headers ../../runtime/include/*.h ../../runtime/*/include/*.h)
add_custom_command(
  OUTPUT ${playground}
  COMMAND ${LRCC_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/pack.py ${playground} outer.html ${packed}
  DEPENDS pack.py examples.txt ${CMAKE_CURRENT_BINARY_DIR}/outer.html ${packed_files} ${headers}
  VERBATIM)
