// A native yardstick for examples/avalanches.ts: the same flips on a bit-packed torus, stepping every cell.
// It takes equal hashes for equal boards, so it never steps a generation twice.
//
//   cc -O3 -march=native -o avalanches avalanches.c
//   ./avalanches SOUP_FILE FLIPS > avalanches.csv        the file has a byte, 0 or 1, for each cell
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef uint64_t word;
enum { SIDE = 256, STRIPS = SIDE / 64, SLOTS = 1 << 18 };

// Each strip has 64 columns. Rows run from 1 to SIDE, between copies of the far rows.
typedef word Board[STRIPS][SIDE + 8];
static Board boards[2];
static word keys[STRIPS][SIDE + 8];
static int now;

static void step(void) {
  static word low[SIDE + 8], high[SIDE + 8];
  word(*restrict from)[SIDE + 8] = boards[now], (*restrict to)[SIDE + 8] = boards[!now];
  for (int strip = 0; strip < STRIPS; strip++) from[strip][0] = from[strip][SIDE], from[strip][SIDE + 1] = from[strip][1];
  for (int strip = 0; strip < STRIPS; strip++) {
    const word *c = from[strip], *west = from[(strip + STRIPS - 1) % STRIPS], *east = from[(strip + 1) % STRIPS];
    for (int y = 0; y < SIDE + 8; y++) {
      word l = c[y] << 1 | west[y] >> 63, r = c[y] >> 1 | east[y] << 63;
      low[y] = l ^ r ^ c[y];
      high[y] = (l & r) | ((l ^ r) & c[y]);
    }
    for (int y = 1; y <= SIDE; y++) {
      word a = low[y - 1], b = low[y] ^ c[y], d = low[y + 1];
      word e = high[y - 1], f = high[y] & ~(~low[y] & c[y]), g = high[y + 1];
      word carry = (a & b) | ((a ^ b) & d);
      word twoOrThree = (e ^ g ^ f ^ carry) & ~((e & g) | (f & carry));
      to[strip][y] = twoOrThree & ((a ^ b ^ d) | c[y]);
    }
  }
  now = !now;
}

// The NH hash: each word's two halves, offset by a key, are multiplied.
static word hash(void) {
  word sum = 0;
  for (int strip = 0; strip < STRIPS; strip++)
    for (int y = 1; y <= SIDE; y++) {
      word keyed = boards[now][strip][y] + keys[strip][y];
      sum += (keyed >> 32) * (uint32_t)keyed;
    }
  return sum;
}

// Steps until a board comes back, and gives the generation at which it was first seen.
static int settle(void) {
  static struct { word hash; int call, generation; } seen[SLOTS];
  static int call;
  call++;
  for (int generation = 0; generation < SLOTS / 2; generation++, step()) {
    word h = hash(), slot = h * 0x9e3779b97f4a7c15 >> 46;
    for (; seen[slot].call == call; slot = (slot + 1) % SLOTS)
      if (seen[slot].hash == h) return seen[slot].generation;
    seen[slot].hash = h, seen[slot].call = call, seen[slot].generation = generation;
  }
  fputs("an avalanche was too long\n", stderr), exit(1);
}

static word *wordOf(int row, int col) { return &boards[now][col / 64][row + 1]; }

static int randomPlace(void) {
  static uint64_t state = 1;
  state = state * 48271 % 2147483647;
  return SIDE * state / 2147483647;
}

static int isNearLife(int row, int col) {
  for (int r = row + SIDE - 1; r <= row + SIDE + 1; r++)
    for (int c = col + SIDE - 1; c <= col + SIDE + 1; c++)
      if (*wordOf(r % SIDE, c % SIDE) >> c % 64 & 1) return 1;
  return 0;
}

int main(int argc, char **argv) {
  FILE *soup = argc == 3 ? fopen(argv[1], "rb") : NULL;
  if (!soup) return fputs("usage: avalanches SOUP_FILE FLIPS\n", stderr), 2;
  for (int cell = 0; cell < SIDE * SIDE; cell++) *wordOf(cell / SIDE, cell % SIDE) |= (word)fgetc(soup) << cell % 64;
  for (int strip = 0; strip < STRIPS; strip++)
    for (int y = 1; y <= SIDE; y++) keys[strip][y] = (word)random() << 33 ^ (word)random() << 11 ^ random();

  settle();
  puts("flip,lifespan");
  for (int flip = 1; flip <= atoi(argv[2]);) {
    int row = randomPlace(), col = randomPlace();
    if (!isNearLife(row, col)) continue;
    *wordOf(row, col) ^= (word)1 << col % 64;
    printf("%d,%d\n", flip++, settle());
  }
}
