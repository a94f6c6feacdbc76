// The shell loop's four programs, merged by hand into one process: the limit for any stress tool.
// It takes the number of cases. The programs still pass each other text, but in memory.
#include <functional>
#include <queue>
#include <random>
#include <sstream>
#include <string>
#include <vector>

struct Board {
    int n, m;
    int count[3] = {};  // by the number of ones
};

int ones(const std::string& domino) { return (domino[0] == '1') + (domino[1] == '1'); }

Board read_board(const std::string& input) {
    std::istringstream in(input);
    Board board;
    in >> board.n >> board.m;
    for (std::string domino; in >> domino;) board.count[ones(domino)]++;
    return board;
}

std::string generate(int seed) {
    std::mt19937 random(seed);
    std::ostringstream out;
    int n = 1 + random() % 5, m = 1 + random() % 5;
    out << n << ' ' << m << '\n';
    for (int i = 1; i <= n * m; i++) {
        int bits = random() % 4;
        out << bits / 2 << bits % 2 << (i % m ? ' ' : '\n');
    }
    return out.str();
}

std::string solve(const std::string& input) {
    auto [n, m, count] = read_board(input);
    std::vector<std::string> rows(n, "00");
    for (std::string& row : rows) {
        for (int stack = 1; stack < m; stack++) row += " 00";
    }
    std::vector<int> height(m);
    for (int i = 0; i < count[2]; i++) rows[height[i % m]++].replace(3 * (i % m), 2, "11");

    using Column = std::pair<int, int>;  // its sum and its index
    std::priority_queue<Column, std::vector<Column>, std::greater<Column>> lightest;
    for (int column = 0; column < 2 * m; column++) lightest.push({height[column / 2], column});
    while (count[1] > 0) {
        auto [sum, column] = lightest.top();
        int stack = column / 2;
        lightest.pop();
        if (height[stack] == n) continue;
        rows[height[stack]++][3 * stack + column % 2] = '1';
        lightest.push({sum + 1, column});
        count[1]--;
    }
    std::string output;
    for (const std::string& row : rows) output += row + '\n';
    return output;
}

bool is_right(Board board, const std::string& output) {
    const int optimum = (board.count[1] + 2 * board.count[2] + 2 * board.m - 1) / (2 * board.m);
    std::istringstream in(output);
    std::vector<int> columns(2 * board.m);
    std::string domino;
    for (int place = 0; place < board.n * board.m; place++) {
        if (!(in >> domino) || --board.count[ones(domino)] < 0) return false;
        for (int half = 0; half < 2; half++) {
            int& sum = columns[2 * (place % board.m) + half];
            sum += domino[half] == '1';
            if (sum > optimum) return false;
        }
    }
    return !(in >> domino);
}

int main(int, char** argv) {
    const int cases = std::stoi(argv[1]);
    for (int seed = 1; seed <= cases; seed++) {
        const std::string input = generate(seed);
        const Board board = read_board(input);
        const std::string answer = solve(input);
        const std::string output = solve(input);
        if (!is_right(board, answer) || !is_right(board, output)) return 1;
    }
}
