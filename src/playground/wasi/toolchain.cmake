# Has CMake compile for WebAssembly, with clang and wasi-libc. Debian keeps the latter under /usr;
# for one kept elsewhere, add -DCMAKE_SYSROOT=FOLDER.
set(WASI ON)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)
set(LRCC_STATIC OFF CACHE BOOL "")

# Every browser has these three extensions. There is one thread, and wasi-libc's errno is not its own.
set(CMAKE_C_FLAGS_INIT "-msign-ext -mbulk-memory -mnontrapping-fptoint -D_Thread_local=")
string(APPEND CMAKE_C_FLAGS_INIT " -Werror=format") # long and size_t have only 32 bits
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_LIST_DIR}/include ${CMAKE_BINARY_DIR}/include)

# The stack comes first in memory, so that its overflow traps and spoils no data.
math(EXPR stack_size "8 << 20")
math(EXPR most_memory "512 << 20")
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "-Wl,--stack-first,-z,stack-size=${stack_size},--max-memory=${most_memory},--strip-all,--fatal-warnings")
