// The judge's call, and the one that the program expects.

// Starts the last line of a file that carries words for the adapter.
const string NOTE = "\njurykit-note: ";

string input_path;
string output_path;
string answer_path;
// The feedback folders of Kattis's protocol, with their slashes.
string judge_folder;
string program_folder;
// Whether this run only decides if a dependency is passed, which takes full marks.
bool is_gate = false;
int variant = 0;
// The share that the interactor has left for the checker to report.
double interactors_share = 1;

// One word from the judge's arguments or from a note.
void heed(const string& word) {
    if (word == "gate") is_gate = true;
    if (word.compare(0, 6, "worth=") == 0) worth = atof(word.c_str() + 6);
    if (word.compare(0, 8, "variant=") == 0) variant = atoi(word.c_str() + 8);
}

// The path of a new file that holds this text. It is empty if the judge lets none be made.
string file_holding(const string& text) {
    if (text.empty()) return "/dev/null";
    if (judge == KATTIS) {
        string path = judge_folder + "answer.out";
        return write_all(create(path), text.data(), text.size()) ? path : "";
    }
    int file = nameless_file();
    bool is_made = file >= 0 && write_all(file, text.data(), text.size());
    return is_made && access(path_of(file).c_str(), R_OK) == 0 ? path_of(file) : "";
}

// Heeds the note that may end a file, and points `path` to the file as it was without it.
void take_note(string& path) {
    string text = read_file(path);
    size_t start = text.rfind(NOTE);
    if (start == string::npos) return;
    for (size_t at = start + NOTE.size(); at < text.size();) {
        size_t end = std::min(text.find_first_of(BLANKS, at), text.size());
        heed(text.substr(at, end - at));
        at = end + 1;
    }
    string copy = file_holding(text.substr(0, start));
    // An interactor that reads its answer at all hardly ever reads past it.
    if (copy.empty() && role == INTERACTOR && judge != CMS) return;
    if (copy.empty()) give_up("cannot make a copy of the test without its note");
    // Tools check that an answer passes as an output.
    if (role == CHECKER && read_file(output_path) == text) output_path = copy;
    path = copy;
}

// The interactor's note always comes last in its output, so a solution cannot forge one.
void take_interactors_share(const string& path) {
    string text = read_file(path);
    size_t start = text.rfind(NOTE);
    if (start == string::npos) return;
    interactors_share = atof(text.c_str() + start + NOTE.size());
    if (truncate(path.c_str(), start) != 0) give_up("cannot shorten the interactor's output");
}

// FNV-1a, without the carriage returns and the final blanks, which judges may change.
unsigned long long fingerprint(string text) {
    text.erase(text.find_last_not_of(BLANKS) + 1);
    unsigned long long hash = 0xcbf29ce484222325;
    for (unsigned char byte : text) {
        if (byte != '\r') hash = (hash ^ byte) * 0x100000001b3;
    }
    return hash;
}

// No protocol says which test is being judged, so it is known by its input.
void choose_rule() {
    if (test_rules.empty()) return;
    if (pass_number == 1) test_fingerprint = fingerprint(read_file(input_path));
    for (const TestRule& candidate : test_rules) {
        if (candidate.fingerprint == test_fingerprint && candidate.variant == variant) rule = candidate;
    }
}

void locate_files(const Words& given) {
    string third = given.size() > 2 ? given[2] : "/dev/null";
    input_path = given[0];
    if (judge == TESTLIB) {
        output_path = given[1];
        answer_path = third;
    } else if (judge == KATTIS) {
        answer_path = given[1];
        judge_folder = third + "/";
        output_path = judge_folder + "interactor.out";
    } else if (role == CHECKER) {
        answer_path = given[1];
        output_path = third;
    } else {
        input_path = path_of(dup(0));
        output_path = "/dev/null";
        answer_path = "/dev/null";
    }
}

// A sandbox may lack /dev/stdin or forbid reopening it, and testlib opens a file twice.
void copy_output_from_standard_input() {
    output_path = judge_folder + "contestant.out";
    int copy = create(output_path);
    char block[1 << 16];
    for (ssize_t size; (size = read(0, block, sizeof block)) > 0;) {
        if (!write_all(copy, block, size)) give_up("cannot copy the output");
    }
    close(copy);
}

void learn_about_test(const Words& given) {
    if (passes > 1) recall_passes(judge_folder);
    for (const string& word : given) heed(word);
    if (score_form == WHOLE_POINTS) {
        const char* most = getenv("EJUDGE_MAX_SCORE");
        if (most) worth = atof(most);
    }
    if (reads_notes) take_note(judge == CMS && role == INTERACTOR ? input_path : answer_path);
    choose_rule();
}

void connect_streams(const Words& given) {
    // The score must be alone on standard output.
    if (judge == CMS) real_out = dup(1);
    if (judge == CMS && role == INTERACTOR) {
        // The solution opens its input first.
        dup2(open(given[1].c_str(), O_WRONLY), 1);
        dup2(open(given[0].c_str(), O_RDONLY), 0);
    }
    if (role == INTERACTOR) real_in = dup(0);
    // A solution that leaves early is wrong; that must not look like a crash of the interactor.
    signal(SIGPIPE, SIG_IGN);
    real_error = dup(2);
    capture(2, captured_error);
    if (role == CHECKER) capture(1, captured_out);
}

// The next input is what a testlib checker prints, or what a testlib interactor writes to its file.
void catch_next_input() {
    int file = create(judge_folder + PASS_OUTPUT);
    if (file < 0) give_up("cannot write the next input");
    if (role == INTERACTOR) output_path = judge_folder + PASS_OUTPUT;
    if (role == CHECKER && pass_number < passes) dup2(file, 1);
    close(file);
}

// Where the judge lets no folder be made, the path leads nowhere.
string new_feedback_folder() {
    char in_tmp[] = "/tmp/feedbackXXXXXX";
    char here[] = "feedbackXXXXXX";
    if (may_write && !mkdtemp(in_tmp) && mkdtemp(here)) return string(here) + "/";
    return string(in_tmp) + "/";
}

Words kattis_call() {
    program_folder = judge == KATTIS ? judge_folder : new_feedback_folder();
    if (role == CHECKER && !freopen(output_path.c_str(), "rb", stdin)) give_up("cannot read the output");
    if (role == INTERACTOR && judge == TESTLIB) close(create(output_path));
    return {input_path, answer_path, program_folder};
}

void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

// A validator is given its group's own arguments in place of `--group NAME`.
Words validator_call(const Words& given) {
    Words words = arguments;
    for (size_t i = 0; i + 1 < given.size(); i++) {
        for (const Words& group : group_arguments) {
            if (given[i] == "--group" && given[i + 1] == group[0]) append(words, Words(group.begin() + 1, group.end()));
        }
    }
    return words;
}

bool is_folder(const string& path) {
    struct stat facts;
    return stat(path.c_str(), &facts) == 0 && S_ISDIR(facts.st_mode);
}

// Whether the program's ending is to be put into the judge's protocol.
bool is_translating = false;

// Turns the judge's call into the one that the program expects.
Words translate(Words given) {
    if (role == VALIDATOR) {
        is_translating = true;
        return validator_call(given);
    }
    if (given.size() < 2) give_up("too few arguments");
    // Converters of Polygon packages change the protocol, drop the points, and leave the source.
    if (judge == TESTLIB && given.size() > 2 && is_folder(given[2])) {
        judge = KATTIS;
        worth = NO_WORTH;
    }
    if (judge == TESTLIB && stands_aside) {
        append(given, arguments);
        return given;
    }
    is_translating = true;
    locate_files(given);
    if (checker_reports_score && role == CHECKER) take_interactors_share(output_path);
    if (judge == KATTIS && role == CHECKER) copy_output_from_standard_input();
    learn_about_test(given);
    connect_streams(given);
    if (passes > 1 && program == TESTLIB) catch_next_input();
    Words words = {input_path, output_path, answer_path};
    if (program == KATTIS) words = kattis_call();
    if (program == CMS) words = {input_path, answer_path, output_path};
    append(words, arguments);
    append(words, rule.arguments);
    return words;
}

