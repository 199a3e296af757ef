// Newton's equations for many classes, whose whole Hessian costs the square of their number to build.
// Conjugate gradients solve them instead, preconditioned by each class's own block.
#pragma once

#include "solver/newton_hessian.h"

// Rough counts of the multiply-adds in one Newton step, for n rows of `width` features.
typedef struct {
  double whole;   // building and factoring the whole Hessian
  double blocks;  // the same for the blocks, and a typical number of iterations
  double factors; // building and factoring the blocks alone
  double product; // one iteration
} ks_step_costs;

ks_step_costs ks_primal_step_costs(size_t n, size_t width, size_t classes);

// The blocks serve for several steps: until the iterations have cost as much as it takes to factor them.
typedef struct {
  ks_design design;
  ks_lower *factors; // for each class, or NULL if the whole Hessian is the quicker way
  double work_left;
} ks_newton_blocks;

ks_newton_blocks ks_take_newton_blocks(ks_arena *arena, ks_design design, size_t classes);

// x = Hessian^-1 x, to the system's accuracy. KS_NO_CONVERGENCE, with x as it was, says that the whole
// Hessian is the quicker way.
ks_status ks_solve_by_blocks(ks_arena *arena, ks_newton_blocks *blocks, const ks_newton_system *system,
                             ks_matrix x);
