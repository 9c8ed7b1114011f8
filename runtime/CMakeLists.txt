# The build tree has the layout of an installation, so bin/lrcc finds ../lib/lrcc in either.
set(runtime ${PROJECT_BINARY_DIR}/lib/lrcc)
file(MAKE_DIRECTORY ${runtime})

file(GLOB headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS include/*.h)
foreach(header IN LISTS headers)
  configure_file(${header} ${runtime}/${header} COPYONLY)
endforeach()

find_program(GNU_AS as REQUIRED)
add_custom_command(
  OUTPUT ${runtime}/start.o
  COMMAND ${GNU_AS} --64 -o ${runtime}/start.o ${CMAKE_CURRENT_SOURCE_DIR}/start.s
  DEPENDS start.s
  COMMENT "Assembling start.s"
  VERBATIM)
add_custom_target(lrcc_runtime ALL DEPENDS ${runtime}/start.o)

install(DIRECTORY ${runtime} DESTINATION lib)
