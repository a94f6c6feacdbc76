// Telling the judge, in its own protocol.

// The program's exit status.
int status = FAILED;

string decimal(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.12g", value);
    return text;
}

// What the program has decided, and what it has said on whichever stream it used.
Outcome read_ending(string& message) {
    message = captured_error.finish();
    if (program == CMS) return read_cms(status, captured_out.finish(), message);
    if (message.empty()) message = captured_out.finish();
    message = trimmed(message);
    // Python cannot carry on, as C++ does, when it writes to a solution that has left.
    if (role == INTERACTOR && starts_a_line(message, "BrokenPipeError")) return plainly(WRONG);
    if (program == TESTLIB) return read_testlib(status, message);

    message = trimmed(take_file(program_folder + "judgemessage.txt") + message);
    // Only the last pass is scored.
    if (asks_for_pass(program_folder)) return plainly(status == KATTIS_ACCEPTS ? ACCEPTED : FAILED);
    string score = take_file(program_folder + "score.txt");
    string multiplier = take_file(program_folder + "score_multiplier.txt");
    if (judge != KATTIS && may_write) {
        take_file(program_folder + "teammessage.txt");
        rmdir(program_folder.c_str());
    }
    return read_kattis(status, score, multiplier);
}

// What an outcome counts for on this test. A partial score that cannot be paid is a wrong answer.
Outcome as_counted(Outcome outcome) {
    if (outcome.verdict != ACCEPTED || outcome.share == 1) return outcome;
    if (rule.pass_mark < 1 && outcome.share + SCORE_TOLERANCE >= rule.pass_mark) return plainly(ACCEPTED);
    bool is_paid = outcome.share > 0 && worth != NO_WORTH && !is_gate;
    return is_paid ? outcome : plainly(WRONG);
}

// BAPCtools objects if an interactor accepts and ends before the solution does. The wait is
// short, as the solution may in turn be waiting for the end of its input.
void await_solution() {
    const int MILLISECONDS = 500;
    pollfd solution = {real_in, POLLIN, 0};
    char rest[4096];
    for (int tries = 0; tries < 2; tries++) {
        if (poll(&solution, 1, MILLISECONDS) <= 0) return;
        if (read(real_in, rest, sizeof rest) <= 0) return;
    }
}

// The interactor accepts, and leaves its share at the end of the checker's input.
int leave_share_for_checker(double share) {
    int output = open(output_path.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0666);
    if (output < 0) give_up("cannot write the interactor's output");
    put_line(output, NOTE + decimal(share));
    if (judge != KATTIS) return ACCEPTED;
    await_solution();
    return KATTIS_ACCEPTS;
}

int tell_kattis(Outcome outcome, const string& message) {
    unlink((judge_folder + "contestant.out").c_str());
    unlink((judge_folder + "answer.out").c_str());
    unlink((judge_folder + PASS_OUTPUT).c_str());
    put_line(create(judge_folder + "judgemessage.txt"), message);
    if (outcome.verdict == FAILED) give_up(message);
    if (outcome.verdict != ACCEPTED) return KATTIS_REJECTS;
    if (worth != NO_WORTH) {
        const char* name = score_form == MULTIPLIER_FILE ? "score_multiplier.txt" : "score.txt";
        put_line(create(judge_folder + name), decimal(outcome.share * worth));
    }
    if (role == INTERACTOR) await_solution();
    return KATTIS_ACCEPTS;
}

// Contestants see the message, and the program's own may give the answer away.
int tell_cms(double share) {
    put_line(real_out, decimal(share));
    put_line(real_error, share == 1 ? "translate:success" : share > 0 ? "translate:partial" : "translate:wrong");
    return 0;
}

string score_line(double share) {
    const long long DENOMINATOR = 1000000000;
    // Without it, 0.29 of 100 would be rounded down to 28.
    const double ROUNDING = 1e-9;
    if (score_form == FRACTION) {
        long long numerator = share * DENOMINATOR + 0.5;
        return "partial " + std::to_string(numerator) + "/" + std::to_string(DENOMINATOR);
    }
    if (score_form == WHOLE_POINTS) return "points " + std::to_string((long long)(share * worth + ROUNDING));
    return "points " + decimal(share * worth);
}

int tell_testlib(Outcome outcome, const string& message) {
    if (outcome.verdict == ACCEPTED && outcome.share < 1) {
        put_line(real_error, score_line(outcome.share));
        return TESTLIB_POINTS;
    }
    // Judges read the first words, so they must not be the program's debugging output.
    string prefix = string(TESTLIB_PREFIXES[outcome.verdict]) + " ";
    put_line(real_error, message.compare(0, prefix.size(), prefix) == 0 ? message : prefix + message);
    return outcome.verdict;
}

int tell_validity() {
    // No testlib validator exits with 42, so a Kattis one needs no setting.
    bool is_valid = status == KATTIS_ACCEPTS || (program == TESTLIB && status == 0);
    if (judge == KATTIS) return is_valid ? KATTIS_ACCEPTS : KATTIS_REJECTS;
    return is_valid ? ACCEPTED : FAILED;
}

// Tells the judge, and returns the exit status.
int report() {
    // Some judges read a message only once the program has ended, so it must fit in a pipe.
    const size_t LONGEST_MESSAGE = 4000;
    if (role == VALIDATOR) return tell_validity();
    string message;
    Outcome outcome = read_ending(message);
    if (message.size() > LONGEST_MESSAGE) message.erase(0, message.size() - LONGEST_MESSAGE);
    if (checker_reports_score && role == INTERACTOR && outcome.verdict == ACCEPTED) {
        return leave_share_for_checker(outcome.share);
    }
    if (asks_for_pass(judge_folder) || make_next_input(judge_folder, outcome)) {
        remember_passes(judge_folder);
        worth = NO_WORTH;
        return tell_kattis(outcome, message);
    }
    // A partial score from the interactor is final, whatever the checker thinks.
    if (interactors_share < 1) outcome = {ACCEPTED, interactors_share};
    outcome = as_counted(outcome);
    if (judge == KATTIS) return tell_kattis(outcome, message);
    if (outcome.verdict == FAILED) give_up(message);
    return judge == CMS ? tell_cms(outcome.share) : tell_testlib(outcome, message);
}

// Made before the program's globals and so destroyed after them, when all its files are written.
struct Last {
    ~Last() {
        if (!is_translating) return;
        std::cout.flush();
        std::clog.flush();
        fflush(nullptr);
        // From here on, only this code takes text out of the pipes.
        signal(SIGIO, SIG_IGN);
        _exit(report());
    }
} last;

}  // namespace jury_adapter

