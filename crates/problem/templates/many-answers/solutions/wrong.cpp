// Wrong: it may pair a number with itself.
#include <iostream>
#include <map>

int main() {
    int n, x;
    std::cin >> n >> x;
    std::map<int, int> place_of;
    for (int place = 1, a; place <= n && std::cin >> a; place++) {
        place_of[a] = place;
        if (place_of.count(x - a)) {
            std::cout << place_of[x - a] << ' ' << place << '\n';
            return 0;
        }
    }
    std::cout << "-1\n";
}
