// Prints a B3/S23 pattern's population after a run on one of lifelib's engines.
// Arguments: tile, hash or stream; the file; log2 of the generations; log2 of the step.
#include "pattern2.h"
#include "streamlife.h"
#include "upattern.h"

#include <fstream>
#include <iostream>
#include <unistd.h>

// The process ends inside these functions, so that lifelib is not charged for freeing its memory.
[[noreturn]] static void report(uint64_t population) {
    std::cout << population << std::endl;
    _exit(0);
}

template <class Tree> static void on_tree(const std::string& file, uint64_t steps, uint64_t step) {
    Tree tree(4096);
    apg::pattern cells(&tree, file);
    while (steps--) cells = cells.advance("b3s23", step);
    // lifelib gives a population only modulo a prime. The Chinese remainder theorem joins two of those.
    const uint64_t p = 1000000007, q = 1000000009, p_inverse = 500000004;
    const uint64_t low = cells.popcount(p), high = (cells.popcount(q) + q - low) * p_inverse % q;
    report(low + p * high);
}

static void on_tiles(const std::string& file, uint64_t generations) {
    std::ifstream lines(file);
    std::string runs;
    for (std::string line; std::getline(lines, line);) {
        if (line.find_first_of("#x") != 0) runs += line;
    }
    apg::upattern<apg::VTile28, 28, 28> cells;
    cells.insertPattern(runs);
    cells.advance(0, 0, generations);
    report(cells.totalPopulation());
}

int main(int count, char** arguments) {
    if (count != 5) return 2;
    const std::string engine = arguments[1], file = arguments[2];
    const uint64_t generations = uint64_t{1} << std::stoi(arguments[3]), step = uint64_t{1} << std::stoi(arguments[4]);
    if (engine == "tile") on_tiles(file, generations);
    if (engine == "hash") on_tree<apg::lifetree<uint32_t, 1>>(file, generations / step, step);
    if (engine == "stream") on_tree<apg::streamtree<uint32_t, 1>>(file, generations / step, step);
    return 2;
}
