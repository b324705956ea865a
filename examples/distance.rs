//! Looks up a distance, a hint and a solution.

use tilebase::{Board, Order, Table};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let table = Table::builtin();
    let (start, goal): (Board, Board) = ("2 3 4 1 5 x 7 6 8".parse()?, "123456780".parse()?);
    let distance = table.distance(&start, &goal)?.ok_or("unsolvable")?;
    let hint = table.hint(&start, &goal, Order::default())?.ok_or("unsolvable")?;
    let solution = table.solve(&start, &goal, Order::default())?.ok_or("unsolvable")?;
    println!("{distance} moves, beginning with one of {hint}: {solution}");
    Ok(())
}
