/* The x86-64 back end: one IR function in, machine code or assembler text out. */
#ifndef LRCC_X64_H
#define LRCC_X64_H

#include "codegen/codegen.h"

extern const CodeGenerator x64_generator;

#endif
