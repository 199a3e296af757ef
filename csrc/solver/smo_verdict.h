// When a solve is finished, and how well it went.
#pragma once

#include "solver/interior_point.h"
#include "solver/smo_solver.h"

// The gap below which SMO stops.
double ks_smo_tolerance(const ks_smo_solver *work, const ks_dual *dual);

// How far rounding may have moved a residual.
double ks_residual_rounding(const ks_dual *dual, const double *diagonal);

// Keeps the dual's point if it is the best so far, in case the solve does not converge.
void ks_note_point(ks_smo_solver *work, const ks_dual *dual);

// Whether the interior-point method has left no room for a margin. Every slope is then rounding, so neither
// it nor SMO could settle on a point.
bool ks_rules_out_margin(const ks_smo_solver *work, const ks_dual *dual, ks_box_report outcome);

// Reports on the solution. If there is none, it takes the dual back to the best point.
ks_smo_report ks_conclude(ks_smo_solver *work, ks_dual *dual);
