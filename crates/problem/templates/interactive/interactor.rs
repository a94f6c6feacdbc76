//! interactor INPUT OUTPUT: exits 0 to accept and 1 to reject, with the reason on stderr.

use std::cmp::Ordering;
use std::io::{Write, stdin, stdout};

fn play(n: u64, secret: u64) -> Result<(), String> {
    let tell = |reply: &str| writeln!(stdout(), "{reply}").or(Err("the solution has left"));
    tell(&n.to_string())?;
    for _ in 0..30 {
        let line = stdin().lines().next().and_then(Result::ok);
        let guess: u64 = line.and_then(|line| line.trim().parse().ok()).unwrap_or(0);
        match guess.cmp(&secret) {
            _ if guess < 1 || guess > n => return Err(format!("expected a guess from 1 to {n}")),
            Ordering::Less => tell("higher")?,
            Ordering::Greater => tell("lower")?,
            Ordering::Equal => return Ok(tell("right")?),
        }
    }
    Err("out of guesses".to_owned())
}

fn main() {
    let test = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let (n, secret) = test.trim().split_once(' ').unwrap();
    if let Err(reason) = play(n.parse().unwrap(), secret.parse().unwrap()) {
        eprintln!("wrong answer {reason}");
        std::process::exit(1);
    }
}
