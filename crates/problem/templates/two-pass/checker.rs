//! checker INPUT ANSWER FEEDBACK_DIR < OUTPUT: exits 42 to accept a pass and 43 to reject it.

use std::path::Path;
use std::{env, fs, io, process};

fn judge(input: &str, said: &str, feedback: &Path) -> Result<(), String> {
    // The feedback folder lasts from pass to pass, and the solution never sees it.
    let saved = feedback.join("x.txt");
    if let Ok(x) = fs::read_to_string(&saved) {
        return if said == x { Ok(()) } else { Err(format!("expected {x}")) };
    }
    if !(1..=7).contains(&said.len()) || !said.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return Err("expected up to 7 small letters".to_owned());
    }
    fs::write(saved, input.trim().trim_start_matches("encode ")).unwrap();
    fs::write(feedback.join("nextpass.in"), format!("decode {said}\n")).unwrap();
    Ok(())
}

fn main() {
    let args: Vec<String> = env::args().collect();
    let input = fs::read_to_string(&args[1]).unwrap();
    let output = io::read_to_string(io::stdin()).unwrap_or_default();
    let feedback = Path::new(&args[3]);
    if let Err(reason) = judge(&input, output.trim(), feedback) {
        fs::write(feedback.join("judgemessage.txt"), reason).unwrap();
        process::exit(43);
    }
    process::exit(42);
}
