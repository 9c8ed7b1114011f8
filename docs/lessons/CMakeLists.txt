# The lessons' programs, and links to their sources and examples, all in build/lessons.
set(folder ${PROJECT_BINARY_DIR}/lessons)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${folder})
find_package(BISON 3.6 REQUIRED)
find_package(FLEX 2.6 REQUIRED)

# Some editors replace a link with a file. That file is then left alone, and is the one built.
file(MAKE_DIRECTORY ${folder})
file(GLOB examples CONFIGURE_DEPENDS examples/* calculator/*.[ly] scanners/*.l)
foreach(file IN LISTS examples)
  cmake_path(GET file FILENAME name)
  if(NOT EXISTS ${folder}/${name})
    file(CREATE_LINK ${file} ${folder}/${name} SYMBOLIC)
  endif()
endforeach()

foreach(name classic reentrant words)
  add_custom_command(
    OUTPUT ${name}.c
    COMMAND ${FLEX_EXECUTABLE} -o ${name}.c ${folder}/${name}.l
    DEPENDS ${folder}/${name}.l
    VERBATIM)
endforeach()
add_custom_command(
  OUTPUT calculator.c calculator.h
  COMMAND ${BISON_EXECUTABLE} -Wall -Werror -d -o calculator.c ${folder}/calculator.y
  DEPENDS ${folder}/calculator.y
  VERBATIM)

add_executable(scanners scanners/main.c scanners/by_hand.c classic.c reentrant.c)
target_include_directories(scanners PRIVATE scanners)
add_executable(calculator calculator.c words.c)
target_link_libraries(calculator PRIVATE m) # for an exercise
