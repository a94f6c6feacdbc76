// Six letters are too few for the largest numbers.
#include <iostream>
#include <string>

int main() {
    std::string action, given;
    std::cin >> action >> given;
    if (action == "encode") {
        long long x = std::stoll(given);
        for (int place = 0; place < 6; place++, x /= 26) std::cout << char('a' + x % 26);
    } else {
        long long x = 0;
        for (int place = given.size() - 1; place >= 0; place--) x = 26 * x + (given[place] - 'a');
        std::cout << x;
    }
    std::cout << '\n';
}
