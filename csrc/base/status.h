// How a call ends. js/core/compute.js turns each code into an error with a remedy.
#pragma once

typedef enum {
  KS_OK = 0,
  KS_BAD_ARGUMENT = 1,   // shapes disagree, or a value is outside its domain
  KS_TOO_LARGE = 2,      // the job needs more than the arena may ever hold
  KS_NO_MEMORY = 3,      // the host refused to grow the memory
  KS_NOT_FINITE = 4,     // a value overflowed
  KS_NO_CONVERGENCE = 5, // a decomposition ran out of iterations
  KS_UNDEFINED = 6,      // a formula gave NaN or an infinity
} ks_status;

#define KS_TRY(call)                                                                                         \
  do {                                                                                                       \
    const ks_status tried_status = (call);                                                                   \
    if (tried_status != KS_OK) return tried_status;                                                          \
  } while (0)

#define KS_REQUIRE(condition) KS_TRY((condition) ? KS_OK : KS_BAD_ARGUMENT)
