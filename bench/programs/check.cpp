// A checker of `dominoes` as a setter would write it by hand, for the shell loop to call.
// Called as `check INPUT OUTPUT ANSWER`, it answers with testlib's exit codes and prefixes.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace {

// Dominoes that turning cannot make equal, by their number of ones.
const char *const KINDS[3] = {"`00`", "`01` or `10`", "`11`"};

[[noreturn]] void finish(int status, const std::string &message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    std::exit(status);
}

class Reader {
public:
    // `jury_file` names the file in messages. It is null for the contestant's output.
    Reader(const char *path, const char *jury_file) : jury_file_(jury_file) {
        std::FILE *file = std::fopen(path, "rb");
        if (!file) finish(3, std::string("FAIL cannot read ") + path);
        char block[1 << 16];
        while (std::size_t size = std::fread(block, 1, sizeof block, file)) text_.append(block, size);
        std::fclose(file);
        if (text_.compare(0, 3, "\xef\xbb\xbf") == 0) at_ = 3;
    }

    [[noreturn]] void reject(const std::string &why) const {
        if (jury_file_) finish(3, std::string("FAIL in ") + jury_file_ + ", " + why);
        finish(1, "wrong answer " + why);
    }

    long size(const char *name) {
        const std::string digits = token();
        const bool is_number = digits.find_first_not_of("0123456789") == std::string::npos;
        if (digits.empty() || digits.size() > 9 || digits[0] == '0' || !is_number) unexpected(name, digits);
        return std::atol(digits.c_str());
    }

    struct Domino {
        int left, right;
    };

    Domino domino(long row, long place) {
        const std::string halves = token();
        if (halves.size() != 2 || halves.find_first_not_of("01") != std::string::npos)
            unexpected(name(row, place), halves);
        return {halves[0] - '0', halves[1] - '0'};
    }

    void end() {
        const std::string extra = token();
        if (!extra.empty()) unexpected("the end of the file", extra);
    }

    static std::string name(long row, long place) {
        return "domino " + std::to_string(place) + " of row " + std::to_string(row);
    }

private:
    bool at_blank() const { return text_[at_] == ' ' || (text_[at_] >= '\t' && text_[at_] <= '\r'); }

    // Empty at the end of the file.
    std::string token() {
        while (at_ < text_.size() && at_blank()) line_ += text_[at_++] == '\n';
        const std::size_t start = at_;
        while (at_ < text_.size() && !at_blank()) ++at_;
        return text_.substr(start, at_ - start);
    }

    [[noreturn]] void unexpected(const std::string &what, const std::string &found) const {
        if (found.empty()) reject("expected " + what + ", found the end of the file");
        std::string shown = found.size() > 48 ? found.substr(0, 48) + "..." : found;
        for (char &c : shown)
            if (c < ' ' || c > '~') c = '?';
        reject("line " + std::to_string(line_) + ": expected " + what + ", found `" + shown + "`");
    }

    const char *jury_file_;
    std::string text_;
    std::size_t at_ = 0;
    long line_ = 1;
};

struct Board {
    long rows, per_row;
    long stock[3];  // How many dominoes there are of each of the KINDS.

    // Some column holds at least the average number of ones, and none need hold more.
    long optimum() const { return (stock[1] + 2 * stock[2] + 2 * per_row - 1) / (2 * per_row); }
};

void check_arrangement(const Board &board, Reader reader) {
    long used[3] = {0, 0, 0};
    std::vector<long> columns(2 * board.per_row);
    for (long row = 1; row <= board.rows; ++row) {
        for (long place = 1; place <= board.per_row; ++place) {
            const Reader::Domino domino = reader.domino(row, place);
            const int kind = domino.left + domino.right;
            // The totals are equal, so a lost domino always shows as an extra one of another kind.
            if (++used[kind] > board.stock[kind])
                reader.reject(Reader::name(row, place) + " is one " + KINDS[kind] +
                              " too many: the input has " + std::to_string(board.stock[kind]));
            columns[2 * place - 2] += domino.left;
            columns[2 * place - 1] += domino.right;
        }
    }
    reader.end();
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (columns[column] > board.optimum())
            reader.reject("column " + std::to_string(column + 1) + " is too heavy: its sum is " +
                          std::to_string(columns[column]) + ", and none need exceed " +
                          std::to_string(board.optimum()));
    }
}

}  // namespace

int main(int argc, char *argv[]) {
    int first = 1;
    while (first < argc && (argv[first] == std::string("--testset") || argv[first] == std::string("--group")))
        first += 2;
    if (argc - first < 3) finish(3, "FAIL expected the arguments INPUT OUTPUT ANSWER");

    Reader input(argv[first], "the input");
    Board board = {};
    board.rows = input.size("n");
    board.per_row = input.size("m");
    for (long row = 1; row <= board.rows; ++row) {
        for (long place = 1; place <= board.per_row; ++place) {
            const Reader::Domino domino = input.domino(row, place);
            ++board.stock[domino.left + domino.right];
        }
    }
    check_arrangement(board, Reader(argv[first + 2], "the jury's answer"));
    check_arrangement(board, Reader(argv[first + 1], nullptr));
    finish(0, "ok the largest column sum is " + std::to_string(board.optimum()));
}
