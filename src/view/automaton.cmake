# Gathers what the page knows of the grammar, at build time, so that lrcc reads no XML and the page
# works out nothing that Bison has. page/data.js describes the JSON. It comes from Bison's XML report
# (REPORT), which has one element to a line; from the generated parser (PARSER); and from c.y (SOURCE).
file(READ ${REPORT} report)
string(FIND "${report}" "<automaton>" grammar_length)
string(SUBSTRING "${report}" 0 ${grammar_length} grammar)
string(SUBSTRING "${report}" ${grammar_length} -1 automaton)

# extract(RESULT PART PATTERN REPLACEMENT...) rewrites the lines that match, and drops the others.
# A lone bracket would upset CMake's lists, so in a replacement "@(" and "@)" stand for brackets.
function(extract result part)
  set(text "\n${${part}}")
  while(ARGN)
    list(POP_FRONT ARGN pattern replacement)
    string(REGEX REPLACE "\n *${pattern}[^\n]*" "\n@${replacement}" text "${text}")
  endwhile()
  string(REGEX REPLACE "\n[^@\n][^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n@?" "" text "${text}")
  string(REPLACE ",@)" "@)" text "${text}")
  string(REGEX REPLACE ",$" "" text "${text}")
  string(REPLACE "@(" "[" text "${text}")
  string(REPLACE "@)" "]" text "${text}")
  string(REPLACE "&quot;" "\\\"" text "${text}")
  string(REPLACE "&lt;" "<" text "${text}")
  string(REPLACE "&gt;" ">" text "${text}")
  string(REPLACE "&amp;" "&" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

extract(symbols grammar "<[nonterminal]+ symbol-number=\"([0-9]+)\"[^\n]* name=\"([^\"]*)\"" "\"\\1\":\"\\2\",")
extract(rules grammar "<lhs>([^<]*)" "@(\"\\1\"," "<symbol>([^<]*)" "\"\\1\"," "</rhs>" "@),")
extract(items automaton "<itemset>" "@(" "</itemset>" "@),"
        "<item rule-number=\"([0-9]+)\" dot=\"0\"" "\\1,"
        "<item rule-number=\"([0-9]+)\" dot=\"([0-9]+)\"" "@(\\1,\\2@),")
extract(settled automaton "<state " "@(" "</state>" "@),"
        "<resolution rule=\"([0-9]+)\" symbol=\"([^\"]*)\" type=\"[a-z]+\">([^<]*)" "@(\\1,\"\\2\",\"\\3\"@),")

# The parser's table counts rules from 1, and the report from 0.
file(READ ${PARSER} parser)
string(REGEX MATCH "yyrline\\[\\] =[^0-9]*0,([^}]*)" lines "${parser}")
string(REGEX REPLACE "[ \n]" "" lines "${CMAKE_MATCH_1}")

file(READ ${SOURCE} text)
string(REGEX REPLACE "([\\\\\"])" "\\\\\\1" text "${text}")
string(REGEX REPLACE "\r?\n" "\\\\n" text "${text}")
string(REGEX REPLACE "[\t\r]" " " text "${text}")

string(REPLACE "</" "<\\/" json "{\"symbols\":{${symbols}},\n\"rules\":[${rules}],\n\"items\":[${items}],
\"settled\":[${settled}],\n\"ruleLines\":[${lines}],\n\"text\":\"${text}\"}")
string(REPLACE "<!" "\\u003c!" json "${json}")
file(WRITE automaton.html "<script id=\"automaton\" type=\"application/json\">${json}</script>\n")
