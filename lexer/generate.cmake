# Runs Flex. It exits with 0 for a rule that cannot match and for a scanner that backs up, so both
# are turned into failures here. Its report is read below, so it must not be translated.
execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C ${FLEX} -b -o scanner.c ${SOURCE}
                RESULT_VARIABLE status ERROR_VARIABLE complaints)
if(status OR complaints)
  file(REMOVE scanner.c)
  message(FATAL_ERROR "${complaints}")
endif()

file(READ lex.backup report)
if(NOT report MATCHES "^No backing up")
  file(REMOVE scanner.c)
  message(FATAL_ERROR "The scanner would back up. Add a rule for each of these states:\n${report}")
endif()

# Flex 2.6's fast table can end less than 256 entries after its last state, so that a byte above 127
# would index past it.
file(READ scanner.c scanner)
string(REGEX REPLACE "(struct yy_trans_info yy_transition\\[[0-9]+)" "\\1 + 256"
       guarded "${scanner}")
if(guarded STREQUAL scanner)
  file(REMOVE scanner.c)
  message(FATAL_ERROR "Cannot guard the end of the scanner's table: Flex wrote no yy_transition[N]. "
                      "If c.l has dropped `%option fast`, drop this step of generate.cmake too.")
endif()
file(WRITE scanner.c "${guarded}")
