mod solution;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let a: Vec<i64> = input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    println!("{}", solution::largest_sum(&a));
}
