// Several passes, on a judge with Kattis's protocol. The adapter is started anew for each, and
// keeps what it must remember in the feedback folder.

const string NEXT_INPUT = "nextpass.in";
const string PASSES_SO_FAR = "adapter-passes.txt";
// What a testlib checker prints, or a testlib interactor writes. It may become the next input.
const string PASS_OUTPUT = "adapter-output.txt";
const char* const SCORE_FILES[] = {"score.txt", "score_multiplier.txt"};
// Starts the name of a score file between passes. Judges would read it under its own.
const string SET_ASIDE = "adapter-";

int pass_number = 1;
double lowest_share = 1;
// That of the test, which is the input of the first pass.
unsigned long long test_fingerprint = 0;

void recall_passes(const string& folder) {
    string text = read_file(folder + PASSES_SO_FAR);
    sscanf(text.c_str(), "%d %lf %llu", &pass_number, &lowest_share, &test_fingerprint);
    for (const char* name : SCORE_FILES) rename((folder + SET_ASIDE + name).c_str(), (folder + name).c_str());
}

void remember_passes(const string& folder) {
    char text[100];
    snprintf(text, sizeof text, "%d %.17g %llu", pass_number + 1, lowest_share, test_fingerprint);
    put_line(create(folder + PASSES_SO_FAR), text);
    for (const char* name : SCORE_FILES) rename((folder + name).c_str(), (folder + SET_ASIDE + name).c_str());
}

// A program with Kattis's protocol asks for a pass by itself.
bool asks_for_pass(const string& folder) {
    return passes > 1 && program == KATTIS && access((folder + NEXT_INPUT).c_str(), F_OK) == 0;
}

// With testlib's protocol every pass is run, unless one earns nothing. Returns whether one follows.
bool make_next_input(const string& folder, Outcome& outcome) {
    if (passes == 1 || program != TESTLIB || outcome.verdict != ACCEPTED) return false;
    lowest_share = std::min(lowest_share, outcome.share);
    outcome.share = lowest_share;
    if (pass_number == passes || lowest_share == 0) return false;
    if (rename((folder + PASS_OUTPUT).c_str(), (folder + NEXT_INPUT).c_str()) != 0) give_up("cannot write the next input");
    return true;
}

