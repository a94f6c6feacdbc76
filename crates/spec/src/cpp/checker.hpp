// The text that is being read: the input, then the jury's answer, then the output.
string input;
enum Reading { INPUT, ANSWER, OUTPUT } reading = INPUT;
// The turn of each `each` that the reading is in.
vector<long> tests;
const char* report_path = nullptr;
bool report_is_xml = false;

[[noreturn]] void quit(int status, const char* prefix, const char* outcome, string why) {
    std::fprintf(stderr, "%s %s\n", prefix, why.c_str());
    if (std::FILE* report = report_path ? std::fopen(report_path, "w") : nullptr) {
        auto is_markup = [](char sign) { return sign == '<' || sign == '>' || sign == '&'; };
        if (report_is_xml) {
            std::replace_if(why.begin(), why.end(), is_markup, '?');
            std::fprintf(report, "<?xml version=\"1.0\"?><result outcome = \"%s\">", outcome);
        }
        std::fprintf(report, "%s%s\n", why.c_str(), report_is_xml ? "</result>" : "");
    }
    std::exit(status);
}

[[noreturn]] void give_up(const string& why) { quit(3, "FAIL", "fail", why); }

string in_test(const string& message) {
    string name;
    for (long test : tests) name += (name.empty() ? "test " : ".") + std::to_string(test);
    return name.empty() ? message : name + ": " + message;
}

[[noreturn]] void reject(const string& why) {
    if (reading == INPUT) give_up("the input is not valid: " + why);
    if (reading == ANSWER) give_up("in the jury's answer, " + in_test(why));
    quit(1, "wrong answer", "wrong-answer", in_test(why));
}

// Takes `checker INPUT OUTPUT ANSWER [REPORT [-appes]]`, and skips any option with its value.
vector<const char*> paths_in(int count, char** words) {
    vector<const char*> paths;
    for (int i = 1; i < count; ++i) {
        if (std::strncmp(words[i], "--", 2) == 0) ++i;
        else paths.push_back(words[i]);
    }
    if (paths.size() < 3) give_up("usage: checker INPUT OUTPUT ANSWER [REPORT [-appes]]");
    if (paths.size() > 3) report_path = paths[3];
    report_is_xml = paths.size() > 4;
    return paths;
}

void begin_reading(Reading next, const char* path) {
    reading = next;
    cursor = 0;
    line_begun = false;
    input.clear();
    std::FILE* file = std::fopen(path, "rb");
    if (!file) reject(string("cannot read ") + path);
    char block[1 << 16];
    while (size_t got = std::fread(block, 1, sizeof block, file)) input.append(block, got);
    std::fclose(file);
    if (input.compare(0, 3, "\xef\xbb\xbf") == 0) cursor = 3;
    // A judge on Windows may keep its tests with CRLF.
    if (next == INPUT) input.erase(std::remove(input.begin(), input.end(), '\r'), input.end());
}
