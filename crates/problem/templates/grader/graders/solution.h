#include <vector>

long long largest_sum(std::vector<int> a);
