#include <cstdio>

#include "solution.h"

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    std::vector<int> a(n);
    for (int& number : a) {
        if (std::scanf("%d", &number) != 1) return 1;
    }
    std::printf("%lld\n", largest_sum(a));
}
