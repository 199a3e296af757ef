// Solves the dual of smo.h at any size, for a series of settings that share one kernel cache.
#pragma once

#include "solver/smo_problem.h"

// Writes a row of `coefs` and a report for each setting.
ks_status ks_smo_path(ks_arena *arena, const ks_smo_problem *problem, const ks_smo_options *options,
                      ks_matrix coefs, ks_smo_report *reports);
