// A domino board of at most 5 by 5, from a seed.
#include <iostream>
#include <random>
#include <string>

int main(int, char** argv) {
    std::mt19937 random(std::stoul(argv[1]));
    int n = 1 + random() % 5, m = 1 + random() % 5;
    std::cout << n << ' ' << m << '\n';
    for (int i = 1; i <= n * m; i++) {
        int bits = random() % 4;
        std::cout << bits / 2 << bits % 2 << (i % m ? ' ' : '\n');
    }
}
