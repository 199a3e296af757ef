// Kernel ridge regression: minimise |y - K a|^2 + alpha a' K a, which is solved by (K + alpha I) a = y.
#pragma once

#include "kernel/gram.h"

// How far to trust a fit. JavaScript reads it as three doubles.
typedef struct {
  double used_fallback; // 1 if Cholesky failed, and the minimum-norm solution was taken instead
  double rank;          // the directions of K + alpha I that were kept
  double condition;     // a rough condition number, or 0 where alpha alone shows that it is harmless
} ks_ridge_report;

// Each row of `targets` is a y, and is overwritten by its a. By Cholesky, this takes 4 n^2 bytes.
ks_status ks_kernel_ridge(ks_arena *arena, ks_kernel kernel, ks_matrix X, double alpha, ks_matrix targets,
                          ks_ridge_report *report);
