// Wrong: a 64-bit key has room for a byte of only the first eight values.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <utility>
#include <vector>

int main() {
    int n, m;
    if (std::scanf("%d %d ", &n, &m) != 2) return 1;
    std::vector<std::array<char, 24>> lines(n);
    std::vector<std::pair<std::uint64_t, int>> order;
    for (int row = 0; row < n; row++) {
        if (!std::fgets(lines[row].data(), lines[row].size(), stdin)) return 1;
        std::uint64_t key = 0;
        for (int i = 0; i < std::min(m, 8); i++) key = key << 8 | lines[row][2 * i];
        order.push_back({key, row});
    }
    std::sort(order.begin(), order.end());
    for (const auto& entry : order) std::fputs(lines[entry.second].data(), stdout);
}
