// What the program's ending means. This follows jurykit's own reading, rule for rule.

struct Outcome {
    Verdict verdict;
    // Of the test's points, from 0 to 1.
    double share;
};

// Programs print scores with six decimals or so, so closer ones are the same score.
const double SCORE_TOLERANCE = 1e-6;
// A share this near to 1 is full marks that have been through a division.
const double FULL_MARKS = 1 - 1e-9;
const int TESTLIB_POINTS = 7;
const int TESTLIB_EARLY_END = 8;
const int KATTIS_ACCEPTS = 42;
const int KATTIS_REJECTS = 43;
const char BLANKS[] = " \t\n\v\f\r";
const char* const TESTLIB_PREFIXES[] = {"ok", "wrong answer", "wrong output format", "FAIL"};

Outcome plainly(Verdict verdict) { return {verdict, verdict == ACCEPTED ? 1.0 : 0.0}; }

Outcome scored(double points, double full_score) {
    double share = points / full_score;
    bool is_in_range = share >= -SCORE_TOLERANCE && share <= 1 + SCORE_TOLERANCE;
    if (partial_scores != UNSTATED && !is_in_range) return plainly(FAILED);
    if (share > FULL_MARKS) return plainly(ACCEPTED);
    if (partial_scores == NOT_GIVEN && share > 0) return plainly(FAILED);
    return {ACCEPTED, share > 0 ? share : 0};
}

string trimmed(string text) {
    text.erase(text.find_last_not_of(BLANKS) + 1);
    text.erase(0, text.find_first_not_of(BLANKS));
    return text;
}

bool parse_real(const string& word, double& value) {
    char* end = nullptr;
    value = strtod(word.c_str(), &end);
    bool is_decimal = word.find_first_not_of("0123456789+-.eE") == string::npos;
    return !word.empty() && is_decimal && !*end && __builtin_isfinite(value);
}

bool contains(const string& text, const string& part) { return text.find(part) != string::npos; }

bool starts_a_line(const string& text, const string& start) { return contains("\n" + text, "\n" + start); }

// Whether a line starts with these whole words.
bool says(const string& text, const string& words) {
    for (const char* blank = BLANKS; *blank; blank++) {
        if (starts_a_line(text + "\n", words + *blank)) return true;
    }
    return false;
}

// What follows `words` wherever they stand, the likeliest place of a score first. A program
// reports last, and at the start of a line, unless its debugging output lacks a final newline.
Words scores_after(const string& words, const string& message) {
    // More than any number needs.
    const size_t LENGTH = 400;
    Words at_line_starts;
    Words within_lines;
    for (size_t start = 0; start < message.size();) {
        size_t end = std::min(message.find('\n', start), message.size());
        string line = message.substr(start, end - start);
        Words within;
        for (size_t at = line.find(words); at != string::npos; at = line.find(words, at + 1)) {
            Words& places = at == 0 ? at_line_starts : within;
            places.push_back(message.substr(start + at + words.size(), LENGTH));
        }
        within_lines.insert(within_lines.end(), within.rbegin(), within.rend());
        start = end + 1;
    }
    Words places(at_line_starts.rbegin(), at_line_starts.rend());
    places.insert(places.end(), within_lines.rbegin(), within_lines.rend());
    return places;
}

// `points 2.5 why`.
bool read_points(const string& message, double& points) {
    for (const string& place : scores_after("points ", message)) {
        string rest = trimmed(place);
        if (parse_real(rest.substr(0, rest.find_first_of(BLANKS)), points)) return true;
    }
    return false;
}

// Whether this text holds the verdict that the status stands for. If so, what follows it quotes
// the contestant.
bool holds_verdict(int status, const string& text) {
    double points = 0;
    if (status == ACCEPTED) return says(text, TESTLIB_PREFIXES[ACCEPTED]);
    if (status == WRONG || status == MALFORMED) return contains(text, TESTLIB_PREFIXES[status]);
    return status == TESTLIB_POINTS && read_points(text, points);
}

// `partially correct (n) why`. The status is n, or n + 50 in some builds, so it can look like any
// other verdict's.
bool read_partial(int status, const string& message, double& points) {
    const string words = "partially correct (";
    size_t first = message.find(words);
    if (first == string::npos) return false;
    // A line that gives no marks outweighs an earlier "ok", which may be debugging output.
    bool outweighs = status == ACCEPTED && starts_a_line(message, "partially correct (0)");
    if (!outweighs && holds_verdict(status, message.substr(0, first))) return false;
    for (const string& rest : scores_after(words, message)) {
        size_t digits = rest.find_first_not_of("0123456789");
        if (digits == 0 || digits > 5 || rest[digits] != ')') continue;
        int n = atoi(rest.c_str());
        points = n;
        if (n % 256 == status || (n + 50) % 256 == status) return true;
    }
    return false;
}

// Python exits with the status of a wrong answer when it crashes.
bool reports_crash(const string& message) {
    for (const char* opening : {"Traceback (most recent call last)", "SyntaxError: ", "IndentationError: ", "TabError: "}) {
        if (starts_a_line(message, opening)) return true;
    }
    return false;
}

Outcome read_testlib(int status, const string& message) {
    double points = 0;
    if (read_partial(status, message, points)) return scored(points, full_pc);
    if (status == TESTLIB_POINTS && read_points(message, points)) return scored(points, rule.full_score);
    if (status == TESTLIB_EARLY_END && says(message, "unexpected eof")) return plainly(MALFORMED);
    if (status >= FAILED) return plainly(FAILED);
    if (says(message, TESTLIB_PREFIXES[status])) return plainly(Verdict(status));
    bool is_broken = status == ACCEPTED ? says(message, TESTLIB_PREFIXES[WRONG]) : reports_crash(message);
    return plainly(is_broken ? FAILED : Verdict(status));
}

Outcome read_cms(int status, const string& printed, const string& message) {
    double points = 0;
    bool has_score = parse_real(trimmed(printed.substr(0, printed.find('\n'))), points);
    if (status != 0 || !has_score || starts_a_line(message, "Judge Failure")) return plainly(FAILED);
    return points == 0 ? plainly(WRONG) : scored(points, rule.full_score);
}

Outcome read_kattis(int status, const string& score, const string& multiplier) {
    if (status == KATTIS_REJECTS) return plainly(WRONG);
    if (status != KATTIS_ACCEPTS) return plainly(FAILED);
    if (score.empty() && multiplier.empty()) return plainly(ACCEPTED);
    double points = 0;
    if (!parse_real(trimmed(multiplier.empty() ? score : multiplier), points)) return plainly(FAILED);
    return scored(points, multiplier.empty() ? rule.full_score : 1);
}

