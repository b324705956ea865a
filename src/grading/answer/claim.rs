//! Answers which say that there is no solution.
//!
//! A claim is a clause with a subject, a phrase and a tail: `this puzzle | cannot be solved | by any
//! moves`. Each part has only known words, so "I have no solution" and "no solution is shorter" are none.

use super::{
    label::after_labels,
    tokens::{Token, Tokens},
};
use crate::spelling::{Notation, chars::twins};

/// A longer text is an argument, which may end anywhere.
const MAX_WORDS: usize = 60;

const SUBJECTS: &str = "it it's it’s this there there's there’s puzzle 8puzzle board state goal \
    target configuration arrangement position instance problem scramble case input layout grid \
    permutation one you answer result status solution";

/// Each part of a phrase is a choice of words.
const PHRASES: [&[&str]; 10] = [
    &["unsolvable unsolveable insolvable insoluble unreachable impossible infeasible no_solution"],
    &["no", "solution solutions path paths sequence series route"],
    &["no", "way moves", "solve solves reach reaches transform"],
    &["not isn't isn’t non", "solvable solveable reachable possible"],
    &["not doesn't doesn’t", "have admit", "solution solutions"],
    &["there there's there’s", "not isn't isn’t", "solution"],
    &["solution path", "not doesn't doesn’t", "exist"],
    &["cannot can't can’t", "solved reached transformed solve reach"],
    &["can", "not never", "solved reached transformed solve reach"],
    &["solvable", "no false"],
];

/// Words that change nothing, anywhere in a claim.
const GLUE: &str = "a an the any is be has does will to that exists of valid legal \
    possible feasible such indeed therefore thus simply clearly definitely actually truly \
    mathematically provably unfortunately ever in fact";

/// What a tail may have, besides subjects and glue.
const TAIL: &str = "can exist for from by with using via through under into at all its solve \
    solves solving reach reaches transform transforms get lead leads move moves sliding slides \
    tiles sequence number standard rules start starting initial current particular specific \
    solved desired final";

/// What comes after one of these is a clause of its own.
const CONJUNCTIONS: &str = "so therefore hence thus because since as due owing which making";

/// Earlier in its clause, these keep a phrase from being asserted of this puzzle.
const DOUBTS: &str = "could would should seems seem appears appear looks possible chance says \
    claims shorter longer better faster other another some half";

/// Anywhere, these weaken the claim or limit it.
const HEDGES: &str = "or if unless whether when maybe perhaps possibly probably presumably \
    apparently likely said sure unsure doubt may might think believe guess suspect assume \
    assuming suppose than within";

/// After the claim, these take it back.
const REVERSALS: &str =
    "but except yet wait actually false wrong solvable time limit kidding me failed ran";

const CHINESE_PHRASES: &str =
    "无解 不可解 不可达 无法求解 无法解决 无法还原 无法复原 无法到达 不存在解";
const CHINESE_HEDGES: &str = "我 不是 并非 可能 也许 或 吗 是否 如果 似乎 大概 未必 不一定";

/// Whether the answer says that there is no solution, and nothing that takes that back.
pub fn claims_unsolvable(answer: &[u8]) -> bool {
    if Tokens::new(answer).take(2).any(Token::is_directions) {
        return false;
    }
    let mut bare = after_labels(Tokens::new(answer), Notation::Number);
    // A search program prints this when it has tried everything. In a reply, it is giving up.
    let is_report =
        ["no", "solution", "found"].iter().all(|&word| bare.next().is_some_and(|it| it.is(word)));
    is_report && bare.next().is_none() || is_claim(answer)
}

/// The same, for words that a model wrote.
pub(super) fn is_claim(text: &[u8]) -> bool {
    let mut tokens = Tokens::new(text);
    let mut bare =
        after_labels(tokens, Notation::Number).skip_while(|token| token.is_any("it is the"));
    if bare.next().is_some_and(is_minus_one) && bare.next().is_none() {
        return true;
    }
    let ([mut is_claimed, mut is_doubted, mut is_personal], mut has_subject) = ([false; 3], true);
    for _ in 0..=MAX_WORDS {
        let Some(token) = tokens.next() else { return is_claimed };
        let is_new = token.starts_clause() || token.is_any(CONJUNCTIONS);
        is_doubted &= !is_new;
        is_personal &= !is_new && !token.is_any("that conclude");
        has_subject |= is_new;
        let is_hedge = token.is_any(HEDGES) || token.contains_any(CHINESE_HEDGES);
        match after_phrase(token, tokens).filter(|_| has_subject && !is_personal && !is_hedge) {
            Some(_) if is_doubted => return false,
            Some(rest) => (is_claimed, tokens) = (true, rest),
            None => {
                let is_denial = token.is_denial();
                let says_no = (is_denial || token.is("no")) && tokens.peek().is_none();
                let is_reversal = is_claimed && (says_no || token.is_any(REVERSALS));
                if is_hedge || is_reversal || !is_plain(token, tokens) {
                    return false;
                }
                is_doubted |= is_denial || token.is_any(DOUBTS);
                is_personal |= token.is_any("i we i'm i’m my");
                has_subject = token.is_any(SUBJECTS)
                    || token.is_any(CONJUNCTIONS)
                    || has_subject && is_glue(token);
            }
        }
    }
    false
}

fn is_minus_one(token: Token) -> bool {
    token.is("1") && twins(token.gap).last() == Some(b'-')
}

/// Besides the words of [`GLUE`], the name of a board or a size: `8-puzzle`, `3x3`, `213456780`.
fn is_glue(token: Token) -> bool {
    let is_name = token.text[0].is_ascii_digit()
        && (token.number().is_none() || token.text.len() > 5 || token.mark() == Some(b'-'));
    is_name || token.is_any(GLUE)
}

/// The words after a phrase that begins with `first`, and after its tail.
fn after_phrase<'a>(first: Token, rest: Tokens<'a>) -> Option<Tokens<'a>> {
    if first.contains_any(CHINESE_PHRASES) {
        return is_plain(first, rest).then_some(rest);
    }
    PHRASES.iter().filter(|phrase| first.is_any(phrase[0])).find_map(|phrase| {
        let mut rest = rest;
        for part in &phrase[1..] {
            let is_passed = |token: &Token| {
                !token.is_any(part) && (is_glue(*token) || token.is_any("move can"))
            };
            let mut words = rest.by_ref().take(4).take_while(|token| !token.follows(b",.;"));
            words.find(|token| !is_passed(token)).filter(|token| token.is_any(part))?;
        }
        after_tail(rest)
    })
}

fn after_tail(mut tokens: Tokens) -> Option<Tokens> {
    let mut follows_article = false;
    for _ in 0..MAX_WORDS {
        let mut rest = tokens;
        let Some(token) = rest.next() else { return Some(tokens) };
        // It is "the given board", "from here" or "given its parity", but no claim in "no solution given".
        let is_given = token.is_any("given provided here");
        let gives_reason = is_given && rest.peek().is_some_and(|next| next.is_any("the its that"));
        if token.starts_clause() || token.is_any(CONJUNCTIONS) || token.is("and") || gives_reason {
            return Some(tokens);
        }
        let is_known = is_glue(token) || token.is_any(SUBJECTS) || token.is_any(TAIL);
        (is_known || is_given && follows_article).then_some(())?;
        (tokens, follows_article) = (rest, token.is_any("the this from"));
    }
    None
}

/// Whether a word is no move and no question. A number may count inversions.
fn is_plain(token: Token, rest: Tokens) -> bool {
    if token.number().is_some() {
        let is_next_move = |next: Token| next.number().is_some() || next.is_any("moves steps");
        return is_minus_one(token) || !rest.peek().is_some_and(is_next_move);
    }
    token.is_prose() && !twins(token.text).any(|twin| twin == b'?')
}
