// 9 to 12 tanks in the first 7 rows and columns.
fn main() {
    let seeds = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let seed: u64 = seeds.trim().parse().unwrap();
    let n = 9 + seed % 4;
    let mut text = format!("{}\n", n);
    for cell in (0..n).map(|i| (seed % 49 + 11 * i) % 49) {
        text += &format!("{} {}\n", cell / 7 + 1, cell % 7 + 1);
    }
    std::fs::write("in/0000.txt", text).unwrap();
}
