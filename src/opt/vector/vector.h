/* The passes that turn scalar code into operations on vectors.
 *
 * Each says whether it changed anything. Beside it is its name on the command line.
 */
#ifndef LRCC_OPT_VECTOR_H
#define LRCC_OPT_VECTOR_H

#include "opt/analysis/analysis.h"

bool vectorize_short_loops(Pass *pass); /* rows */
bool vectorize_loops(Pass *pass);       /* vectorize */
bool vectorize_statements(Pass *pass);  /* slp */

#endif
