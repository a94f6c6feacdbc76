//? take_
// An output is read loosely: any blanks part its tokens, and its words may be in either case.
inline bool is_blank(char sign) { return sign == ' ' || (sign >= '\t' && sign <= '\r'); }

inline string lowered(string text) {
    for (char& letter : text)
        if (letter >= 'A' && letter <= 'Z') letter = char(letter - 'A' + 'a');
    return text;
}

inline size_t past_blanks(size_t at) {
    while (is_blank(input[at])) ++at;
    return at;
}

inline size_t past_blanks_in_line(size_t at) {
    while (is_blank(input[at]) && input[at] != '\n') ++at;
    return at;
}

inline bool ends_line_at(size_t at) {
    at = past_blanks_in_line(at);
    return at == input.size() || input[at] == '\n';
}

inline string token_at(size_t at) {
    size_t end = at;
    while (end < input.size() && !is_blank(input[end])) ++end;
    return input.substr(at, end - at);
}

// The place after some words if they come next, and otherwise `npos`.
inline size_t after_words(const string& words) {
    size_t at = cursor;
    for (size_t start = 0; (start = words.find_first_not_of(' ', start)) != string::npos;) {
        const string word = words.substr(start, words.find(' ', start) - start);
        at = past_blanks(at);
        if (lowered(token_at(at)) != lowered(word)) return string::npos;
        at += word.size();
        start += word.size();
    }
    return at;
}

inline bool comes_as_line(const string& words) {
    return after_words(words) != string::npos && ends_line_at(after_words(words));
}

[[noreturn]] inline void expected(const string& what) {
    cursor = past_blanks(cursor);
    if (cursor == input.size()) reject("expected " + what + ", found the end of the output");
    long line = 1 + std::count(input.begin(), input.begin() + cursor, '\n');
    reject("line " + std::to_string(line) + ": expected " + what + ", found " + shown(token_at(cursor)));
}

// Goes on to the next line if this one is done. The next may be an empty one.
inline void begin_line() {
    take_step();
    if (line_begun) {
        cursor = past_blanks_in_line(cursor);
        cursor += input[cursor] == '\n';
    }
    line_begun = true;
}

inline void take_end_of_output() {
    if (past_blanks(cursor) < input.size()) expected("the end of the output");
}

inline void take_word(const string& word) {
    if (after_words(word) == string::npos) expected("\"" + word + "\"");
    cursor = after_words(word);
}

//? take_arm(
inline Int take_arm(const vector<string>& openings) {
    for (size_t arm = 0; arm < openings.size(); ++arm)
        if (after_words(openings[arm]) != string::npos) return Int(arm + 1);
    expected("a line of a known kind");
}

//? take_token( take_rest_of_line(
// A string that may be empty is so if its line has ended. A text cannot claim any number of those.
inline bool is_left_out(Int shortest, Int longest) {
    static size_t empty_strings[OUTPUT + 1];
    if (shortest || (longest && !ends_line_at(cursor))) return false;
    if (++empty_strings[reading] > input.size() + 1000000) expected("a string");
    return true;
}

inline string take_token(Int shortest, Int longest) {
    if (is_left_out(shortest, longest)) return "";
    cursor = past_blanks(cursor);
    const string token = token_at(cursor);
    cursor += token.size();
    return token;
}

inline string take_rest_of_line(Int shortest, Int longest) {
    if (is_left_out(shortest, longest)) return "";
    const size_t start = past_blanks(cursor);
    cursor = std::min(input.find('\n', start), input.size());
    while (cursor > start && is_blank(input[cursor - 1])) --cursor;
    return input.substr(start, cursor - start);
}

//? take_number(
inline bool is_digits(const string& text) {
    return !text.empty() && text.find_first_not_of("0123456789") == string::npos;
}

inline string without_sign(const string& text) { return text.substr(text[0] == '-' || text[0] == '+'); }

// Reads a real in any spelling, times 10^decimals. A half is rounded away from zero.
inline bool round_real(const string& token, int decimals, Int& value) {
    string digits = without_sign(token);
    const size_t mark = digits.find_first_of("eE");
    const string exponent = mark == string::npos ? "0" : digits.substr(mark + 1);
    digits = digits.substr(0, mark);
    const size_t point = std::min(digits.find('.'), digits.size());
    digits.erase(point, 1);
    if (!is_digits(digits) || !is_digits(without_sign(exponent))) return false;
    long long shift = 0;
    for (char digit : without_sign(exponent)) shift = std::min(shift * 10 + (digit - '0'), 1LL << 40);
    const size_t first = digits.find_first_not_of('0');
    if (first == string::npos) return true;
    digits.erase(0, first);
    const long long whole = static_cast<long long>(point) - static_cast<long long>(first);
    const long long kept = whole + (exponent[0] == '-' ? -shift : shift) + decimals;
    auto digit = [&](long long at) { return at >= 0 && Int(at) < length(digits) ? digits[at] - '0' : 0; };
    for (long long at = 0; at < kept; ++at) value = value * 10 + digit(at);
    if (digit(kept) >= 5) value = value + 1;
    if (token[0] == '-') value = 0 - value;
    return true;
}

inline Int take_number(const char* name, Int low, Int high, int decimals = 0) {
    cursor = past_blanks(cursor);
    const string token = token_at(cursor), digits = token.substr(token[0] == '-');
    const bool is_integer = is_digits(digits) && (digits[0] != '0' || token == "0");
    Int value = 0;
    if (decimals == 0 && is_integer) value = spelt(token);
    const bool is_number = decimals == 0 ? is_integer : round_real(token, decimals, value);
    if (!is_number || value < low || high < value)
        expected(string(name) + " in " + shown(low, decimals) + ".." + shown(high, decimals));
    cursor += token.size();
    return value;
}

//? finish_unless_beaten(
// The first way in which the output has beaten the jury.
string victory;
// Whether the jury has claimed that this test has no answer, and the output has one.
bool is_unpaired = false;

inline void beat_jury(const string& how) {
    if (victory.empty()) victory = in_test(how);
}

inline void finish_unless_beaten() {
    if (!victory.empty()) give_up("the output beats the jury: " + victory);
}

//? from_jury(
// The jury's answer is read first, and leaves its values for the output's reading, in order.
template <class Value>
vector<Value> from_jury(const vector<Value>& own, bool is_objective) {
    static std::deque<vector<Value>> records;
    if (reading == ANSWER) records.push_back(own);
    if (reading == ANSWER || (is_unpaired && is_objective)) return own;
    if (is_unpaired || records.empty()) reject("the output gives an answer, but the jury says that none exists");
    const vector<Value> values = records.front();
    records.pop_front();
    return values;
}

//? Claim
// Reads a claim that there is no answer, if one comes. It lasts until the end of its block.
struct Claim {
    bool is_made, was_unpaired;
    explicit Claim(const string& words) : is_made(comes_as_line(words)), was_unpaired(is_unpaired) {
        static std::deque<bool> of_jury;
        bool jury_claims = is_made;
        if (reading == ANSWER) {
            of_jury.push_back(is_made);
        } else {
            jury_claims = !is_unpaired && !of_jury.empty() && of_jury.front();
            if (!is_unpaired && !of_jury.empty()) of_jury.pop_front();
        }
        if (is_made && !jury_claims) reject("it says \"" + words + "\", but there is an answer");
        if (is_made) {
            cursor = after_words(words);
            line_begun = true;
        } else if (jury_claims) {
            beat_jury("it has an answer where the jury says \"" + words + "\"");
            is_unpaired = true;
        }
    }
    ~Claim() { is_unpaired = was_unpaired; }
};

//? add_score(
// A score has twelve decimals.
const long long WHOLE_SCORE = 1000000000000LL;
Int total_score = 0, scores = 0;

inline void add_score(Int score) {
    if (reading != OUTPUT) return;
    total_score = total_score + lesser(greater_one(score, 0), WHOLE_SCORE);
    ++scores;
}

inline void finish_with_score() {
    if (scores) quit(7, "points", "points", shown(total_score / scores, 12) + " valid, and scored by the spec");
}
