// Compares an output with the jury's answer. Called as `checker INPUT OUTPUT ANSWER`, it exits
// with 0 to accept, 1 for a wrong answer, 2 for a malformed one and 3 if the jury is at fault.
#include <algorithm>
#include <cerrno>
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

using std::string;

@SETTINGS@
enum Verdict { OK, WA, PE, FAIL };
const char* report_path = nullptr;
bool report_is_xml = false;

[[noreturn]] void quit(Verdict verdict, const string& why) {
    const char* prefixes[] = {"ok", "wrong answer", "wrong output format", "FAIL"};
    const char* outcomes[] = {"accepted", "wrong-answer", "presentation-error", "fail"};
    fprintf(stderr, "%s %s\n", prefixes[verdict], why.c_str());
    if (FILE* report = report_path ? fopen(report_path, "w") : nullptr) {
        if (report_is_xml) fprintf(report, "<?xml version=\"1.0\"?><result outcome = \"%s\">", outcomes[verdict]);
        fprintf(report, "%s%s\n", why.c_str(), report_is_xml ? "</result>" : "");
    }
    exit(verdict);
}

bool is(const char* name) { return kind == name; }
bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool has_at(const string& text, size_t at, const char* part) { return text.compare(at, strlen(part), part) == 0; }

string quote(const string& text) {
    string shown = text.substr(0, 48);
    for (char& c : shown)
        if (c < ' ' || c > '~' || strchr("<>&", c)) c = '?';
    return "`" + shown + (text.size() > 48 ? "...`" : "`");
}

// Drops a byte-order mark, and converts UTF-16 that starts with one.
string decode(string bytes) {
    if (has_at(bytes, 0, "\xef\xbb\xbf")) return bytes.substr(3);
    bool little = has_at(bytes, 0, "\xff\xfe");
    if ((!little && !has_at(bytes, 0, "\xfe\xff")) || bytes.size() % 2) return bytes;
    auto unit = [&](size_t at) { return (unsigned char)bytes[at + little] * 256u + (unsigned char)bytes[at + !little]; };
    string text;
    for (size_t at = 2; at < bytes.size(); at += 2) {
        unsigned code = unit(at);
        if (code >> 11 == 27) {
            if (code >> 10 != 54 || (at += 2) == bytes.size() || unit(at) >> 10 != 55) return bytes;
            code = 0x10000 + (code & 1023) * 1024 + (unit(at) & 1023);
        }
        int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        text += char((more ? 0xff80 >> more : 0) | code >> 6 * more);
        while (more--) text += char(0x80 | (code >> 6 * more & 63));
    }
    return text;
}

struct Text {
    string bytes;
    Verdict malformed;
    size_t at;

    bool at_end() {
        while (at < bytes.size() && is_blank(bytes[at])) at++;
        return at == bytes.size();
    }

    string token() {
        at_end();
        size_t start = at;
        while (at < bytes.size() && !is_blank(bytes[at])) at++;
        return bytes.substr(start, at - start);
    }

    string token(bool (*legal)(const string&)) {
        string word = token();
        if (word.empty()) quit(malformed, "the file ends too early");
        if (!legal(word)) quit(malformed, quote(word) + " is malformed");
        return word;
    }

    // Reads a line without its LF or CRLF. Past the end, it is empty and the result is false.
    bool line(string& text) {
        size_t start = at, end = std::min(bytes.find('\n', at), bytes.size());
        at = std::min(end + 1, bytes.size());
        text = bytes.substr(start, end - start - (end > start && end < bytes.size() && bytes[end - 1] == '\r'));
        return start < bytes.size();
    }

    void end() {
        if (!at_end()) quit(malformed, "expected the end of the file, found " + quote(token()));
    }
};

Text load(const char* path, Verdict malformed) {
    FILE* file = fopen(path, "rb");
    if (!file) quit(malformed, "a file is missing");
    string bytes;
    char block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;) bytes.append(block, size);
    return Text{decode(std::move(bytes)), malformed, 0};
}

string lower(string text) {
    for (char& c : text)
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    return text;
}

string trimmed(string text) {
    while (!text.empty() && is_blank(text.back())) text.pop_back();
    return text;
}

bool is_any(const string&) { return true; }
bool is_yes_or_no(const string& word) { return lower(word) == "yes" || lower(word) == "no"; }

bool is_integer(const string& word) {
    size_t sign = word[0] == '-';
    bool digits = word.size() > sign && word.find_first_not_of("0123456789", sign) == string::npos;
    return word == "0" || (digits && word[sign] != '0');
}

bool is_int64(const string& word) {
    errno = 0;
    return is_integer(word) && (strtoll(word.c_str(), nullptr, 10), errno == 0);
}

bool is_real(const string& word) {
    char* end = nullptr;
    bool finite = std::isfinite(strtod(word.c_str(), &end));
    return finite && !*end && word.find_first_not_of("0123456789+-.eE") == string::npos;
}

bool same_tokens(const string& found, const string& expected) {
    if (found == expected) return true;
    if (!(is("floats") || is("reals")) || !is_real(expected)) return ignore_case && lower(found) == lower(expected);
    if (!is_real(found)) return false;
    double x = atof(found.c_str()), y = atof(expected.c_str());
    double allowed = std::max(absolute, relative * fabs(y));
    // Decimals round as they are read, so that 0.100001 - 0.1 comes out above 1e-6.
    double rounding = is("reals") ? 0 : std::min(4 * DBL_EPSILON * std::max(fabs(x), fabs(y)), allowed / 1024);
    return fabs(x - y) <= allowed + rounding;
}

[[noreturn]] void differ(const char* what, size_t number, const string& expected, const string& found) {
    quit(WA, what + std::to_string(number) + ": expected " + quote(expected) + ", found " + quote(found));
}

void compare_tokens(Text& output, Text& answer) {
    bool single = is("hcmp") || is("yesno"), answer_leads = single || is("reals");
    auto legal = is("integers") || is("hcmp") ? is_integer : is("ncmp") ? is_int64 : is("reals") ? is_real
               : is("yes-no") || is("yesno") || is("nyesno") ? is_yes_or_no : is_any;
    for (size_t count = 1; (single && count == 1) || (!answer.at_end() && (answer_leads || !output.at_end())); count++) {
        string expected = answer.token(legal);
        if (single) answer.end();
        string found = output.token(legal);
        if (!same_tokens(found, expected)) differ("token ", count, expected, found);
    }
    if (answer_leads) output.end();
    bool missing = !answer.at_end(), extra = !output.at_end();
    // A malformed token among the surplus has its own verdict.
    while (!answer.at_end()) answer.token(legal);
    while (!output.at_end() && !is("nyesno")) output.token(legal);
    if (missing || extra) quit(WA, missing ? "too few tokens" : "too many tokens");
}

std::vector<string> pieces(Text text, bool by_line) {
    std::vector<string> all;
    for (string line; by_line ? text.line(line) : !text.at_end();)
        if (!(line = by_line ? trimmed(line) : text.token()).empty()) all.push_back(line);
    return all;
}

void compare_lines(Text& output, Text& answer) {
    string found, expected;
    for (size_t count = 1; answer.line(expected); count++) {
        // testlib does not count an empty line that ends the answer.
        if ((is("lcmp") || is("fcmp")) && expected.empty() && answer.at == answer.bytes.size()) break;
        bool present = output.line(found);
        bool same = found == expected ? present || !is("exact")
                  : is("lines") ? trimmed(found) == trimmed(expected)
                  : is("lcmp") && pieces(Text{found, PE, 0}, false) == pieces(Text{expected, PE, 0}, false);
        if (!same) differ("line ", count, expected, found);
    }
    auto ends_line = [](const Text& text) { return !text.bytes.empty() && text.bytes.back() == '\n'; };
    if (is("exact") && (output.line(found) || ends_line(output) != ends_line(answer))) quit(WA, "the ends differ");
    output.end();
}

void compare_unordered(Text& output, Text& answer) {
    auto found = pieces(output, is("unordered-lines")), expected = pieces(answer, is("unordered-lines"));
    std::sort(found.begin(), found.end());
    std::sort(expected.begin(), expected.end());
    if (found != expected) quit(WA, "no order makes the output match");
}

// A test that has a checker of its own names it in further arguments.
void choose_comparison(char** words) {
    kind = words[0];
    absolute = atof(words[1]);
    relative = atof(words[2]);
    ignore_case = strcmp(words[3], "true") == 0;
    like_testlib = strcmp(words[4], "true") == 0;
}

int main(int count, char** words) {
    if (count < 4) quit(FAIL, "usage: checker INPUT OUTPUT ANSWER [REPORT [-appes]]");
    if (count == 10 && strcmp(words[4], "--compare") == 0) {
        choose_comparison(words + 5);
    } else if (count > 4) {
        report_path = words[4];
        report_is_xml = count > 5 && lower(words[5]) == "-appes";
    }
    Text answer = load(words[3], FAIL), output = load(words[2], like_testlib ? PE : WA);
    if (is("lines") || is("exact") || is("lcmp") || is("fcmp")) compare_lines(output, answer);
    else if (is("unordered-lines") || is("unordered-tokens")) compare_unordered(output, answer);
    else compare_tokens(output, answer);
    quit(OK, "the output matches");
}
