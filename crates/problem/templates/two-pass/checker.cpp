// checker INPUT ANSWER FEEDBACK_DIR < OUTPUT: exits 42 to accept a pass and 43 to reject it.
#include <fstream>
#include <iostream>
#include <string>

int main(int, char** argv) {
    std::string feedback = std::string(argv[3]) + "/";
    auto reject = [&](const std::string& reason) {
        std::ofstream(feedback + "judgemessage.txt") << reason << '\n';
        return 43;
    };
    std::string action, given, said, extra;
    std::ifstream(argv[1]) >> action >> given;
    if (!(std::cin >> said) || std::cin >> extra) return reject("expected one word");

    // The feedback folder lasts from pass to pass, and the solution never sees it.
    std::string x;
    bool is_first_pass = !(std::ifstream(feedback + "x.txt") >> x);
    if (is_first_pass) {
        bool is_letters = said.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
        if (!is_letters || said.size() > 7) return reject("expected up to 7 small letters");
        std::ofstream(feedback + "x.txt") << given;
        std::ofstream(feedback + "nextpass.in") << "decode " << said << '\n';
        return 42;
    }
    return said == x ? 42 : reject("expected " + x);
}
