// Wrong: the line buffer has room for 1000 dominoes, but not for the spaces between them.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

int main() {
    char line[2 * 1000 + 2];
    int n, m;
    if (!std::fgets(line, sizeof line, stdin) || std::sscanf(line, "%d %d", &n, &m) != 2) return 1;
    int doubles = 0, halves = 0;
    for (int row = 0; row < n && std::fgets(line, sizeof line, stdin); row++) {
        for (char* domino = std::strtok(line, " \n"); domino; domino = std::strtok(nullptr, " \n")) {
            int ones = (domino[0] == '1') + (domino[1] == '1');
            doubles += ones == 2;
            halves += ones == 1;
        }
    }

    for (int row = 0; row < n; row++) {
        std::vector<const char*> dominoes(m, "00");
        for (const char*& domino : dominoes) {
            if (doubles > 0) {
                domino = "11";
                doubles--;
            } else if (halves > 0) {
                domino = row % 2 ? "01" : "10";
                halves--;
            }
        }
        if (row % 2) std::reverse(dominoes.begin(), dominoes.end());
        std::string text;
        for (const char* domino : dominoes) text.append(domino).append(" ");
        text.pop_back();
        std::puts(text.c_str());
    }
}
