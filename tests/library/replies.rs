//! Finding the answer in a model's reply.

use tilebase::{AnswerFormat, Notation, Tablebase};

use crate::parse;

#[track_caller]
fn assert_answers(format: &AnswerFormat, cases: &[(&str, &str)]) {
    for (reply, expected) in cases {
        assert_eq!(format.answer_in(reply).unwrap_or_default().trim(), *expected, "{reply}");
    }
}

#[test]
fn markers_count_in_their_order_and_the_last_of_a_kind_wins() {
    let cases = [
        ("<answer>u</answer> No: <ANSWER>d</ANSWER> \\boxed{l}\nAnswer: r", "d"),
        ("<answer>u</answer> Or rather <answer>d", "d"),
        ("\\boxed{u}, no, $\\boxed{\\text{d}}$.\n```\nl\n```\nAnswer: r", "\\text{d}"),
        ("Answer: u\n\n```\nd\n```\nDone.", "```\nd"),
        ("```\nd\n```\nAnswer: u\n\nDone.", "u"),
        ("```\nu\n```\nNo.\n````json\nd\n````", "````json\nd"),
        ("```\nStart: 1 2\nMoves: u\n\nd\n```\nDone.", "u\n\nd"),
        ("Moves: u\n\nSolution: d\nl\n\nr", "d\nl"),
        ("Perhaps u works.", ""),
    ];
    assert_answers(&AnswerFormat::default().in_reply(), &cases);
}

#[test]
fn a_label_may_wear_any_markdown() {
    let cases = [
        ("Hm.\n**Final Answer:** u\n\nBye.", "u"),
        ("Hm.\n**Answer**: u", "u"),
        ("Hm.\n### Solution:\n\nu\r\n\r\nBye.", "u"),
        ("Hm.\n**Answer:**\n\nu\n\nBye.", "u"),
        ("Hm. [MOVES]: u", "u"),
        ("Hm. \\textbf{Answer}: u", "u"),
        ("Hm. __Solution (optimal)__: u", "u"),
        ("Hm. Solution (1 move): u", "u"),
        ("Hm. The answer is: u", "u"),
        ("Hm. Answer：u", "u"),
        ("{\"why\": \"hm\", \"final_answer\": \"u\"}", "u"),
        ("Answer: u\n\nNumber of moves: 1", "u"),
        ("Hm.\n\nList of moves: 5 3", "5 3"),
        ("Answer: u\n\nResolution: d", "u"),
        ("No solution: odd parity", "No solution: odd parity"),
        ("Answer:\n1. u\n\n2. d\n\nBye.\n\n3. l", "1. u\n\n2. d"),
    ];
    assert_answers(&AnswerFormat::default().in_reply(), &cases);
}

#[test]
fn thoughts_are_left_out() {
    let cases = [
        ("<think><answer>u</answer></think>d", "d"),
        ("Answer: d<think>Answer: u</think>", "d"),
        ("u<think>l</think>d<THINKING>l</THINKING>", "u d"),
        ("<answer>u</answer></think>d", "d"),
        ("<think>So <answer>u</answer>, or", ""),
    ];
    assert_answers(&AnswerFormat::default().in_reply(), &cases);
}

#[cfg(feature = "reply-pattern")]
#[test]
fn a_pattern_takes_the_first_group_of_its_last_match() {
    let matching = |pattern| AnswerFormat::default().in_reply_matching(pattern);
    let cases = [
        ("#### u\n<answer>l</answer>\n#### d\nBye.", "d"),
        ("#### u\n<think>#### d</think>", "u"),
        ("<answer>l</answer>", ""),
    ];
    assert_answers(&matching(r"####\s*(.*)").unwrap(), &cases);
    assert_answers(&matching("</think>(.*)").unwrap(), &[("<think>u</think>d", "d")]);
    assert_answers(&matching("[UDLR]+").unwrap(), &[("not UU but DD.", "DD")]);
    assert_answers(&matching("a=(.)|b=(.)").unwrap(), &[("a=u b=d", "d")]);
    assert!(matching("(").unwrap_err().to_string().starts_with("bad regular expression"));
}

/// A reply, and whether it is right.
struct Labelled {
    label: String,
    board: String,
    format: AnswerFormat,
    reply: Option<String>,
}

fn labelled_replies() -> Vec<Labelled> {
    let in_text = include_str!("../data/replies.txt").split("\n=== ").skip(1).map(|entry| {
        let (heading, reply) = entry.split_once('\n').unwrap();
        let words: Vec<_> = heading.split(' ').collect();
        let notation = words.get(2).map_or(Notation::Blank, |name| name.parse().unwrap());
        let format = AnswerFormat::new(notation).in_reply();
        Labelled {
            label: words[0].into(),
            board: words[1].into(),
            format,
            reply: Some(reply.into()),
        }
    });
    let in_json = include_str!("../data/replies.jsonl").lines().map(|line| {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let format = AnswerFormat::default().in_reply();
        let reply = format.text_of_json(row["reply"].to_string().as_bytes()).unwrap();
        let label = if row["right"] == true { "right" } else { "wrong" };
        Labelled {
            label: label.into(),
            board: row["board"].as_str().unwrap().into(),
            format,
            reply,
        }
    });
    in_text.chain(in_json).collect()
}

fn is_correct(board: &str, reply: Option<&str>, format: &AnswerFormat) -> bool {
    let (start, goal) = (parse(board), parse("123456780"));
    Tablebase::new()
        .grade(&start, &goal, reply.map(str::as_bytes), &format.clone().into())
        .unwrap()
        .correct
}

#[test]
fn each_labelled_reply_gets_its_label() {
    let mut misjudged = String::new();
    for Labelled { label, board, format, reply } in labelled_replies() {
        if is_correct(&board, reply.as_deref(), &format) != (label == "right") {
            let reply = reply.unwrap_or_default();
            misjudged +=
                &format!("=== {label} {board}\n{reply}\n--> {:?}\n", format.answer_in(&reply));
        }
    }
    assert!(misjudged.is_empty(), "{misjudged}");
}
