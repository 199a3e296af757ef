// The dual of smo.h, handed to the interior-point method when SMO stalls. Work is counted in the
// multiply-adds of a matrix product, and never in time, so that every machine switches at the same step.
#pragma once

#include "solver/interior_point.h"
#include "solver/smo.h"
#include "solver/smo_problem.h"

// About what a solve would cost if the kernel matrix had this rank.
double ks_interior_work(const ks_smo_problem *problem, size_t rank);

// The highest rank at which a solve keeps within this work and memory.
size_t ks_affordable_rank(const ks_smo_problem *problem, double work, size_t bytes);

// Solves the problem in force in `dual`, whose kernel matrix has at most this rank. `quota` is nu W. If it
// succeeds it sets the coefficients and their residuals; otherwise it leaves `dual` as it is.
ks_status ks_solve_by_interior(ks_arena *arena, const ks_smo_problem *problem, const double *diagonal,
                               size_t rank, double quota, size_t most_iterations, ks_dual *dual,
                               ks_box_report *report);
