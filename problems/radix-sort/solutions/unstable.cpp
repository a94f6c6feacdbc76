// Wrong: std::sort is not stable, though on short arrays it happens to be.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

using Strings = std::vector<std::string>;

void print(const Strings& strings) {
    for (size_t i = 0; i < strings.size(); i++) std::cout << (i ? ", " : "") << strings[i];
    std::cout << (strings.empty() ? "empty\n" : "\n");
}

int main() {
    int n;
    std::cin >> n;
    Strings strings(n);
    for (std::string& s : strings) std::cin >> s;
    int width = strings[0].size();

    std::cout << "Initial array:\n";
    print(strings);
    std::cout << "**********\n";
    for (int place = width - 1; place >= 0; place--) {
        std::sort(strings.begin(), strings.end(),
                  [&](const std::string& a, const std::string& b) { return a[place] < b[place]; });
        std::cout << "Phase " << width - place << '\n';
        for (char digit = '0'; digit <= '9'; digit++) {
            Strings bucket;
            for (const std::string& s : strings) {
                if (s[place] == digit) bucket.push_back(s);
            }
            std::cout << "Bucket " << digit << ": ";
            print(bucket);
        }
        std::cout << "**********\n";
    }
    std::cout << "Sorted array:\n";
    print(strings);
}
