# lrcc_page(TARGET NAME FILE...) joins a page's files, and the shared ones in this folder, into
# NAME.html in the build folder: the markup, then the styles, then the scripts in the order given.
# TARGET gets it as `const char embedded_NAME_html[]`. It shows the data that a program appends with
# json_script(out, "data", ...), or that a host passes to showData. The build runs this file as a script.
if(CMAKE_SCRIPT_MODE_FILE)
  foreach(source IN LISTS SOURCES)
    cmake_path(GET source EXTENSION LAST_ONLY kind)
    file(READ ${source} text)
    string(APPEND all${kind} "${text}")
  endforeach()
  file(WRITE ${PAGE} "${all.html}<style>\n${all.css}</style>\n<script>\n${all.js}</script>\n")
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/../embed.cmake)

function(lrcc_page target name)
  set(sources head.html theme.css parts.css elements.js address.js keys.js list.js stepper.js quiz.js forest.js)
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    list(APPEND sources ${source})
  endforeach()
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${name}.html)
  add_custom_command(
    OUTPUT ${page}
    COMMAND ${CMAKE_COMMAND} "-DSOURCES=${sources}" -DPAGE=${page} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${sources} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  lrcc_embed(${target} ${page})
endfunction()
