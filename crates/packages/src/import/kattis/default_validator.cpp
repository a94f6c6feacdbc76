// The default output validator of the Kattis format, written out by `jury import`.
// No standard checker minds spaces as it does: even `exact` reads CRLF as LF.
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

using std::string;

const int ACCEPT = 42;
const int REJECT = 43;

bool case_sensitive = false;
bool space_change_sensitive = false;
// A negative tolerance is none.
double absolute = -1;
double relative = -1;

void read_flags(char **flag) {
    for (; *flag; flag++) {
        string name = *flag;
        if (name == "case_sensitive") case_sensitive = true;
        if (name == "space_change_sensitive") space_change_sensitive = true;
        if (!flag[1]) break;
        double value = atof(flag[1]);
        if (name == "float_tolerance" || name == "float_absolute_tolerance") absolute = value;
        if (name == "float_tolerance" || name == "float_relative_tolerance") relative = value;
    }
}

string read_spaces(std::istream &in) {
    string spaces;
    while (isspace(in.peek())) spaces += char(in.get());
    return spaces;
}

bool parse_number(const string &token, double &number) {
    char *end;
    number = strtod(token.c_str(), &end);
    return end == token.c_str() + token.size() && std::isfinite(number);
}

string in_lower_case(string token) {
    for (char &letter : token) letter = tolower((unsigned char)letter);
    return token;
}

bool tokens_match(const string &expected, const string &found) {
    double answer, output;
    if ((absolute >= 0 || relative >= 0) && parse_number(expected, answer)) {
        if (!parse_number(found, output)) return false;
        double error = fabs(output - answer);
        return error <= absolute || (relative >= 0 && error <= relative * fabs(answer));
    }
    return case_sensitive ? expected == found : in_lower_case(expected) == in_lower_case(found);
}

int main(int, char **argv) {
    std::ios::sync_with_stdio(false);
    std::ifstream answer(argv[2]);
    std::ofstream message(string(argv[3]) + "/judgemessage.txt");
    read_flags(argv + 4);
    for (long number = 1;; number++) {
        if (read_spaces(answer) != read_spaces(std::cin) && space_change_sensitive) {
            message << "the spaces before token " << number << " differ\n";
            return REJECT;
        }
        string expected, found;
        answer >> expected;
        std::cin >> found;
        if (expected.empty() && found.empty()) return ACCEPT;
        if (expected.empty() || found.empty() || !tokens_match(expected, found)) {
            message << "token " << number << ": expected `" << expected.substr(0, 40)
                    << "`, found `" << found.substr(0, 40) << "`\n";
            return REJECT;
        }
    }
}
