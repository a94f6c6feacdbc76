// gen N SEED: N negative numbers. The same arguments must always give the same bytes.
#include <iostream>
#include <random>
#include <string>

int main(int, char** argv) {
    int n = std::stoi(argv[1]);
    std::mt19937 random(std::stoul(argv[2]));
    std::cout << n << '\n';
    for (int i = 1; i <= n; i++) std::cout << -1 - int(random() % 1000) << (i < n ? ' ' : '\n');
}
