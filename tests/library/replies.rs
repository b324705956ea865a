//! Finding the answer in a model's reply.

use tilebase::{AnswerError, AnswerFormat, AnyBoard, Detail, Notation, Reason, Rubric, Tablebase};

use crate::{oracle::Random, parse};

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

/// Pieces of the labelled replies, cut anywhere and joined.
fn spliced(random: &mut Random, replies: &[String]) -> String {
    let piece = |_| {
        let reply = &replies[random.below(replies.len())];
        let [from, to] = [(); 2].map(|()| reply.floor_char_boundary(random.below(reply.len() + 1)));
        [&reply[..], &reply[from..], &reply[..to]][random.below(3)].to_owned()
    };
    (0..3).map(piece).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_text_that_is_graded_is_the_same_whatever_the_board() {
    let replies: Vec<_> = labelled_replies().into_iter().filter_map(|it| it.reply).collect();
    let boards = ["135420786", "213456780", "1 2/0 3", "1 2 3 4 5 6 7/8 9 10 11 12 0 13"];
    let (mut random, mut found) = (Random(23), 0);
    let tablebase = Tablebase::new().with_max_nodes(100);
    for _ in 0..150 {
        let reply = spliced(&mut random, &replies);
        let format = AnswerFormat::new(Notation::ALL[random.below(4)]).in_reply();
        let expected = format.answer_in(&reply).map(String::from);
        found += usize::from(expected.is_some());
        let rubric = Rubric { format, detail: Detail::Trace, bounds: true };
        for start in boards.map(|board| board.parse::<AnyBoard>().unwrap()) {
            let goal = AnyBoard::solved(tilebase::Cells::shape(&start));
            let grade = tablebase.check(&start, &goal, &reply, rubric.clone()).unwrap();
            assert_eq!(grade.trace.unwrap().extracted, expected, "{reply}");
        }
    }
    assert!(found > 75, "{found}");
}

#[test]
fn added_text_makes_a_wrong_reply_right_only_by_becoming_its_candidate() {
    let dresses =
        ["@", "Or maybe @.", "The answer is @.", "Answer: @", "```\n@\n```", "<result>@</result>"];
    let hedges = [
        "I am not sure.",
        "But I may be wrong.",
        "That is my answer.",
        "Or perhaps there is no solution.",
    ];
    let mut taken_over = 0;
    for Labelled { label, board, format, reply } in labelled_replies() {
        // A solved board has no moves to add, and with text beside them, messages are only text.
        let is_wrong =
            |reply: &String| label == "wrong" && board != "123456780" && !reply.starts_with("[{");
        let Some(reply) = reply.filter(|it| is_wrong(it) && format.notation() == Notation::Blank)
        else {
            continue;
        };
        let solution =
            Tablebase::new().solve(&parse(&board), &parse("123456780"), Default::default());
        let right = solution.unwrap().map_or("unsolvable".into(), |moves| format!("{moves}"));
        // No labelled reply spells its answer so.
        let right = right.replace('u', "ｕ").replace('d', "ｄ").replace('r', "ｒ");
        let answers = dresses.map(|dress| dress.replace('@', &right));
        for added in answers.iter().map(String::as_str).chain(hedges) {
            for both in [
                format!("{reply}\n{added}"),
                format!("{reply}\n\n{added}"),
                format!("{added}\n\n{reply}"),
            ] {
                if is_correct(&board, Some(&both), &format) {
                    assert!(added.contains(&*format.answer_in(&both).unwrap()), "{both}");
                    taken_over += 1;
                }
            }
            let [theirs, own] = [added, &reply].map(serde_json::Value::from);
            let messages = format!(
                r#"[{{"role": "system", "content": {theirs}}},
                    {{"role": "assistant", "content": {own}, "reasoning_content": {theirs}}},
                    {{"role": "user", "content": {theirs}}}, {{"role": "tool", "content": {theirs}}}]"#
            );
            assert_eq!(format.text_of_json(messages.as_bytes()), Ok(Some(reply.clone())));
        }
    }
    assert!(taken_over > 100, "{taken_over}");
}

#[test]
fn json_gives_one_text_or_is_refused() {
    let format = AnswerFormat::default().in_reply();
    for (json, expected) in [
        ("null", Ok(None)),
        ("-1", Ok(Some("-1"))),
        ("[]", Ok(Some(""))),
        (r#"["Up", "R2", "1. Down"]"#, Ok(Some("Up\nR2\n1. Down"))),
        (r#"["So: <answer>RR</answer>"]"#, Ok(Some("So: <answer>RR</answer>"))),
        (r#"[{"role": "user", "content": "RR"}]"#, Ok(None)),
        (r#"{"role": "assistant", "content": null, "reasoning": "RR"}"#, Ok(None)),
        (r#"{"role": "assistant", "channel": "analysis", "content": "RR"}"#, Ok(None)),
        (r#"{"role": "assistant", "content": [{"type": "reasoning", "text": "RR"}]}"#, Ok(None)),
        (r#"["RR", "UD"]"#, Err(AnswerError::SeveralReplies)),
        (r#"["Answer: RR", "I give up."]"#, Err(AnswerError::SeveralReplies)),
        (r#"[["R", "R"], ["U", "D"]]"#, Err(AnswerError::SeveralReplies)),
        (r#"{"answer": "RR"}"#, Err(AnswerError::Object)),
        (r#"[[{"role": "assistant", "content": "RR"}]]"#, Err(AnswerError::Object)),
        (r#"{"role": "assistant", "content": {"answer": "RR"}}"#, Err(AnswerError::Object)),
        ("[", Err(AnswerError::Malformed)),
    ] {
        let expected = expected.map(|text| text.map(String::from));
        assert_eq!(format.text_of_json(json.as_bytes()), expected, "{json}");
    }
}

#[test]
fn a_missing_answer_is_not_correct_even_on_a_solved_board() {
    let goal = parse("123456780");
    let reason = |answer: Option<&str>, format: AnswerFormat| {
        Tablebase::new()
            .grade(&goal, &goal, answer.map(str::as_bytes), &format.into())
            .unwrap()
            .reason
    };
    let (bare, reply) = (AnswerFormat::default, || AnswerFormat::default().in_reply());
    assert_eq!(reason(Some(""), bare()), Reason::Solved);
    assert_eq!(reason(None, bare()), Reason::Empty);
    assert_eq!(reason(Some("<answer></answer>"), reply()), Reason::Solved);
    assert_eq!(reason(Some("<think>Hm</think><|im_end|>"), reply()), Reason::Empty);
    assert_eq!(reason(Some("Hm."), reply()), Reason::Unreadable);
}

#[cfg(feature = "reply-pattern")]
#[test]
fn a_pattern_matches_as_it_would_in_python() {
    for (pattern, reply, expected) in [
        (r"答案：\s*(\w+)", "答案：\u{3000}上左。", "上左"),
        (r"=(\S+)", "=rr\u{A0}or not", "rr"),
        (r"=([^\s]+)\W", "=rr\u{A0}", "rr"),
        (r"[\W]([[:alpha:]\s]+)$", "é—r\u{2003}r", "r\u{2003}r"),
        (r"Answer: (\w+)$", "Answer: ud\nAnswer: rr\n", "rr"),
        (r"(?m)^(r+)$", "r\nrr\nud\n", "rr"),
        (r"[]$](r+)\Z", "$rr", "rr"),
        (r"(?x) = (r+)  # the moves", "=rr", "rr"),
        (r"Answer: (.*)", "Answer: rr<|im_end|>", "rr"),
    ] {
        assert_answers(
            &AnswerFormat::default().in_reply_matching(pattern).unwrap(),
            &[(reply, expected)],
        );
    }
    assert!(AnswerFormat::default().in_reply_matching("a)(b").is_err());
}

#[cfg(feature = "reply-pattern")]
#[test]
fn one_search_finds_what_a_search_for_each_match_would() {
    let mut random = Random(7);
    for pattern in [r"(?s)<(.*)>|\b([ud]+)\b", "[ud]+", "<(.*?)>", "(u)?d", "(?m)^u(.*)", "uu|u(d)"]
    {
        let format = AnswerFormat::default().in_reply_matching(pattern).unwrap();
        let plain = regex_lite::Regex::new(pattern).unwrap();
        for _ in 0..300 {
            let reply: String =
                (0..random.below(12)).map(|_| b"ud<> \n"[random.below(6)] as char).collect();
            let expected = plain.captures_iter(&reply).last().and_then(|groups| {
                groups.iter().skip(usize::from(groups.len() > 1)).flatten().next()
            });
            assert_eq!(
                format.answer_in(&reply).as_deref(),
                expected.map(|it| it.as_str()),
                "{pattern} {reply:?}"
            );
        }
    }
}
