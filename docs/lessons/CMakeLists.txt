# The lessons' programs, and copies of their examples, all in build/lessons.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lessons)
find_package(BISON 3.6 REQUIRED)
find_package(FLEX 2.6 REQUIRED)

foreach(source scanners/classic.l scanners/reentrant.l calculator/words.l)
  cmake_path(GET source STEM name)
  add_custom_command(
    OUTPUT ${name}.c
    COMMAND ${FLEX_EXECUTABLE} -o ${name}.c ${CMAKE_CURRENT_SOURCE_DIR}/${source}
    DEPENDS ${source}
    VERBATIM)
endforeach()
add_custom_command(
  OUTPUT calculator.c calculator.h
  COMMAND ${BISON_EXECUTABLE} -Wall -Werror -d -o calculator.c
          ${CMAKE_CURRENT_SOURCE_DIR}/calculator/calculator.y
  DEPENDS calculator/calculator.y
  VERBATIM)

add_executable(scanners scanners/main.c scanners/by_hand.c classic.c reentrant.c)
target_include_directories(scanners PRIVATE scanners)
add_executable(calculator calculator.c words.c)

file(GLOB examples CONFIGURE_DEPENDS examples/*)
foreach(file IN LISTS examples ITEMS scanners/classic.l scanners/automata.py calculator/calculator.y)
  cmake_path(GET file FILENAME name)
  configure_file(${file} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name} COPYONLY)
endforeach()
