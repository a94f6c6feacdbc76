// Uses input.txt and output.txt where the judge provides them, and the standard streams otherwise.
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

using Strings = std::vector<std::string>;

void print(std::ostream& out, const Strings& strings) {
    for (size_t i = 0; i < strings.size(); i++) out << (i ? ", " : "") << strings[i];
    out << (strings.empty() ? "empty\n" : "\n");
}

void solve(std::istream& in, std::ostream& out) {
    int n;
    in >> n;
    Strings strings(n);
    for (std::string& s : strings) in >> s;
    int width = strings[0].size();

    out << "Initial array:\n";
    print(out, strings);
    out << "**********\n";
    for (int phase = 1; phase <= width; phase++) {
        Strings buckets[10];
        for (const std::string& s : strings) buckets[s[width - phase] - '0'].push_back(s);
        strings.clear();
        out << "Phase " << phase << '\n';
        for (int digit = 0; digit < 10; digit++) {
            out << "Bucket " << digit << ": ";
            print(out, buckets[digit]);
            strings.insert(strings.end(), buckets[digit].begin(), buckets[digit].end());
        }
        out << "**********\n";
    }
    out << "Sorted array:\n";
    print(out, strings);
}

int main() {
    if (std::ifstream in{"input.txt"}) {
        std::ofstream out("output.txt");
        solve(in, out);
    } else {
        solve(std::cin, std::cout);
    }
}
