/* The AArch64 back end: one IR function in, machine code or assembler text out. */
#ifndef LRCC_ARM64_H
#define LRCC_ARM64_H

#include "codegen/codegen.h"

extern const CodeGenerator arm64_generator;

#endif
