// The adapter. It makes the program below, which speaks one judge's protocol, answer in another's.
// It needs POSIX, and starts no process, as some judges allow none.
// It does without <algorithm> and <cmath>, whose names a program may have for its own variables.
#include <cerrno>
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
#ifdef __linux__
#include <sys/syscall.h>
#endif

namespace jury_adapter {

using std::string;
typedef std::vector<string> Words;
enum Protocol { TESTLIB, KATTIS, CMS };
enum Role { CHECKER, INTERACTOR, VALIDATOR };
// Numbered as testlib's exit statuses are.
enum Verdict { ACCEPTED, WRONG, MALFORMED, FAILED };
enum PartialScores { UNSTATED, GIVEN, NOT_GIVEN };
enum ScoreForm { POINTS_FILE, MULTIPLIER_FILE, SHARE, PER_CENT, FRACTION, WHOLE_POINTS };

// How one test is judged.
struct TestRule {
    unsigned long long fingerprint;
    // Tells apart the tests that have the same input.
    int variant;
    // These follow the program's usual arguments.
    Words arguments;
    double full_score;
    // Where no points are to be had, the share that the jury's answer earns is as good as full marks.
    double pass_mark;
};

const double NO_WORTH = -1;

