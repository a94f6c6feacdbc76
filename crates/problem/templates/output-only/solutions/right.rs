// The heaviest thing goes first, and each goes into the first box that has room for it.
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let [n, capacity, ref weight @ ..] = numbers[..] else { return };
    let mut order: Vec<usize> = (0..n).collect();
    order.sort_by_key(|&thing| std::cmp::Reverse(weight[thing]));
    let mut boxes = vec![0; n];
    let mut load = vec![0; n];
    for thing in order {
        while load[boxes[thing]] + weight[thing] > capacity {
            boxes[thing] += 1;
        }
        load[boxes[thing]] += weight[thing];
    }
    println!("{}", boxes.iter().max().unwrap() + 1);
    let words: Vec<String> = boxes.iter().map(|place| (place + 1).to_string()).collect();
    println!("{}", words.join(" "));
}
