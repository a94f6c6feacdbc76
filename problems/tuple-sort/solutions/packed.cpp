// Packs each tuple into 64 bits, four a value, and sorts those: O(nm + n log n).
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <vector>

int main() {
    char line[32];
    int n, m;
    if (!std::fgets(line, sizeof line, stdin) || std::sscanf(line, "%d %d", &n, &m) != 2) return 1;
    std::vector<std::uint64_t> keys(n);
    for (std::uint64_t& key : keys) {
        if (!std::fgets(line, sizeof line, stdin)) return 1;
        for (int i = 0; i < m; i++) key = key << 4 | (line[2 * i] - '0');
    }
    std::sort(keys.begin(), keys.end());
    // The last line read already has its spaces and its newline in place.
    for (std::uint64_t key : keys) {
        for (int i = m - 1; i >= 0; i--, key >>= 4) line[2 * i] = '0' + (key & 15);
        std::fputs(line, stdout);
    }
}
