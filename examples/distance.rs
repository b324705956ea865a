//! Looks up a distance, a hint and a solution.

use tilebase::{Board, Order, Tablebase};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tablebase = Tablebase::new();
    let (start, goal): (Board, Board) = ("2 3 4 1 5 x 7 6 8".parse()?, "123456780".parse()?);
    let distance = tablebase.distance(&start, &goal)?.ok_or("unsolvable")?;
    let hint = tablebase.hint(&start, &goal, Order::default())?.ok_or("unsolvable")?;
    let solution = tablebase.solve(&start, &goal, Order::default())?.ok_or("unsolvable")?;
    println!("{distance} moves, beginning with one of {hint}: {solution}");
    Ok(())
}
