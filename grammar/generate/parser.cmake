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

file(READ c.tab.c parser)

# Bison keeps the symbols' numbers, YYSYMBOL_expression and so on, out of its header.
string(REGEX MATCH "enum yysymbol_kind_t.*typedef enum yysymbol_kind_t yysymbol_kind_t;" symbols "${parser}")
file(WRITE c.symbols.new.h "${symbols}\n")

# A header is replaced only when it changes, so that editing an action recompiles only the parser.
execute_process(COMMAND ${CMAKE_COMMAND} -E copy_if_different c.new.h c.tab.h)
execute_process(COMMAND ${CMAKE_COMMAND} -E copy_if_different c.symbols.new.h c.symbols.h)

# The hooks go at the start of yyparse. They take a blank line, so the #line directives stay right.
if(HAS_HOOKS)
  set(start "/* Cause a token to be read.  */\n")
  string(REPLACE "${start}\n" "${start}#include GRAMMAR_HOOKS\n" hooked "${parser}")
  string(REGEX MATCHALL "\n  case [0-9]+:" actions "${parser}")
  if(hooked STREQUAL parser OR NOT actions)
    file(REMOVE c.tab.c)
    message(FATAL_ERROR "The hooks do not fit this Bison. Configure with -DLRCC_FORCE_HOOKS=OFF.")
  endif()
  # Each rule that has an action is a case of one switch. hooks/fast.h skips some of the others.
  string(REGEX REPLACE "\n  case ([0-9]+):;?" "[\\1] = true, " actions "${actions}")
  file(WRITE c.actions.def "${actions}\n")
  file(WRITE c.tab.c "${hooked}")
endif()
