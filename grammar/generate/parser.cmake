# Runs Bison on c.y. If it finds conflicts, lrcc-grammar explains them.
# The XML report holds the automaton, for the tests that check the parser against it.
execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C
                        ${BISON} -Wall -Werror --report=state,solved --xml=c.xml
                        --defines=c.new.h --output=c.tab.c ${SOURCE}
                RESULT_VARIABLE status ERROR_VARIABLE complaints)
if(status)
  file(REMOVE c.tab.c)
  string(REGEX REPLACE "[^\n]*-Wcounterexamples[^\n]*\n" "" complaints "${complaints}")
  message(NOTICE "${complaints}")
  if(complaints MATCHES "/reduce conflict")
    execute_process(COMMAND ${EXPLAINER} conflicts --brief ${SOURCE})
  endif()
  message(FATAL_ERROR "Bison made no parser from c.y.")
endif()

# The header is replaced only when it changes, so that editing an action recompiles only the parser.
configure_file(${CMAKE_CURRENT_BINARY_DIR}/c.new.h c.tab.h COPYONLY)
