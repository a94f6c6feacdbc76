const Role role = {role};
const Protocol program = {program};
Protocol judge = {judge};
const Words arguments = {arguments};
const std::vector<Words> group_arguments = {{{group_arguments}}};
// The most times that a solution runs on a test.
const int passes = {passes};
const bool may_write = {may_write};
// Whether a judge with the program's own protocol is left to read the program for itself.
const bool stands_aside = {stands_aside};
const PartialScores partial_scores = {partial_scores};
// The n of `_pc(n)` that means full marks.
const double full_pc = {full_pc:e};
const ScoreForm score_form = {score_form};
// Whether the interactor leaves its score for the checker to report.
const bool checker_reports_score = {checker_reports_score};
// Whether a test's private file may end in a note, for want of arguments from the judge.
const bool reads_notes = {reads_notes};
// What full marks are on the judge's scale. With no worth, a partial score is a wrong answer.
double worth = {worth};
// The usual rule, and then those of the tests that differ.
TestRule rule = {{0, 0, {{}}, {full_score:e}, 1}};
const std::vector<TestRule> test_rules = {{
{test_rules}}};

