/* The analyses: what passes can find out about a function and its unit. */
#ifndef LRCC_OPT_ANALYSIS_H
#define LRCC_OPT_ANALYSIS_H

#include "opt/analysis/alias.h"
#include "opt/analysis/loops.h"
#include "opt/analysis/ranges.h"
#include "opt/analysis/regions.h"
#include "opt/analysis/summary.h"

#endif
