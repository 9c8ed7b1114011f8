# Boils Bison's XML report down to what the page needs, at build time, so that lrcc reads no XML:
#   symbols   each one's name, by number
#   rules     each one's left side, then its right side, by name
#   kernels   for each state, the rule and the dot's place in each of its kernel items
# Bison writes one element to a line, which is all that these patterns rely on.
file(READ ${REPORT} report)
string(FIND "${report}" "<automaton>" grammar_length)
string(SUBSTRING "${report}" 0 ${grammar_length} grammar)

# extract(RESULT PATTERN REPLACEMENT...) rewrites the lines that match, and drops the others.
function(extract result)
  set(text "${grammar}")
  while(ARGN)
    list(POP_FRONT ARGN pattern replacement)
    string(REGEX REPLACE "\n *${pattern}[^\n]*" "\n@${replacement}" text "${text}")
  endwhile()
  string(REGEX REPLACE "\n[^@\n][^\n]*" "" text "\n${text}")
  string(REGEX REPLACE "\n@?" "" text "${text}")
  string(REPLACE "&quot;" "\\\"" text "${text}")
  string(REPLACE "&lt;" "<" text "${text}")
  string(REPLACE "&gt;" ">" text "${text}")
  string(REPLACE "&amp;" "&" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Each item is written with a comma before it, and the first comma is then cut off.
extract(symbols "<[nonterminal]+ symbol-number=\"([0-9]+)\"[^\n]* name=\"([^\"]*)\"" ",\"\\1\":\"\\2\"")
# A lone bracket would upset CMake's lists, so parentheses stand in for them at first.
extract(rules "<lhs>([^<]*)" ",(\"\\1\"" "<symbol>([^<]*)" ",\"\\1\"" "</rhs>" "@)")
string(REPLACE ",(\"" ",[\"" rules "${rules}")
string(REPLACE "@)" "]" rules "${rules}")

file(STRINGS ${REPORT} kernels REGEX "<state number|<item .*dot=\"[1-9]")
string(REGEX REPLACE " *<item rule-number=\"([0-9]+)\" dot=\"([0-9]+)\"/?>" "[\\1,\\2]" kernels "${kernels}")
string(REGEX REPLACE ";? *<state number=\"[0-9]+\">;?" "],[" kernels "${kernels}")
string(REPLACE ";" "," kernels "${kernels}")

string(SUBSTRING "${symbols}" 1 -1 symbols)
string(SUBSTRING "${rules}" 1 -1 rules)
string(SUBSTRING "${kernels}" 2 -1 kernels)
file(WRITE automaton.new "{\"symbols\":{${symbols}},\n\"rules\":[${rules}],\n\"kernels\":[${kernels}]]}\n")
execute_process(COMMAND ${CMAKE_COMMAND} -E copy_if_different automaton.new automaton.json)
