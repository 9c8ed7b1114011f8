lrcc_stage(driver answer.c arguments.c assemble.c back_end.c compile.c dependencies.c driver.c
           files.c front_end.c help.c help_gcc.c link.c marked_calls.c options.c paths.c processors.c tools.c
           views.c words.c)
target_compile_definitions(lrcc_driver PRIVATE LRCC_VERSION="${PROJECT_VERSION}")

add_executable(lrcc main.c)
target_link_libraries(lrcc PRIVATE lrcc_driver)
set_target_properties(lrcc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Loading the C library would be an eighth of a small file's time.
if(LRCC_STATIC AND NOT LRCC_SANITIZE AND NOT LRCC_SANITIZE_THREADS)
  include(CheckLinkerFlag)
  check_linker_flag(C -static-pie LRCC_CAN_LINK_STATIC)
  if(LRCC_CAN_LINK_STATIC)
    target_link_options(lrcc PRIVATE -static-pie)
  endif()
endif()

# lrcc writes its own manual page and completion, from its table of options.
add_custom_command(TARGET lrcc POST_BUILD
  COMMAND lrcc --help=man > lrcc.1
  COMMAND lrcc --help=bash > lrcc.bash
  BYPRODUCTS lrcc.1 lrcc.bash
  VERBATIM)

install(TARGETS lrcc DESTINATION bin)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lrcc.1 DESTINATION share/man/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lrcc.bash
        DESTINATION share/bash-completion/completions RENAME lrcc)
