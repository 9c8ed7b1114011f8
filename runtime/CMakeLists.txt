# The build tree has the layout of an installation, so bin/lrcc finds ../lib/lrcc in either.
set(runtime ${PROJECT_BINARY_DIR}/lib/lrcc)
file(MAKE_DIRECTORY ${runtime})

# include/ serves every machine. A machine's own folder has its start-up objects and further headers.
set(machine ${CMAKE_CURRENT_SOURCE_DIR}/x64)

file(GLOB headers CONFIGURE_DEPENDS include/*.h include/*/*.h ${machine}/include/*.h)
foreach(header IN LISTS headers)
  string(REGEX REPLACE ".*/include/" "" name ${header})
  configure_file(${header} ${runtime}/include/${name} COPYONLY)
endforeach()

find_program(GNU_AS as REQUIRED)
foreach(name start fast_math)
  add_custom_command(
    OUTPUT ${runtime}/${name}.o
    COMMAND ${GNU_AS} --64 -I ${machine} -o ${runtime}/${name}.o ${machine}/${name}.s
    DEPENDS ${machine}/${name}.s ${machine}/notes.s
    COMMENT "Assembling ${name}.s"
    VERBATIM)
endforeach()
add_custom_target(lrcc_runtime ALL DEPENDS ${runtime}/start.o ${runtime}/fast_math.o)

# lrcc compiles the other machine's start-up object itself, so the build needs no cross tools.
set(cross ${runtime}/aarch64-linux-gnu)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*.h)
foreach(header IN LISTS headers)
  configure_file(${header} ${cross}/${header} COPYONLY)
endforeach()
add_custom_command(
  OUTPUT ${cross}/start.o
  COMMAND lrcc --target=aarch64-linux-gnu -O2 -fPIC -nostdinc -c -o ${cross}/start.o start.c
  DEPENDS arm64/start.c # not on lrcc, whose grammar may since have been edited
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/arm64
  VERBATIM)
add_custom_target(lrcc_cross_runtime ALL DEPENDS ${cross}/start.o)

install(DIRECTORY ${runtime} DESTINATION lib)
