lrcc_stage(driver answer.c arguments.c assemble.c back_end.c compile.c cross.c dependencies.c driver.c
           files.c front_end.c help.c help_gcc.c library.c link.c marked_calls.c
           option_actions.c options.c paths.c
           processors.c profile_files.c profiling.c remarks.c sanitizers.c split_dwarf.c tools.c views.c words.c)
target_compile_definitions(lrcc_driver PRIVATE LRCC_VERSION="${PROJECT_VERSION}")

add_executable(lrcc main.c)
target_link_libraries(lrcc PRIVATE lrcc_driver)
set_target_properties(lrcc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Loading the C library would be an eighth of a small file's time. With an rpath, glibc's static PIE
# links and then crashes as it starts. So a trial program is run, with this configuration's flags.
if(LRCC_STATIC AND NOT LRCC_SANITIZE AND NOT LRCC_SANITIZE_THREADS)
  include(CheckCSourceRuns)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
  separate_arguments(CMAKE_REQUIRED_LINK_OPTIONS UNIX_COMMAND
    "${CMAKE_C_FLAGS_${configuration}} ${CMAKE_EXE_LINKER_FLAGS_${configuration}} -static-pie")
  set(tried "${CMAKE_C_FLAGS} ${CMAKE_EXE_LINKER_FLAGS} ${CMAKE_REQUIRED_LINK_OPTIONS} $ENV{LD_RUN_PATH}")
  if(NOT tried STREQUAL LRCC_STATIC_TRIED)
    unset(LRCC_STATIC_RUNS CACHE)
    set(LRCC_STATIC_TRIED "${tried}" CACHE INTERNAL "The flags that LRCC_STATIC_RUNS is about")
  endif()
  check_c_source_runs("int main(void) { return 0; }" LRCC_STATIC_RUNS)
  if(LRCC_STATIC_RUNS)
    target_link_options(lrcc PRIVATE -static-pie)
    set_target_properties(lrcc PROPERTIES SKIP_BUILD_RPATH ON BUILD_RPATH "" INSTALL_RPATH "")
  endif()
endif()

# lrcc writes its own manual page and completion, from its table of options.
add_custom_command(TARGET lrcc POST_BUILD
  COMMAND lrcc --help=man > lrcc.1
  COMMAND lrcc --help=bash > lrcc.bash
  BYPRODUCTS lrcc.1 lrcc.bash
  VERBATIM)

# Called by one of these names, it compiles for that machine.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
foreach(link x86_64-linux-gnu-lrcc aarch64-linux-gnu-lrcc)
  file(CREATE_LINK lrcc ${PROJECT_BINARY_DIR}/bin/${link} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/bin/${link} DESTINATION bin)
endforeach()

install(TARGETS lrcc DESTINATION bin)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lrcc.1 DESTINATION share/man/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lrcc.bash
        DESTINATION share/bash-completion/completions RENAME lrcc)
