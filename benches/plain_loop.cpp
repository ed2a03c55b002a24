// The baseline for `tiles`: Life on a random 4096 x 4096 grid with dead edges, one generation a pass, in AVX2.
// Prints the seconds that 1,024 generations take, and the population.

#include <bit>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

using Cells = std::uint64_t __attribute__((vector_size(32)));

constexpr int SIDE = 4096;
constexpr int GENERATIONS = 1024;
constexpr int LANES = 4;
// Bit b of word w is column 64 b + w, so a cell's neighbours are the same bit of the words beside it. A row has a spare
// word at each end for the columns that wrap into the next bit.
constexpr int WORDS = SIDE / 64;
constexpr int STRIDE = WORDS + 2 * LANES;

static Cells load(const std::uint64_t* words) {
    Cells cells;
    std::memcpy(&cells, words, sizeof cells);
    return cells;
}

static void step(std::uint64_t* from, std::uint64_t* to) {
    // The sums of three cells side by side, for the last three rows.
    Cells ones[3][WORDS / LANES] = {}, twos[3][WORDS / LANES] = {};
    for (int y = 1; y <= SIDE + 1; y++) {
        std::uint64_t* row = from + y * STRIDE + LANES;
        row[-1] = row[WORDS - 1] << 1;
        row[WORDS] = row[0] >> 1;
        const int above = (y + 1) % 3, middle = (y + 2) % 3, below = y % 3;
        for (int x = 0; x < WORDS / LANES; x++) {
            const std::uint64_t* at = row + x * LANES;
            const Cells west = load(at - 1), own = load(at), east = load(at + 1);
            const Cells one = west ^ own ^ east, two = (west & own) | ((west ^ own) & east);
            const Cells a = ones[above][x], b = ones[middle][x], c = twos[above][x], d = twos[middle][x];
            ones[below][x] = one;
            twos[below][x] = two;
            const Cells odd = a ^ b ^ one, carry = (a & b) | ((a ^ b) & one);
            const Cells pairs = c ^ d ^ two, fours = (c & d) | ((c ^ d) & two);
            // The nine cells add up to three, or to four with the middle one alive.
            const Cells odd_pairs = pairs ^ carry, one_four = fours ^ (pairs & carry);
            const Cells next = (odd & odd_pairs & ~fours) | (~(odd | odd_pairs) & one_four & load(at - STRIDE));
            if (y > 1) std::memcpy(to + (at - from) - STRIDE, &next, sizeof next);
        }
    }
}

int main() {
    std::vector<std::uint64_t> now((SIDE + 2) * STRIDE), next(now.size());
    std::mt19937_64 random(1);
    for (int y = 1; y <= SIDE; y++)
        for (int x = 0; x < WORDS; x++) now[y * STRIDE + LANES + x] = random();
    const auto start = std::chrono::steady_clock::now();
    for (int generation = 0; generation < GENERATIONS; generation++) {
        step(now.data(), next.data());
        now.swap(next);
    }
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    int population = 0;
    for (int y = 1; y <= SIDE; y++)
        for (int x = 0; x < WORDS; x++) population += std::popcount(now[y * STRIDE + LANES + x]);
    std::printf("%f %d\n", seconds.count(), population);
}
