// Prints lifelib's census of some of Catagolue's soups under Life: an apgcode and its count on each line.
// Arguments: the seeds' prefix, and how many soups.
#include "pattern2.h"
#include "classifier.h"
#include "incubator.h"
#include "soup/hashsoup.h"
#include "upattern.h"

namespace {

using Board = apg::upattern<apg::VTile28, 28, 28>;

// The common periods all divide this.
constexpr int STRIDE = 60;
constexpr int QUIET_STRIDES = 16;
constexpr int MAX_STRIDES = 4000;

void run_until_quiet(Board& board) {
    int quiet = 0;
    int before = -1;
    for (int stride = 0; stride < MAX_STRIDES && quiet < QUIET_STRIDES; ++stride) {
        board.advance(0, 0, STRIDE);
        const int after = board.totalPopulation();
        quiet = after == before ? quiet + 1 : 0;
        before = after;
    }
}

// The classifier wants the live cells, and those that have been alive during one more stride.
std::vector<apg::bitworld> cells_and_envelope(Board& board) {
    std::vector<apg::bitworld> layers(2);
    board.decache();
    board.advance(0, 1, STRIDE);
    board.extractPattern(layers);
    return layers;
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 3) return 2;
    const std::string prefix = arguments[1];
    apg::lifetree<uint32_t, 1> tree(500);
    apg::classifier classifier(&tree, "b3s23");
    std::map<std::string, int64_t> census;
    for (long soup = 0, soups = std::stol(arguments[2]); soup < soups; ++soup) {
        Board board;
        auto start = apg::hashsoup(prefix + std::to_string(soup), "C1");
        board.insertPattern(start);
        run_until_quiet(board);
        auto layers = cells_and_envelope(board);
        classifier.census(census, layers, [](apg::pattern) { return std::string("unknown"); }, true);
    }
    for (const auto& entry : census) std::cout << entry.first << ' ' << entry.second << '\n';
}
