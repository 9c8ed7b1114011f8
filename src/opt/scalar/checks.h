/* What checks.c and checked_slots.c share. */
#ifndef LRCC_OPT_CHECKS_H
#define LRCC_OPT_CHECKS_H

#include "opt/scalar/scalar.h"

/* Removes the checks and the marks of scope that slots do not need. */
bool remove_checks_of_slots(Pass *pass);

#endif
