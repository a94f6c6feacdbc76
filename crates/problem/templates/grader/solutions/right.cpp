#include <algorithm>

#include "solution.h"

long long largest_sum(std::vector<int> a) {
    long long best = a[0], ending_here = 0;
    for (int number : a) {
        ending_here = std::max(ending_here, 0LL) + number;
        best = std::max(best, ending_here);
    }
    return best;
}
