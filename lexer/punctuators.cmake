# Writes punctuators.h, the list of punctuators, from the rules of c.l that have these two shapes:
#
#     "+="    return TOKEN_PLUS_ASSIGN;
#     "<:"    return DIGRAPH(TOKEN_LEFT_BRACKET, TOKEN_LESS);
#
# The header is touched only if it changes, so that other edits to c.l compile just the scanner.

# CMake's lists cannot hold `;` or a lone bracket, so the rules are taken one at a time.
file(READ ${SOURCE} rest)
set(rule "\n(\"([^\"\\\n]|\\\\.)+\")[ \t]+({[ \t]*)?return (DIGRAPH\\()?TOKEN_([A-Za-z_0-9]+)")
while(rest MATCHES "${rule}(.*)")
  set(name "${CMAKE_MATCH_5}")
  set(row " \\\n    X(${name}, ${CMAKE_MATCH_1})")
  set(rest "${CMAKE_MATCH_6}")
  if(CMAKE_MATCH_4)
    string(APPEND digraphs "${row}")
  elseif(DEFINED seen_${name})
    message(FATAL_ERROR "${SOURCE}: two rules return TOKEN_${name}. Give the second spelling a "
                        "kind of its own, and let c.y take both.")
  else()
    set(seen_${name} TRUE)
    string(APPEND punctuators "${row}")
    if(NOT name MATCHES "^(HASH|HASH_HASH)$") # lexer.h has these two
      string(APPEND kinds "    TOKEN_${name},\n")
    endif()
  endif()
endwhile()

file(WRITE punctuators.new "/* Generated from c.l by punctuators.cmake. Do not edit. */
#ifndef LRCC_PUNCTUATORS_H
#define LRCC_PUNCTUATORS_H

#include \"lexer/lexer.h\"

#define PUNCTUATORS(X)${punctuators}

#define DIGRAPHS(X)${digraphs}

enum {
    BEFORE_PUNCTUATORS = TOKEN_STRING,
${kinds}    AFTER_PUNCTUATORS
};

_Static_assert((int)AFTER_PUNCTUATORS <= (int)TOKEN_HASH, \"raise TOKEN_HASH in lexer.h\");

#endif
")
configure_file(${CMAKE_CURRENT_BINARY_DIR}/punctuators.new include/punctuators.h COPYONLY)
