// Prints lifelib's census of some of Catagolue's soups. Each line has "settled" or "growing", an apgcode and its count.
// A soup is growing if some of it is no object, and the code "soup" counts the soups.
// Arguments: the seeds' prefix, how many soups, and a rule such as b36s23.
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
// Vivarium cuts a soup off at generation 100,000.
constexpr int MAX_STRIDES = 1666;
constexpr int MAX_POPULATION = 100000;
constexpr uint64_t MAX_PERIOD = 1024;

// `advance` runs one stride and gives the population.
template <typename Advance>
void run_until_quiet(Advance advance) {
    int quiet = 0;
    int before = -1;
    for (int stride = 0; stride < MAX_STRIDES && quiet < QUIET_STRIDES && before < MAX_POPULATION; ++stride) {
        const int after = advance();
        quiet = after == before ? quiet + 1 : 0;
        before = after;
    }
}

// The classifier wants the live cells, and those that have been alive during one more stride.
std::vector<apg::bitworld> cells_and_envelope(Board& board, int rule) {
    std::vector<apg::bitworld> layers(2);
    board.decache();
    board.advance(rule, 1, STRIDE);
    board.extractPattern(layers);
    return layers;
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 4) return 2;
    const std::string prefix = arguments[1];
    const int rule = apg::rule2int(arguments[3]);
    apg::lifetree<uint32_t, 1> tree(500);
    apg::classifier classifier(&tree, arguments[3]);
    classifier.gmax = MAX_PERIOD;
    std::map<std::string, int64_t> totals;
    for (long soup = 0, soups = std::stol(arguments[2]); soup < soups; ++soup) {
        auto start = apg::hashsoup(prefix + std::to_string(soup), "C1");
        const auto unknown = [](apg::pattern) { return std::string("unknown"); };
        std::map<std::string, int64_t> census;
        // lifelib has tiles only for totalistic rules, and runs the others in HashLife.
        if (apg::uli_get_family(rule) == 0) {
            Board board;
            board.insertPattern(start);
            run_until_quiet([&] { return board.advance(rule, 0, STRIDE), board.totalPopulation(); });
            auto layers = cells_and_envelope(board, rule);
            classifier.census(census, layers, unknown, true);
        } else {
            apg::pattern cells(&tree, start, arguments[3]);
            run_until_quiet([&] { return cells = cells[STRIDE], cells.totalPopulation(); });
            census = classifier.census(cells, STRIDE, unknown, true);
        }
        census["soup"] = 1;
        const std::string fate = census.erase("unknown") ? "growing " : "settled ";
        for (const auto& entry : census) totals[fate + entry.first] += entry.second;
    }
    for (const auto& entry : totals) std::cout << entry.first << ' ' << entry.second << '\n';
}
