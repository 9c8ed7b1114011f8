# The build tree has the layout of an installation, so bin/lrcc finds ../lib/lrcc in either. The
# files for the machine that lrcc runs on lie there, and the other's in a subfolder.
set(runtime ${PROJECT_BINARY_DIR}/lib/lrcc)
add_custom_target(lrcc_runtime ALL)

# include/ and start.c serve every machine. Its own folder has further headers and start-up code.
# lrcc compiles those itself, so the build needs no cross tools.
function(lrcc_machine folder processor)
  set(triple ${processor}-linux-gnu)
  if(NOT processor STREQUAL LRCC_HOST)
    set(runtime ${runtime}/${triple})
  endif()
  file(GLOB headers CONFIGURE_DEPENDS include/*.h include/*/*.h ${folder}/include/*.h)
  foreach(header IN LISTS headers)
    string(REGEX REPLACE ".*/include/" "" name ${header})
    configure_file(${header} ${runtime}/include/${name} COPYONLY)
  endforeach()

  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} start.c ${folder}/*.c)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    list(APPEND objects ${runtime}/${name}.o)
    add_custom_command(
      OUTPUT ${runtime}/${name}.o
      COMMAND lrcc --target=${triple} -O2 -fPIC -nostdinc ${ARGN} -c ${source} -o ${runtime}/${name}.o
      DEPENDS ${source} # not on lrcc, whose grammar may since have been edited
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
      VERBATIM)
  endforeach()
  add_custom_target(lrcc_runtime_${folder} DEPENDS ${objects})
  add_dependencies(lrcc_runtime lrcc_runtime_${folder})
endfunction()

# A program has a protection only if every object in it says that it is fit for that.
lrcc_machine(x64 x86_64 -fcf-protection)
lrcc_machine(arm64 aarch64 -mbranch-protection=standard)

install(DIRECTORY ${runtime} DESTINATION lib)
