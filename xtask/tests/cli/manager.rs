//! An interactor that speaks CMS's protocol, which calls it a manager.

use crate::sum::{self, c, solution};

/// It passes the test on, and gives half marks for a sum that is too large by one.
const MANAGER: &str = r#"FILE *to = fopen(argv[2], "a"), *from = fopen(argv[1], "r");
    long long n, number, sum = 0, said;
    scanf("%lld", &n);
    fprintf(to, "%lld\n", n);
    while (scanf("%lld", &number) == 1) { sum += number; fprintf(to, "%lld\n", number); }
    fflush(to);
    if (fscanf(from, "%lld", &said) != 1) { puts("0"); fputs("no sum", stderr); return 0; }
    puts(said == sum ? "1" : said == sum + 1 ? "0.5" : "0");"#;

#[test]
fn a_manager_reads_the_test_on_stdin_and_talks_through_two_paths() {
    let Some(desk) = sum::problem() else { return };
    let interactor = "interactor = { source = 'manager.c', protocol = 'cms' }";
    desk.write("manager.c", c(MANAGER)).edit("problem.toml", "format = 1", interactor);
    desk.jury("judge right.c").exits(0);
    desk.write("near.c", solution("sum++;")).jury("judge near.c").exits(1).says("score 50%");
    desk.write("silent.c", c("")).jury("judge silent.c").exits(1).says("no sum");
    desk.jury("package --format cms").exits(2).says("cannot be exported");
}
