# lrcc_embed(TARGET FILE...) compiles each text file into the target, as a string named after it:
# page.css becomes `const char embedded_page_css[]`. The build runs this same file as a script.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${SOURCE} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  file(WRITE ${NAME}.c "const char ${NAME}[] = {${bytes}0};\n")
  return()
endif()

function(lrcc_embed target)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME name)
    string(MAKE_C_IDENTIFIER embedded_${name} name)
    add_custom_command(
      OUTPUT ${name}.c
      COMMAND ${CMAKE_COMMAND} -DSOURCE=${source} -DNAME=${name} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${source} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      VERBATIM)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  endforeach()
endfunction()
