lib_LTLIBRARIES = libgreet.la
libgreet_la_SOURCES = greet.c greet.h
libgreet_la_LDFLAGS = -export-symbols-regex '^greet$$'

bin_PROGRAMS = main
main_LDADD = libgreet.la
main_LDFLAGS = -pthread
