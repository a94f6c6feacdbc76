//! The reference for `tuple-sort`, in O(nm): packs a tuple four bits a value, and sorts the
//! packed keys by radix, two values a pass.

use std::io::{self, BufWriter, Read, Write};

fn main() -> io::Result<()> {
    let mut header = String::new();
    io::stdin().read_line(&mut header)?;
    let m: usize = header.split_ascii_whitespace().nth(1).unwrap().parse().unwrap();
    let mut digits = Vec::new();
    io::stdin().read_to_end(&mut digits)?;
    digits.retain(u8::is_ascii_digit);
    let pack = |tuple: &[u8]| tuple.iter().fold(0, |key, digit| key << 4 | u64::from(digit - b'0'));
    let mut keys: Vec<u64> = digits.chunks(m).map(pack).collect();

    let mut spare = vec![0; keys.len()];
    for shift in (0..4 * m).step_by(8) {
        let bucket = |key: u64| (key >> shift & 255) as usize;
        let mut starts = [0; 257];
        for &key in &keys {
            starts[bucket(key) + 1] += 1;
        }
        for next in 1..starts.len() {
            starts[next] += starts[next - 1];
        }
        for &key in &keys {
            spare[starts[bucket(key)]] = key;
            starts[bucket(key)] += 1;
        }
        std::mem::swap(&mut keys, &mut spare);
    }

    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut line = vec![b' '; 2 * m];
    line[2 * m - 1] = b'\n';
    for key in keys {
        for place in 0..m {
            line[2 * place] = b'0' + (key >> (4 * (m - 1 - place)) & 15) as u8;
        }
        out.write_all(&line)?;
    }
    out.flush()
}
