// The heaviest thing goes first, and each goes into the first box that has room for it.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>

int main() {
    int n, capacity;
    std::cin >> n >> capacity;
    std::vector<int> weight(n), order(n), box(n), load(n);
    for (int& each : weight) std::cin >> each;
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return weight[a] > weight[b]; });
    for (int thing : order) {
        while (load[box[thing]] + weight[thing] > capacity) box[thing]++;
        load[box[thing]] += weight[thing];
    }
    std::cout << *std::max_element(box.begin(), box.end()) + 1 << '\n';
    for (int thing = 0; thing < n; thing++) std::cout << box[thing] + 1 << (thing + 1 < n ? ' ' : '\n');
}
