#pragma once

// The log-odds of the mean of 1 / (1 + exp(-f)), for a normal f. It has the sign of `mean`. The logistic
// function is replaced by a sum of five error functions, as in Williams and Barber, "Bayesian classification
// with Gaussian processes", with scikit-learn's constants. The probability is then off by less than 5e-4
// (tests/c/test_logistic_normal.c).
double ks_logistic_normal_odds(double mean, double variance);
