# lrcc-grammar is a program of its own, so that Expat adds nothing to the compiler's start-up. It
# uses no stage but base: it must still build when c.y does not, to say why.
include(../view/embed.cmake)

add_executable(lrcc-grammar
  classify.c diff.c listing.c main.c options.c request.c sets.c states.c table.c)
target_link_libraries(lrcc-grammar PRIVATE lrcc_base)
foreach(folder output model method read explain homework regex page)
  add_subdirectory(${folder})
endforeach()
target_compile_definitions(lrcc-grammar PRIVATE LRCC_VERSION="${PROJECT_VERSION}")
set_target_properties(lrcc-grammar PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# In the build folder the C grammar is a link, so that the tool sees an edit before any rebuild.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/lrcc)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/grammar/c.y ${PROJECT_BINARY_DIR}/share/lrcc/c.y SYMBOLIC)

install(TARGETS lrcc-grammar DESTINATION bin)
install(FILES ${PROJECT_SOURCE_DIR}/grammar/c.y DESTINATION share/lrcc)
