//! Files as editors save them, and the short values of flags and manifests.

use jurykit_problem::Command;
use jurykit_problem::units::{parse_bytes, parse_time, show_bytes, show_time};
use jurykit_results::{Expectation, Shard};
use jurykit_text::{Editable, decode_lossy, saving_flaw, source_as_utf8, to_lf, without_mark};

use crate::parts::text;

/// Takes a file. Editing it changes no other byte, and its text reads the same from UTF-16.
pub fn decode(saved: &[u8]) {
    saving_flaw(saved);
    source_as_utf8(saved);
    to_lf(&without_mark(saved.to_vec()));
    let editable = Editable::new(saved);
    assert_eq!(editable.encode(&editable.text), saved);

    let Ok(decoded) = jurykit_text::decode(saved) else { return };
    assert_eq!(decode_lossy(saved), decoded);
    assert_eq!(decode_lossy(&marked_utf16(&decoded)), decoded);
}

fn marked_utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub fn decode_seeds() -> Vec<Vec<u8>> {
    vec!["\u{feff}1 2\r\nда\r".into(), marked_utf16("1 🂡\r\n"), b"// \xe4\xe0\n".into()]
}

/// Takes a time, a size, a shard, expected verdicts or a generator's command.
/// Each is shown in a way that reads back the same.
pub fn setting(bytes: &[u8]) {
    let value = text(bytes);
    if let Ok(time) = parse_time(&value) {
        assert_eq!(parse_time(&show_time(time)), Ok(time));
    }
    if let Ok(size) = parse_bytes(&value) {
        assert_eq!(parse_bytes(&show_bytes(size)), Ok(size));
    }
    if let Ok(shard) = value.parse::<Shard>() {
        assert_eq!(shard.to_string().parse(), Ok(shard));
        assert!(shard.holds(shard.position(7)));
    }
    if let Ok(expectation) = value.parse::<Expectation>() {
        assert_eq!(expectation.to_string().parse(), Ok(expectation));
    }
    if let Ok(command) = Command::parse(&value) {
        command.args_for(7);
    }
}

pub fn setting_seeds() -> Vec<Vec<u8>> {
    let seeds = ["1.5s", "10 min", "256MiB", "2/4", "AC or TLE", "rejected", "gen 'a b' {seed}"];
    seeds.map(Vec::from).into()
}
