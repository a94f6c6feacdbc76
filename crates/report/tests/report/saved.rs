use jurykit_report::csv;
use jurykit_results::Document;
use serde_json::json;

use crate::results;

#[test]
fn a_saved_result_is_flat_and_reads_back_the_same() {
    for document in results::all(results::HOSTILE) {
        let saved = serde_json::to_string(&document).unwrap();
        assert!(saved.starts_with(r#"{"format":1,"command":""#), "{saved}");
        assert_eq!(
            json!(Document::parse_all(format!("\u{feff}{saved}").as_bytes()).unwrap()[0]),
            json!(document)
        );
    }
    assert_eq!(json!(results::stress("x"))["failures"][0]["verdict"], "WA");
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let error = |json| Document::parse(json).unwrap_err();
    assert!(error(r#"{"format": 2, "command": "new"}"#).contains("format 2"));
    assert!(error(r#"{"format": 1, "command": "stress"}"#).contains("missing field"));
    assert!(error(r#"{"format": 1, "command": "suite"}"#).contains("a result of `suite`"));
    assert!(error("source,verdict").contains("not a result saved with --json"));
}

fn table(text: &str) -> String {
    let Document::Judge(judge) = results::judge(text) else { unreachable!() };
    csv(&judge)
}

#[test]
fn csv_has_a_row_for_each_submission() {
    let expected = r#"source,verdict,score,test,time_ms,memory_kib,message,"group a,""b"
right.cpp,AC,100,t1,12,2048,"a,""b",100
wrong.py,WA,,t3,12,2048,"a,""b",
"a,""b",RE,,t3,12,2048,"a,""b",
broken.cpp,CE,,,12,2048,"x.cpp:1: error: a,""b",
"#;
    assert_eq!(table("a,\"b"), expected);
}

#[test]
fn no_csv_field_starts_a_formula() {
    for text in ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "\r=1", "\n=1", "x;=1", results::HOSTILE]
    {
        let table = table(text);
        assert_eq!(table.lines().count(), 5);
        for field in table.split([',', ';', '\n']) {
            assert!(
                !field.trim_start_matches(['"', ' ']).starts_with(['=', '+', '-', '@', '\t', '\r']),
                "{table}"
            );
        }
    }
}
