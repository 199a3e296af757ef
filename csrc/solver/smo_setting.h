// Solves the dual of smo.h at one setting, from wherever it stands.
#pragma once

#include "solver/smo_solver.h"

// Check the arena's status.
ks_smo_solver ks_take_smo_solver(ks_arena *arena, const ks_smo_problem *problem,
                                 const ks_smo_options *options);

// Gives a level its working set and its cache. A direct solver needs neither.
ks_status ks_open_level(ks_arena *arena, const ks_smo_solver *work, ks_smo_level *at);

// Solves the setting in force.
ks_status ks_solve_setting(ks_arena *arena, ks_smo_solver *work, ks_smo_level *all);
