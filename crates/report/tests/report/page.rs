use jurykit_report::html;
use jurykit_results::Document;
use serde_json::json;

use crate::results::{self, HOSTILE};

fn tags(page: &str) -> Vec<&str> {
    page.split('<').map(|tag| tag.split([' ', '>']).next().unwrap_or_default()).collect()
}

#[test]
fn hostile_text_adds_no_tag_and_no_attribute() {
    let harmless: String = HOSTILE.replace(['<', '>', '"', '&'], "_");
    let [hostile, harmless] = [HOSTILE, &harmless].map(|text| html(&results::all(text)));
    assert_eq!(tags(&hostile), tags(&harmless));
    assert_eq!(hostile.matches('"').count(), harmless.matches('"').count());
    assert!(
        hostile.contains("&lt;script&gt;")
            && hostile.contains("&amp;lt;")
            && !hostile.contains('\x1b')
    );
}

#[test]
fn two_hundred_submissions_that_fail_every_large_test_differently_stay_small() {
    let text = |seed: usize| {
        (0..45).map(|line| format!("{seed} {line} {}\n", "1234567 ".repeat(6))).collect::<String>()
    };
    let mut judge = results::overview("Sum", 60, &text(0));
    judge["results"] =
        json!([results::row("a.cpp", "AC", vec![results::cell("WA", "", &text(0), &text(1)); 60])]);
    let Document::Judge(mut judge) = results::document("judge", judge) else { unreachable!() };
    judge.results = vec![judge.results[0].clone(); 200];
    for (number, row) in judge.results.iter_mut().enumerate() {
        for (test, cell) in (0..).zip(row.cells.iter_mut().flatten()) {
            (cell.message, cell.time_ms) = (format!("failure {number}-{test}."), test * 7);
        }
    }
    let page = html(&[Document::Judge(judge)]);
    assert!(page.len() < 3 << 20, "{} bytes", page.len());
    assert_eq!(page.matches("<td><button").count(), 12_000);
    // The budget never costs a submission the run that decided its verdict.
    assert_eq!(page.matches("\nfailure 199-0.</pre>").count(), 1);
}
