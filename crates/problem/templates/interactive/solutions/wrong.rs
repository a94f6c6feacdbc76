// Never gets as far as n itself.
fn main() {
    let mut replies = std::io::stdin().lines().map(Result::unwrap);
    let mut low = 1;
    let mut high = replies.next().unwrap().parse::<u64>().unwrap();
    loop {
        let guess = (low + high) / 2;
        println!("{guess}");
        match replies.next().as_deref() {
            Some("higher") => low = guess,
            Some("lower") => high = guess - 1,
            _ => return,
        }
    }
}
