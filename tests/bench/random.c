// The yardstick for random runs: Life on a torus with a byte for each cell, and 32 random bits for each cell and key.
//
//   random SIDE GENERATIONS SEEDS SYNCHRONY NOISE      prints the mean final density, from soups of density 0.5
//
// With -DLANES=16 it runs so many generators side by side, which the compiler turns into vector code.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef LANES
// xoshiro128+, one for each lane.
static uint32_t s0[LANES], s1[LANES], s2[LANES], s3[LANES];

static void start(int seed) {
  srand(seed);
  for (int lane = 0; lane < LANES; lane++) {
    s0[lane] = rand(), s1[lane] = rand(), s2[lane] = rand(), s3[lane] = rand();
  }
}

static void fill(uint32_t *restrict numbers, int count) {
  for (int first = 0; first < count; first += LANES) {
    for (int lane = 0; lane < LANES; lane++) {
      uint32_t a = s0[lane], b = s1[lane], c = s2[lane] ^ a, d = s3[lane] ^ b;
      numbers[first + lane] = a + s3[lane];
      s0[lane] = a ^ d;
      s1[lane] = b ^ c;
      s2[lane] = c ^ b << 9;
      s3[lane] = d << 11 | d >> 21;
    }
  }
}
#else
// SFC64, as lifesweep uses. Each of its numbers serves two cells.
static uint64_t state[4];

static void fill(uint32_t *restrict numbers, int count) {
  uint64_t a = state[0], b = state[1], c = state[2], counter = state[3];
  for (int at = 0; at < count; at += 2) {
    uint64_t drawn = a + b + counter++;
    a = b ^ b >> 11;
    b = c + (c << 3);
    c = (c << 24 | c >> 40) + drawn;
    memcpy(numbers + at, &drawn, sizeof drawn);
  }
  state[0] = a, state[1] = b, state[2] = c, state[3] = counter;
}

static void start(int seed) {
  uint32_t thrown_away[40];
  state[0] = seed, state[1] = 1, state[2] = 0, state[3] = 1;
  fill(thrown_away, 40);
}
#endif

// Each board has a rim of one cell, which holds a copy of the opposite edge.
static void wrap(uint8_t *board, int side) {
  int stride = side + 2;
  for (int row = 1; row <= side; row++) {
    board[row * stride] = board[row * stride + side];
    board[row * stride + side + 1] = board[row * stride + 1];
  }
  memcpy(board, board + side * stride, stride);
  memcpy(board + (side + 1) * stride, board + stride, stride);
}

// The rows are stepped as one long line, rims too, so that a narrow board still fills the vectors.
static void step(const uint8_t *restrict cells, uint8_t *restrict next, int count, int stride,
                 const uint32_t *restrict numbers, uint32_t synchrony) {
  const uint8_t *above = cells - stride, *below = cells + stride;
  for (int at = 0; at < count; at++) {
    uint8_t around = above[at - 1] + above[at] + above[at + 1] + cells[at - 1] + cells[at + 1] + below[at - 1] +
                     below[at] + below[at + 1];
    uint8_t ruled = (around | cells[at]) == 3;
    next[at] = numbers[at] < synchrony ? ruled : cells[at];
  }
}

static void flip(uint8_t *restrict cells, int count, const uint32_t *restrict numbers, uint32_t noise) {
  for (int at = 0; at < count; at++) cells[at] ^= numbers[at] < noise;
}

static int census(const uint8_t *board, int side) {
  int population = 0;
  for (int row = 1; row <= side; row++) {
    uint16_t in_row = 0;
    for (int col = 1; col <= side; col++) in_row += board[row * (side + 2) + col];
    population += in_row;
  }
  return population;
}

// So many cells' numbers stay in the first cache.
enum { CHUNK = 1024 };

int main(int count, char **words) {
  if (count != 6) return 2;
  int side = atoi(words[1]), generations = atoi(words[2]), seeds = atoi(words[3]);
  uint32_t synchrony = atof(words[4]) * UINT32_MAX, noise = atof(words[5]) * UINT32_MAX;
  int stride = side + 2, first = stride + 1, end = (side + 1) * stride - 1;
  uint8_t *board = calloc(stride, stride), *next = calloc(stride, stride);
  static uint32_t numbers[CHUNK];
  volatile int population = 0;
  double total = 0;
  for (int seed = 1; seed <= seeds; seed++) {
    start(seed);
    for (int at = first; at < end; at++) {
      if ((at - first) % CHUNK == 0) fill(numbers, CHUNK);
      board[at] = numbers[(at - first) % CHUNK] >> 31;
    }
    for (int generation = 0; generation < generations; generation++) {
      wrap(board, side);
      for (int at = first; at < end; at += CHUNK) {
        int cells = end - at < CHUNK ? end - at : CHUNK;
        fill(numbers, cells);
        step(board + at, next + at, cells, stride, numbers, synchrony);
        if (noise == 0) continue;
        fill(numbers, cells);
        flip(next + at, cells, numbers, noise);
      }
      uint8_t *old = board;
      board = next, next = old;
      population = census(board, side);
    }
    total += population;
  }
  printf("%f\n", total / seeds / side / side);
}
