// interactor INPUT OUTPUT: exits 0 to accept and 1 to reject, with the reason on stderr.
#include <fstream>
#include <iostream>

int main(int, char** argv) {
    long long n, secret, guess;
    std::ifstream(argv[1]) >> n >> secret;
    std::cout << n << std::endl;
    for (int turn = 0; turn < 30; turn++) {
        if (!(std::cin >> guess) || guess < 1 || guess > n) {
            std::cerr << "wrong answer expected a guess from 1 to " << n << '\n';
            return 1;
        }
        std::cout << (guess < secret ? "higher" : guess > secret ? "lower" : "right") << std::endl;
        if (guess == secret) {
            std::cerr << "ok\n";
            return 0;
        }
    }
    std::cerr << "wrong answer out of guesses\n";
    return 1;
}
