#pragma once

// The chance that Fisher's F with these degrees of freedom, both above 0, exceeds f >= 0. The square of
// Student's t has F(1, df).
double ks_f_tail(double f, double numerator_df, double denominator_df);
