//! Distances, solutions, hints and counts from the real table.

use tilebase::{
    Board, Notation, Order, Pairs, Size, Table, TableError, Tablebase, UNREACHABLE, Verdict,
};

use crate::{
    oracle::{Random, ida_star, ida_star_solutions, neighbours},
    sandbox::Sandbox,
};

fn board(cells: &[u8]) -> Board {
    Board::new(Size::new(4, 4).unwrap(), cells).unwrap()
}

/// Starts are random walks from their goals, which keeps IDA* quick.
pub fn agree_with_ida_star(sandbox: &Sandbox) {
    let mut random = Random(15);
    let (mut pairs, mut solved) = (String::new(), Vec::new());
    for blank in (0..16).cycle().take(48) {
        let goal = random.board_with_blank_at(16, blank);
        let start = (0..80 + blank).fold(goal.clone(), |board, _| {
            let mut next = neighbours(&board, 4);
            next.swap_remove(random.below(next.len())).1
        });
        solved.push(ida_star_solutions(&start, &goal, 4, ida_star(&start, &goal, 4)));
        pairs += &format!("{} {}\n", board(&start), board(&goal));
    }
    let agrees = |args: &str, answer: &dyn Fn(&[String]) -> String| {
        let expected: String = solved.iter().map(|solutions| answer(solutions) + "\n").collect();
        assert_eq!(sandbox.run(args, &pairs).ok(), expected, "{args}");
    };
    agrees("query", &|solutions| solutions[0].len().to_string());
    agrees("solve", &|solutions| solutions[0].clone());
    // The letters of this order happen to be in alphabetical order.
    agrees("solve --order dlru", &|solutions| solutions.iter().min().unwrap().clone());
    agrees("solve --order urld", &|solutions| solutions.iter().max().unwrap().clone());
    agrees("solve --count", &|solutions| solutions.len().to_string());
    agrees("hint", &|solutions| {
        "udlr"
            .chars()
            .filter(|&step| solutions.iter().any(|moves| moves.starts_with(step)))
            .collect()
    });
    let all: Vec<_> = solved.iter().map(|solutions| solutions.join("\n") + "\n").collect();
    assert_eq!(sandbox.run("solve --all", &pairs).ok(), all.join("\n"));
}

/// Each kind of answer prunes its search in its own way, and the list of all solutions least.
pub fn of_hard_boards_agree_with_each_other(sandbox: &Sandbox) {
    let mut random = Random(16);
    let pair = |row: usize| {
        let goal = board(&random.board_with_blank_at(16, row % 16));
        let start = tilebase::unrank(random.below(1 << 30) * 9000, &goal).unwrap();
        format!("{start} {goal}\n")
    };
    let pairs: String = (0..200).map(pair).collect();
    let [all, first, distances, counts] = ["solve --all", "solve", "query", "solve --count"]
        .map(|args| sandbox.run(args, &pairs).ok());
    let answers = first.lines().zip(distances.lines().zip(counts.lines()));
    assert_eq!(answers.clone().count(), 200);
    for (all, (first, (distance, count))) in all.split("\n\n").zip(answers) {
        assert_eq!(all.lines().next(), Some(first));
        assert_eq!([first.len(), all.lines().count()].map(|n| n.to_string()), [distance, count]);
    }
    let solved = sandbox.run("solve --format csv", &pairs).ok();
    assert!(sandbox.run("check", solved).err.starts_with("200 answers: 200 optimal"));
}

pub fn come_from_a_table_too(file: &[u8]) {
    assert!(matches!(Table::from_bytes(file), Err(TableError::Patterns)));
    let mut table = Tablebase::in_folder("no such folder");
    table.add_bytes(file.into()).unwrap();
    let start: Board = "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12".parse().unwrap();
    let swapped: Board = "2 1 3 4/5 6 7 8/9 10 0 11/13 14 15 12".parse().unwrap();
    let (size, goal, order) = (start.size(), Board::solved(start.size()), Order::default());
    let mut distances = Vec::new();
    let starts = [start.cells(), swapped.cells()].concat();
    table.distances(Pairs::new(size, &starts, goal.cells()).unwrap(), &mut distances).unwrap();
    assert_eq!(distances, [2, UNREACHABLE]);
    assert_eq!(table.hint(&start, &goal, order).unwrap().unwrap().to_string(), "r");
    assert_eq!(table.solve(&start, &goal, order).unwrap().unwrap().to_string(), "rd");
    assert_eq!(table.solutions(&swapped, &goal, order).unwrap().count(), 0);
    assert_eq!(table.count_solutions(&goal, &goal).unwrap(), 1);
    assert_eq!(
        table.check(&start, &goal, "lrrd", Notation::Blank).unwrap().verdict,
        Verdict::Longer
    );
    assert!(table.histogram(&goal).is_err());
}
