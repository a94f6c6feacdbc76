#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <memory>
#include <set>
#include <string>
#include <vector>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

using std::string;
using std::vector;

size_t cursor = 0;
bool line_begun = false;

@PROGRAM@
// A compiler with no 128-bit type rejects what would not fit in 64 bits.
#ifdef __SIZEOF_INT128__
__extension__ typedef __int128 Wide;
#else
typedef long long Wide;
#endif
const Wide WIDEST = ((Wide(1) << (8 * sizeof(Wide) - 2)) - 1) * 2 + 1;

// An integer that cannot overflow unnoticed. A remainder is never negative.
struct Int {
    Wide raw;
    Int(Wide value = 0) : raw(value) {}
    explicit operator bool() const { return raw != 0; }
    void operator++() { ++raw; }
};
inline Int magnitude(Int a) { return a.raw < 0 ? -a.raw : a.raw; }
inline bool operator<(Int a, Int b) { return a.raw < b.raw; }
inline bool operator<=(Int a, Int b) { return a.raw <= b.raw; }
inline bool operator==(Int a, Int b) { return a.raw == b.raw; }
inline bool operator!=(Int a, Int b) { return a.raw != b.raw; }
inline Int operator+(Int a, Int b) {
    if (b.raw > 0 ? a.raw > WIDEST - b.raw : a.raw < -WIDEST - b.raw) reject("a sum is too large");
    return a.raw + b.raw;
}
inline Int operator-(Int a, Int b) { return a + Int(-b.raw); }
inline Int operator*(Int a, Int b) {
    Wide x = magnitude(a).raw, y = magnitude(b).raw;
    if ((x | y) >> (4 * sizeof(Wide) - 1) && y && x > WIDEST / y) reject("a product is too large");
    return a.raw * b.raw;
}
inline Int operator%(Int a, Int b) {
    if (!b) reject("division by zero");
    Wide rest = a.raw % b.raw;
    return rest < 0 ? rest + magnitude(b).raw : rest;
}
inline Int operator/(Int a, Int b) {
    bool rounded = (a % b).raw != a.raw % b.raw;
    return a.raw / b.raw - (rounded ? (b.raw > 0 ? 1 : -1) : 0);
}

inline bool at_end_of_input() { return cursor == input.size(); }
inline bool at_end_of_line() { return at_end_of_input() || input[cursor] == '\n'; }

inline void begin_field() {
    if (line_begun && input[cursor] != ' ') reject("expected a space and another field");
    cursor += line_begun;
    line_begun = true;
}

inline void read_end_of_line() {
    if (input[cursor] != '\n') reject("expected the end of the line, as a lone LF");
    ++cursor;
    line_begun = false;
}

inline void read_end_of_input() {
    if (!at_end_of_input()) reject("expected the end of the input");
}

//? option(
inline string option(int argc, char** argv, const string& name) {
    for (int i = 1; i < argc; ++i) {
        if (argv[i] == name && i + 1 < argc) return argv[i + 1];
        if (string(argv[i]).find(name + "=") == 0) return argv[i] + name.size() + 1;
    }
    return "";
}

//? require(
template <class Truth>
void require(Truth holds, const char* rule) {
    if (holds) return;
    if (!line_begun && cursor > 0) --cursor;
    reject(string("this does not hold: ") + rule);
}

//? as_count(
inline Int as_count(Int count) {
    if (count < 0) reject("a count is negative");
    return count;
}

//? read_number(
// Reads a canonical number. One with decimals comes back times 10^most_decimals, as its bounds do.
inline Int read_number(const char* name, Int low, Int high, int least_decimals = 0,
        int most_decimals = 0) {
    begin_field();
    bool negative = input[cursor] == '-';
    cursor += negative;
    Int value = 0;
    auto read_digits = [&]() -> int {
        int digits = 0;
        for (; input[cursor] >= '0' && input[cursor] <= '9'; ++digits)
            value = value * 10 + (input[cursor++] - '0');
        return digits;
    };
    bool zero_first = input[cursor] == '0';
    int whole = read_digits();
    bool point = input[cursor] == '.';
    cursor += point;
    int decimals = point ? read_digits() : 0;
    if (!whole || (zero_first && whole > 1) || (point && !decimals) || (negative && !value))
        reject(string(name) + " is not a number in its plain form");
    if (decimals < least_decimals || decimals > most_decimals)
        reject(string(name) + " has the wrong number of decimals");
    for (; decimals < most_decimals; ++decimals) value = value * 10;
    if (negative) value = 0 - value;
    if (value < low || high < value) reject(string(name) + " is out of range");
    return value;
}

//? sees( sees_line(
// Whether these words come next, up to a space or the end of the line.
inline bool sees(const string& words, bool whole_line = false) {
    if (input.compare(cursor, words.size(), words) != 0) return false;
    size_t end = cursor + words.size();
    return end == input.size() || input[end] == '\n' || (!whole_line && input[end] == ' ');
}
inline bool sees_line(const string& line) { return sees(line, true); }

//? read_word(
inline void read_word(const string& word) {
    begin_field();
    if (!sees(word)) reject("expected \"" + word + "\"");
    cursor += word.size();
}

//? which_of(
inline Int which_of(const vector<string>& openings) {
    for (size_t arm = 0; arm < openings.size(); ++arm)
        if (sees(openings[arm])) return Int(arm + 1);
    reject("this line is of no known kind");
}

//? read_token( read_rest_of_line(
inline string read_until(const char* ends) {
    begin_field();
    size_t start = cursor;
    cursor = std::min(input.find_first_of(ends, start), input.size());
    return input.substr(start, cursor - start);
}
inline string read_token() { return read_until(" \n"); }
inline string read_rest_of_line() { return read_until("\n"); }

//? Let
// A count that the input does not state: its first use tells it.
struct Let : Int {
    string name;
    Int high;
    bool open;
    Let(const char* shown, Int least, Int most) : Int(least), name(shown), high(most), open(true) {}
    void bind(Int count) {
        if (open ? count < *this || high < count : count != *this)
            reject(name + " is out of range, or changes");
        raw = count.raw;
        open = false;
    }
};

//? huge(
inline Int huge(const string& digits) {
    Int value = 0;
    for (char digit : digits)
        if (digit != '-') value = value * 10 + (digit - '0');
    return digits[0] == '-' ? 0 - value : value;
}

//? lesser( greater_one(
inline Int lesser(Int a, Int b) { return a < b ? a : b; }
inline Int greater_one(Int a, Int b) { return a < b ? b : a; }

//? power(
inline Int power(Int base, Int exponent) {
    if (exponent < 0) reject("a power is negative");
    Int result = 1;
    for (Wide left = std::min<Wide>(exponent.raw, 128 + exponent.raw % 2); left > 0; --left)
        result = result * base;
    return result;
}

//? common_divisor(
inline Int common_divisor(Int a, Int b) { return b ? common_divisor(b, a % b) : magnitude(a); }

//? is_prime(
inline unsigned long long multiply_modulo(unsigned long long a, unsigned long long b,
        unsigned long long modulus) {
#ifdef __SIZEOF_INT128__
    return __extension__ static_cast<unsigned __int128>(a) * b % modulus;
#else
    unsigned long long product = 0;
    for (; b; b /= 2, a = 2 * a % modulus)
        if (b % 2) product = (product + a) % modulus;
    return product;
#endif
}

// Miller-Rabin. The first twelve primes as bases decide every 64-bit number.
inline bool is_prime(Int number) {
    if (number < 2) return false;
    unsigned long long n = static_cast<unsigned long long>(number.raw), odd = n - 1;
    if (Wide(n) != number.raw) reject("a number is too large to test for being prime");
    int halvings = 0;
    for (; odd % 2 == 0; odd /= 2) ++halvings;
    for (unsigned long long base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        if (n % base == 0) return n == base;
        unsigned long long x = 1;
        for (unsigned long long bits = odd; bits; bits /= 2, base = multiply_modulo(base, base, n))
            if (bits % 2) x = multiply_modulo(x, base, n);
        bool passes = x == 1;
        for (int i = 0; i < halvings && !passes; ++i, x = multiply_modulo(x, x, n))
            passes = x == n - 1;
        if (!passes) return false;
    }
    return true;
}

//? length( item(
template <class List>
Int length(const List& list) { return Int(list.size()); }

// Items are counted from 1.
template <class List>
const typename List::value_type& item(const List& list, Int place) {
    if (place < 1 || length(list) < place) reject("an index is out of range");
    return list[static_cast<size_t>(place.raw - 1)];
}

//? tally(
inline Int tally(const string& text, const string& letters) {
    Int count = 0;
    for (char letter : text) count.raw += letters.find(letter) != string::npos;
    return count;
}

//? order(
inline Int order(const string& a, const string& b) { return a < b ? -1 : a != b; }

//? take_step(
// Every loop whose length a text can choose counts its steps, so that none goes on for ever.
inline void take_step() {
    static long long steps = 0;
    if (++steps > 1000000000) give_up("the rules take too many steps");
}

//? same_length(
inline Int same_length(std::initializer_list<Int> lengths) {
    for (Int length : lengths)
        if (length != *lengths.begin()) reject("lists that go side by side have different lengths");
    return *lengths.begin();
}

//? within(
inline Int within(Int index, Int count) {
    if (index < 1 || count < index) reject("an index is out of range");
    return index;
}

//? spelt(
inline Int spelt(const string& text) {
    const string digits = text.substr(text[0] == '-');
    if (digits.empty() || digits.find_first_not_of("0123456789") != string::npos)
        reject("a string spells no integer");
    Int value = 0;
    for (char digit : digits) value = value * 10 + (digit - '0');
    return text[0] == '-' ? 0 - value : value;
}

//? shown(
inline string shown(Int value, size_t decimals = 0) {
    string digits;
    for (Wide left = magnitude(value).raw; left > 0 || digits.size() <= decimals; left /= 10)
        digits.insert(0, 1, char('0' + left % 10));
    digits.insert(digits.size() - decimals, ".");
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.back() == '.') digits.pop_back();
    return value < 0 ? "-" + digits : digits;
}
inline string shown(const string& text) {
    string start = text.substr(0, 40);
    for (char& letter : start)
        if (letter < ' ' || letter > '~') letter = '?';
    return "`" + start + (text.size() > 40 ? "...`" : "`");
}

//? sum_of(
template <class Term>
Int sum_of(Int first, Int last, Term term) {
    Int sum = 0;
    for (Int i = first; i <= last; ++i, take_step()) sum = sum + term(i);
    return sum;
}

//? least_of(
template <class Term>
Int least_of(Int first, Int last, Term term) {
    Int least = WIDEST;
    for (Int i = first; i <= last; ++i, take_step()) least = lesser(least, term(i));
    return least;
}

//? greatest_of(
template <class Term>
Int greatest_of(Int first, Int last, Term term) {
    Int greatest = -WIDEST;
    for (Int i = first; i <= last; ++i, take_step()) greatest = greater_one(greatest, term(i));
    return greatest;
}

//? gcd_of(
template <class Term>
Int gcd_of(Int first, Int last, Term term) {
    Int divisor = 0;
    for (Int i = first; i <= last; ++i, take_step()) divisor = common_divisor(divisor, term(i));
    return divisor;
}

//? for_all(
template <class Test>
Int for_all(Int first, Int last, Test test) {
    for (Int i = first; i <= last; ++i, take_step())
        if (!test(i)) return 0;
    return 1;
}

//? for_some(
template <class Test>
Int for_some(Int first, Int last, Test test) {
    for (Int i = first; i <= last; ++i, take_step())
        if (test(i)) return 1;
    return 0;
}

//? Memo
// A value that is worked out when it is first needed.
struct Memo {
    bool known = false;
    Int value;
    template <class Work>
    Int get(Work work) {
        if (!known) value = work();
        known = true;
        return value;
    }
};

//? ranks(
// Each value's place among the different values.
template <class Value>
vector<size_t> ranks(const vector<Value>& list) {
    vector<Value> kinds = list;
    std::sort(kinds.begin(), kinds.end());
    kinds.erase(std::unique(kinds.begin(), kinds.end()), kinds.end());
    vector<size_t> ranked;
    for (const Value& value : list)
        ranked.push_back(std::lower_bound(kinds.begin(), kinds.end(), value) - kinds.begin());
    return ranked;
}

//? order_of(
// The places, from 1, in the order of some lists of ranks. Equal ones keep their order.
inline vector<Int> order_of(std::initializer_list<vector<size_t>> keys) {
    vector<size_t> places;
    for (size_t place = 0; place < keys.begin()->size(); ++place) places.push_back(place);
    for (auto key = keys.end(); key-- != keys.begin();) {
        same_length({length(*key), length(places)});
        auto is_before = [&](size_t a, size_t b) { return (*key)[a] < (*key)[b]; };
        std::stable_sort(places.begin(), places.end(), is_before);
    }
    vector<Int> order;
    for (size_t place : places) order.push_back(Int(place + 1));
    return order;
}

//? totals_by(
// At each place, `fold` of the values at all the places with the same keys.
template <class Fold>
vector<Int> totals_by(const vector<Int>& values, std::initializer_list<vector<size_t>> keys,
        Fold fold) {
    const vector<Int> order = order_of(keys);
    vector<Int> totals(size_t(same_length({length(values), length(order)}).raw));
    auto place = [&](size_t rank) { return size_t(order[rank].raw - 1); };
    for (size_t first = 0, end = 1; first < order.size(); first = end++) {
        auto agrees = [&](const vector<size_t>& key) { return key[place(first)] == key[place(end)]; };
        Int total = values[place(first)];
        for (; end < order.size() && std::all_of(keys.begin(), keys.end(), agrees); ++end)
            total = fold(total, values[place(end)]);
        for (size_t rank = first; rank < end; ++rank) totals[place(rank)] = total;
    }
    return totals;
}

//? Search(
// A search in sorted lists, which narrows its places down one list at a time.
struct Search {
    const vector<Int>& places;
    size_t first, end;
    explicit Search(const vector<Int>& order) : places(order), first(0), end(order.size()) {}
    template <class Value>
    Search& where(const vector<Value>& list, const typename vector<Value>::value_type& wanted) {
        auto equal = std::equal_range(list.begin() + first, list.begin() + end, wanted);
        first = equal.first - list.begin();
        end = equal.second - list.begin();
        return *this;
    }
    Int first_place() const { return first < end ? places[first] : Int(0); }
};

@CONSTRUCTS@
@OUTPUTS@
//? matches(
// A pattern is a row of runs: letters of a set, or one of several patterns, a number of times.
struct Run;
typedef vector<Run> Pattern;
struct Run {
    const char* letters;
    std::shared_ptr<vector<Pattern>> options;
    Int least, most;
};
inline Run letters(const char* set, Int least, Int most) { return Run{set, nullptr, least, most}; }
inline Run either(std::initializer_list<Pattern> options, Int least, Int most) {
    return Run{"", std::make_shared<vector<Pattern>>(options), least, most};
}

// The places where a pattern can end, given those where it can start. Both are in order.
inline vector<size_t> match_ends(const string& text, const Pattern& pattern,
        vector<size_t> places) {
    for (const Run& run : pattern) {
        if (run.least < 0 || run.most < run.least) return {};
        size_t least = std::min<Wide>(run.least.raw, text.size() + 1),
                most = std::min<Wide>(run.most.raw, text.size() + 1);
        vector<size_t> ends;
        if (run.options) {
            std::set<size_t> seen;
            for (size_t turn = 0; !places.empty(); ++turn) {
                vector<size_t> fresh;
                for (size_t place : places)
                    if (turn < least || seen.insert(place).second) fresh.push_back(place);
                if (turn == most) break;
                std::set<size_t> next;
                for (const Pattern& option : *run.options)
                    for (size_t end : match_ends(text, option, fresh)) next.insert(end);
                places.assign(next.begin(), next.end());
            }
            ends.assign(seen.begin(), seen.end());
        } else {
            size_t reach = 0;
            for (size_t start : places) {
                reach = std::max(reach, start);
                while (reach < start + most && text[reach] && std::strchr(run.letters, text[reach]))
                    ++reach;
                size_t end = std::max(start + least, ends.empty() ? 0 : ends.back() + 1);
                for (; end <= reach; ++end) ends.push_back(end);
            }
        }
        places.swap(ends);
    }
    return places;
}

inline bool matches(const string& text, const Pattern& pattern) {
    vector<size_t> ends = match_ends(text, pattern, vector<size_t>(1, 0));
    return !ends.empty() && ends.back() == text.size();
}
