// The adapter. It makes the program below, which speaks one judge's protocol, answer in another's.
// It needs POSIX, and starts no process, as some judges allow none.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <iostream>
#include <poll.h>
#include <stdlib.h>
#include <string>
#include <sys/stat.h>
#include <unistd.h>
#include <vector>

namespace jury_adapter {

using std::string;
typedef std::vector<string> Words;
enum Protocol { TESTLIB, KATTIS, CMS };
enum Role { CHECKER, INTERACTOR, VALIDATOR };
enum Verdict { ACCEPTED, WRONG, MALFORMED, FAILED };

@SETTINGS@
string judge_folder, own_folder;
int status = FAILED, real_in = 0, real_out = 1, real_error = 2, captured = -1;
bool translating = false;

string read_all(int file) {
    string text;
    char block[4096];
    for (ssize_t size; (size = read(file, block, sizeof block)) > 0;) text.append(block, size);
    return text;
}

string take_file(const string& path) {
    int file = open(path.c_str(), O_RDONLY);
    if (file < 0) return "";
    unlink(path.c_str());
    return read_all(file);
}

void put(int file, const string& text) { dprintf(file, "%s\n", text.c_str()); }

int create(const string& path) { return open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666); }

string number(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.12g", value);
    return text;
}

// Where the score and the message of a testlib program can be read back.
void capture_errors() {
    real_error = dup(2);
    int ends[2];
    if (FILE* file = may_write ? tmpfile() : nullptr) {
        ends[0] = ends[1] = fileno(file);
    } else if (pipe(ends) == 0) {
        // Nobody reads until the end, so a full pipe must drop text and not block.
        for (int end : ends) fcntl(end, F_SETFL, O_NONBLOCK);
    } else {
        _exit(FAILED);
    }
    captured = ends[0];
    dup2(ends[1], 2);
}

// Turns the judge's call into the one that the program expects.
Words translate(Words given) {
    if (role == VALIDATOR) {
        translating = true;
        Words words = arguments;
        for (size_t i = 0; i + 1 < given.size(); i++)
            for (const Words& group : group_arguments)
                if (given[i] == "--group" && given[i + 1] == group[0])
                    words.insert(words.end(), group.begin() + 1, group.end());
        return words;
    }
    if (given.size() < 2) {
        put(2, "FAIL too few arguments");
        _exit(FAILED);
    }
    // Converters of Polygon packages change the protocol and leave the source as it is.
    struct stat third;
    if (given.size() > 2 && stat(given[2].c_str(), &third) == 0 && S_ISDIR(third.st_mode)) judge = KATTIS;
    if (judge == TESTLIB && program == TESTLIB && judge_reads_points) {
        given.insert(given.end(), arguments.begin(), arguments.end());
        return given;
    }
    translating = true;
    for (const string& word : given)
        if (word.compare(0, 6, "worth=") == 0) worth = atof(word.c_str() + 6);

    string input = given[0], output, answer, third_word = given.size() > 2 ? given[2] : "/dev/null";
    if (judge == TESTLIB) {
        output = given[1], answer = third_word;
    } else if (judge == KATTIS) {
        answer = given[1], judge_folder = third_word + "/";
        output = role == CHECKER ? "/dev/stdin" : judge_folder + "interactor.out";
    } else if (role == CHECKER) {
        answer = given[1], output = third_word;
    } else {
        input = "/proc/self/fd/" + std::to_string(dup(0)), output = answer = "/dev/null";
    }
    if (judge == KATTIS && role == CHECKER && program == TESTLIB) {
        // A sandbox may lack /dev/stdin or forbid reopening it, and testlib opens a file twice.
        FILE* copy = fopen((output = judge_folder + "contestant.out").c_str(), "wb");
        char block[1 << 16];
        for (ssize_t size; (size = read(0, block, sizeof block)) > 0;)
            if (!copy || fwrite(block, size, 1, copy) != 1) _exit(FAILED);
        if (!copy || fclose(copy) != 0) _exit(FAILED);
    }
    if (judge == CMS) {
        // The score must be alone on standard output. The solution opens its input first.
        real_out = dup(1);
        dup2(open(role == CHECKER ? "/dev/null" : given[1].c_str(), O_WRONLY), 1);
        if (role == INTERACTOR) dup2(open(given[0].c_str(), O_RDONLY), 0);
    }
    // A solution that leaves early is wrong; that must not look like a crash of the interactor.
    signal(SIGPIPE, SIG_IGN);
    capture_errors();
    if (role == INTERACTOR) real_in = dup(0);

    Words words = {input, output, answer};
    if (program == KATTIS) {
        if (judge != KATTIS && role == CHECKER && !freopen(output.c_str(), "rb", stdin)) exit(FAILED);
        if (judge == TESTLIB && role == INTERACTOR) close(create(output));
        char in_tmp[] = "/tmp/feedbackXXXXXX", here[] = "feedbackXXXXXX";
        bool is_here = judge != KATTIS && may_write && !mkdtemp(in_tmp) && mkdtemp(here);
        own_folder = string(is_here ? here : in_tmp) + "/";
        words = {input, answer, judge == KATTIS ? judge_folder : own_folder};
    }
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
}

// What follows these words at the start of a line, if anything does.
const char* after(const string& text, const string& words) {
    size_t at = ("\n" + text).find("\n" + words);
    return at == string::npos ? nullptr : text.c_str() + at + words.size();
}

// Reads the program's verdict, and what share of the test's points it gives.
Verdict interpret(string& message, double& share) {
    const char* points = nullptr;
    Verdict verdict = FAILED;
    string score, multiplier;
    if (program == KATTIS) {
        string folder = judge == KATTIS ? judge_folder : own_folder;
        message = take_file(folder + "judgemessage.txt") + message;
        if (!(score = take_file(folder + "score.txt")).empty()) points = score.c_str();
        if (!(multiplier = take_file(folder + "score_multiplier.txt")).empty()) points = multiplier.c_str();
        if (judge != KATTIS && may_write) take_file(folder + "teammessage.txt"), rmdir(folder.c_str());
        verdict = status == 42 ? ACCEPTED : status == 43 ? WRONG : FAILED;
    } else if ((points = after(message, "partially correct (")) || (status == 7 && (points = after(message, "points ")))) {
        verdict = ACCEPTED;
    } else if (status == 8 && after(message, "unexpected eof")) {
        verdict = MALFORMED;
    } else if (status >= ACCEPTED && status <= MALFORMED) {
        // Python exits with the status of a wrong answer when it crashes.
        bool crashed = after(message, "Traceback (most recent call last)") || after(message, "SyntaxError: ");
        verdict = status != ACCEPTED && crashed ? FAILED : Verdict(status);
    }
    share = verdict != ACCEPTED ? 0 : points ? atof(points) / (multiplier.empty() ? full_score : 1) : 1;
    if (share > 1 - 1e-9) share = 1;
    bool earns = share == 1 || (share > 0 && worth >= 0);
    return verdict == ACCEPTED && !earns ? (share = 0, WRONG) : verdict;
}

// BAPCtools objects if an interactor accepts and ends before the solution does. The wait is
// short, as the solution may in turn be waiting for the end of its input.
void await_solution() {
    pollfd solution = {real_in, POLLIN, 0};
    char rest[4096];
    for (int tries = 0; tries < 2 && poll(&solution, 1, 500) > 0 && read(real_in, rest, sizeof rest) > 0;) tries++;
}

// Tells the judge in its own protocol, and returns the exit status.
int report() {
    if (role == VALIDATOR) {
        bool valid = status == (program == KATTIS ? 42 : 0);
        return judge == KATTIS ? (valid ? 42 : 43) : (valid ? 0 : FAILED);
    }
    lseek(captured, 0, SEEK_SET);
    string message = read_all(captured);
    double share = 0;
    Verdict verdict = interpret(message, share);
    message.erase(message.find_last_not_of('\n') + 1);
    if (verdict == FAILED) put(real_error, "FAIL " + message);
    if (judge == KATTIS) {
        unlink((judge_folder + "contestant.out").c_str());
        put(create(judge_folder + "judgemessage.txt"), message);
        if (verdict == ACCEPTED && worth >= 0) put(create(judge_folder + score_file), number(share * worth));
        if (verdict == ACCEPTED && role == INTERACTOR) await_solution();
        return verdict == FAILED ? FAILED : verdict == ACCEPTED ? 42 : 43;
    }
    if (verdict == FAILED) return FAILED;
    if (judge == CMS) {
        // Contestants see this message, and the program's own may give the answer away.
        put(real_out, number(share));
        put(real_error, share == 1 ? "translate:success" : share > 0 ? "translate:partial" : "translate:wrong");
        return 0;
    }
    if (verdict == ACCEPTED && share < 1) {
        put(real_error, "points " + std::to_string((long long)(share * worth + 1e-9)));
        return 7;
    }
    const char* prefix = verdict == ACCEPTED ? "ok " : verdict == WRONG ? "wrong answer " : "wrong output format ";
    put(real_error, after(message, prefix) ? message : prefix + message);
    return verdict;
}

// Made before the program's globals and so destroyed after them, when all its files are written.
struct Last {
    ~Last() {
        if (!translating) return;
        std::cout.flush(), std::clog.flush(), fflush(nullptr);
        _exit(report());
    }
} last;

}  // namespace jury_adapter

[[noreturn]] inline void jury_exit(int status) { exit(jury_adapter::status = status); }

// Where the judge lets nothing be written, a message is lost but the verdict is not.
inline FILE* jury_fopen(const char* path, const char* mode) {
    FILE* file = fopen(path, mode);
    return file || *mode == 'r' ? file : fopen("/dev/null", "w");
}

namespace std {
using ::jury_exit;
using ::jury_fopen;
}

#define exit jury_exit
#define _exit jury_exit
#define _Exit jury_exit
#define quick_exit jury_exit
#define fopen jury_fopen
// These would change testlib's exit statuses.
#undef EJUDGE
#undef CONTESTER
#undef TESTSYS
// Renamed for the linker alone, `main` may still end without a `return`.
#define main(...) main(__VA_ARGS__) __asm__("jury_program"); signed main(__VA_ARGS__)

