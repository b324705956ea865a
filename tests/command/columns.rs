//! Tables and JSON that are long or wide. The short cases are in `tests/data/columns.tsv`.

use serde_json::json;

use crate::sandbox::Sandbox;

/// A board of `side` by `side` whose blank has moved left twice from the goal.
fn two_moves_away(side: usize) -> Vec<usize> {
    let mut cells: Vec<usize> = (1..side * side).collect();
    cells.insert(side * side - 3, 0);
    cells
}

fn joined(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

#[test]
fn a_board_of_any_size_is_read_from_one_field_or_from_many() {
    let sandbox = Sandbox::new();
    for side in [4, 5, 9, 12, 64] {
        let cells = two_moves_away(side);
        let rows: Vec<&[usize]> = cells.chunks(side).collect();
        let names = |stem: &str, count| joined((0..count).map(|it| format!("{stem}{it}")), ",");
        let flat = joined(&cells, ",");
        for input in [
            format!("id,board,nodes\n1,\"{flat}\",77\n"),
            format!("id,{},depth\n1,{flat},2\n", names("c", side * side)),
            format!("ann,{flat}\n"),
            format!(
                "{}\n{}\n",
                names("row", side),
                joined(rows.iter().map(|row| joined(*row, " ")), ",")
            ),
            json!({"date": "10/23", "start": rows, "goal": "ordered"}).to_string(),
            format!("{:#}", json!([rows])),
            format!("{:#}", json!(rows)),
        ] {
            let ran = sandbox.run("query", &input);
            assert_eq!(ran.out, "2\n", "{side}: {:.60}: {ran:?}", input);
        }
    }
}

#[test]
fn a_header_that_comes_again_is_no_board_however_long_the_file() {
    let file = format!("id,0,1,2,3,4,5,6,7,8\n{}", "1,4,2,5,7,3,0,1,6,8\n".repeat(20_000));
    assert_eq!(Sandbox::new().run("query", file.repeat(3)).ok(), "19\n".repeat(60_000));
}

#[test]
fn the_limit_on_a_record_is_none_on_a_line_of_objects() {
    let object = format!(r#"{{"s":"425730168","loss":NaN,"note":"{}"}}"#, "x".repeat(500));
    assert_eq!(Sandbox::new().run("query", object.repeat(2500)).ok(), "19\n".repeat(2500));
}

#[test]
fn a_bad_byte_far_down_is_not_copied_into_json() {
    let good = "{\"s\":\"425730168\",\"name\":\"Ann\"}\n".repeat(20_000);
    let input = [good.as_bytes(), b"{\"s\":\"425730168\",\"name\":\"Zo\xeb\"}\n", good.as_bytes()];
    Sandbox::new()
        .run("query --format jsonl", input.concat())
        .fails_with("line 20001: the encoding");
}
