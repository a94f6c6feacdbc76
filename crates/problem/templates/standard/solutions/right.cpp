#include <algorithm>
#include <climits>
#include <iostream>

int main() {
    int n;
    std::cin >> n;
    long long best = LLONG_MIN, ending_here = 0;
    for (long long a; n-- > 0 && std::cin >> a;) {
        ending_here = std::max(ending_here, 0LL) + a;
        best = std::max(best, ending_here);
    }
    std::cout << best << '\n';
}
