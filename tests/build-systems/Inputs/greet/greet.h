/* The interface of a small library, which the tests build with each build system. */
#define GREETING "hello"

__attribute__((visibility("default"))) int greet(const char *name);
