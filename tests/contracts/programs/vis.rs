// Looks only at the number of moves.
fn numbers(argument: usize) -> Vec<i64> {
    let text = std::fs::read_to_string(std::env::args().nth(argument).unwrap()).unwrap();
    text.split_whitespace().map_while(|token| token.parse().ok()).collect()
}

fn main() {
    let (input, mut fewest) = (numbers(1), 0);
    for axis in 1..3 {
        let mut lines: Vec<i64> = input[axis..].iter().copied().step_by(2).collect();
        lines.sort();
        fewest += lines.iter().zip(1i64..).map(|(line, goal)| (line - goal).abs()).sum::<i64>();
    }
    if numbers(2).first() == Some(&fewest) {
        println!("Score = {}", fewest + 1);
    } else {
        println!("not the fewest moves\nScore = 0");
    }
    std::fs::write("vis.html", "<svg>the board</svg>").unwrap();
}
