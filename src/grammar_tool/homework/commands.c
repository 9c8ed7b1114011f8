/* The commands of this folder. */
#include "homework.h"

const Command homework_commands[] = {{0}};
