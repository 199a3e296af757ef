// Repeats, natively and under the sanitizers, the calls that tests/fuzz/record.js wrote to a tape.
//
// Every block is an allocation of its own, so an access one byte outside it is caught. Every call runs twice,
// with different rubbish in its outputs and its scratch memory, and must give the same bytes both times.
#include "base/arena.h"

#include <sanitizer/asan_interface.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARGUMENTS = 24, ARENA_BYTES = 1 << 23 };

// As it stands on the tape. `bytes` bytes follow if `is_input`.
typedef struct {
  double is_block, number, rows, cols, bytes, is_input, is_output;
} description;

typedef struct {
  double number;
  ks_matrix matrix; // `data` serves every kind of pointer
} argument;

// Defines ENTRY_NAMES and enter(), from the signatures in csrc/api.
#include "entry_points.inc"

static unsigned char *filled_to;
static int rubbish;

static bool fill_scratch(const void *up_to) {
  const size_t bytes = (size_t)((const unsigned char *)up_to - filled_to);
  ASAN_UNPOISON_MEMORY_REGION(filled_to, bytes);
  memset(filled_to, rubbish, bytes);
  ASAN_POISON_MEMORY_REGION(filled_to, bytes);
  filled_to += bytes;
  return true;
}

static void read_exactly(void *into, size_t bytes, FILE *tape) {
  if (fread(into, 1, bytes, tape) == bytes) return;
  fputs("The tape ends within a call.\n", stderr);
  exit(EXIT_FAILURE);
}

static argument prepare(description described, const void *input) {
  const size_t bytes = (size_t)described.bytes;
  double *block = described.is_block != 0 ? malloc(bytes) : NULL;
  if (block && input) memcpy(block, input, bytes);
  if (block && !input) memset(block, rubbish, bytes);
  return (argument){described.number, ks_view(block, (size_t)described.rows, (size_t)described.cols)};
}

// Whether the call's outcome is independent of the rubbish.
static bool replay(FILE *tape, size_t entry, size_t count, unsigned char *scratch) {
  description described[MOST_ARGUMENTS];
  void *inputs[MOST_ARGUMENTS];
  for (size_t i = 0; i < count; i++) {
    read_exactly(&described[i], sizeof(description), tape);
    inputs[i] = described[i].is_input != 0 ? malloc((size_t)described[i].bytes) : NULL;
    if (inputs[i]) read_exactly(inputs[i], (size_t)described[i].bytes, tape);
  }

  argument runs[2][MOST_ARGUMENTS];
  ks_status statuses[2];
  for (size_t run = 0; run < 2; run++) {
    rubbish = run == 0 ? 0xff : 0x3f; // as doubles, NaN and about 0.0005
    for (size_t i = 0; i < count; i++) runs[run][i] = prepare(described[i], inputs[i]);
    ks_arena arena = ks_arena_over(scratch, ARENA_BYTES);
    arena.committed = 0;
    arena.commit = fill_scratch;
    filled_to = scratch;
    statuses[run] = enter(entry, &arena, runs[run]);
  }

  bool same = statuses[0] == statuses[1];
  if (!same) printf("%s: the status depends on memory that was never written\n", ENTRY_NAMES[entry]);
  for (size_t i = 0; i < count; i++) {
    if (statuses[0] == KS_OK && described[i].is_output != 0 &&
        memcmp(runs[0][i].matrix.data, runs[1][i].matrix.data, (size_t)described[i].bytes) != 0) {
      printf("%s: argument %zu depends on memory that was never written\n", ENTRY_NAMES[entry], i);
      same = false;
    }
    free(inputs[i]);
    free(runs[0][i].matrix.data);
    free(runs[1][i].matrix.data);
  }
  return same;
}

int main(void) {
  unsigned char *scratch = malloc(ARENA_BYTES);
  size_t calls = 0, faults = 0;
  for (double head[2]; fread(head, sizeof head, 1, stdin) == 1; calls++) {
    faults += !replay(stdin, (size_t)head[0], (size_t)head[1], scratch);
  }
  free(scratch);
  printf("%zu calls\n", calls);
  return faults == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
