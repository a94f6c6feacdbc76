// Wrong: it may pair a number with itself.
use std::collections::HashMap;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let x = numbers.nth(1).unwrap();
    let mut place_of = HashMap::new();
    for (a, place) in numbers.zip(1..) {
        place_of.insert(a, place);
        if let Some(other) = place_of.get(&(x - a)) {
            println!("{other} {place}");
            return;
        }
    }
    println!("-1");
}
