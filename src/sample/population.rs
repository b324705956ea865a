//! The boards of a size whose every distance is stored, to list or draw from.

use std::ops::RangeInclusive;

use super::{Boards, Draw, Selection, listed_or_drawn};
use crate::{Board, Error, index::section_len};

/// The entries for each running count. It trades a short scan for each draw against 4 bytes.
const STRETCH: usize = 2048;

/// From all the boards that can reach the goal, or all that cannot. That needs no table.
pub(crate) fn from_all(
    goal: Board,
    selection: Selection,
    draw: Option<Draw>,
) -> Result<Boards<'static, Board>, Error> {
    let members = listed_or_drawn(section_len(goal.size()), &selection, draw)?;
    Ok(Box::new(members.map(move |member| Ok(selection.board(member as u64, &goal)))))
}

/// From the boards whose entries in `section`, the goal's, lie within `range`.
pub(crate) fn from_section(
    goal: Board,
    section: &[u8],
    range: RangeInclusive<u8>,
    draw: Option<Draw>,
) -> Result<Boards<'_, Board>, Error> {
    let selection = Selection::Distances(range.clone());
    if draw.is_none() {
        let members = (0..).zip(section).filter(move |(_, distance)| range.contains(distance));
        return Ok(Box::new(members.map(move |(index, _)| Ok(selection.board(index, &goal)))));
    }
    let mut len = 0;
    let count = |stretch| {
        let before = len as u32;
        len += count_within(&range, stretch);
        before
    };
    let members_before = section.chunks(STRETCH).map(count).collect();
    let population = Population { section, range, members_before };
    let members = listed_or_drawn(len, &selection, draw)?;
    Ok(Box::new(
        members.map(move |member| {
            Ok(selection.board(population.index_of(member as u32) as u64, &goal))
        }),
    ))
}

struct Population<'t> {
    section: &'t [u8],
    range: RangeInclusive<u8>,
    /// The members that come before each stretch of the section.
    members_before: Vec<u32>,
}

impl Population<'_> {
    /// The index of the entry that has `member` members before it.
    fn index_of(&self, member: u32) -> usize {
        let stretch = self.members_before.partition_point(|&before| before <= member) - 1;
        let (mut index, mut left) =
            (stretch * STRETCH, (member - self.members_before[stretch]) as usize);
        for stride in [128, 16, 1] {
            for distances in self.section[index..].chunks(stride) {
                let Some(rest) = left.checked_sub(count_within(&self.range, distances)) else {
                    break;
                };
                (index, left) = (index + stride, rest);
            }
        }
        // Only a file that has changed meanwhile can run out of members.
        index.min(self.section.len() - 1)
    }
}

/// Counts in bytes, a few at a time, which the compiler turns into vector code.
fn count_within(range: &RangeInclusive<u8>, distances: &[u8]) -> usize {
    let (&low, &high) = (range.start(), range.end());
    let count = |few: &[u8]| {
        few.iter().map(|&distance| u8::from((low <= distance) & (distance <= high))).sum::<u8>()
    };
    distances.chunks(128).map(|few| usize::from(count(few))).sum()
}
