// The letters are the digits of x in base 26, the lowest first.
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (action, given) = input.trim().split_once(' ').unwrap();
    if action == "encode" {
        let x: u64 = given.parse().unwrap();
        let letter = |place| char::from(b'a' + (x / 26u64.pow(place) % 26) as u8);
        println!("{}", (0..7).map(letter).collect::<String>());
    } else {
        println!("{}", given.bytes().rev().fold(0, |x, letter| 26 * x + u64::from(letter - b'a')));
    }
}
