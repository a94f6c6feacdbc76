// Deals the doubles evenly, then gives each half to the lightest column that has a free row.
#include <cstdio>
#include <functional>
#include <queue>
#include <string>
#include <utility>
#include <vector>

int main() {
    int n, m;
    if (std::scanf("%d %d", &n, &m) != 2) return 1;
    int count[3] = {};  // by the number of ones
    for (char domino[3]; std::scanf("%2s", domino) == 1;) {
        count[(domino[0] == '1') + (domino[1] == '1')]++;
    }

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
        int sum = lightest.top().first, column = lightest.top().second, stack = column / 2;
        lightest.pop();
        if (height[stack] == n) continue;
        rows[height[stack]++][3 * stack + column % 2] = '1';
        lightest.push({sum + 1, column});
        count[1]--;
    }
    for (const std::string& row : rows) std::puts(row.c_str());
}
