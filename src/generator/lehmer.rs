//! What a vertical move does to a stretch of Lehmer digits.

use std::ops::Range;

use super::graph::Travel;

/// The number of values that the digits at `places` can take, in a list of `tiles`.
pub(super) fn values(tiles: usize, places: Range<usize>) -> usize {
    places.map(|place| tiles - place).product()
}

/// The parity of the digits' sum, for the `value` of the digits at `places`.
pub(crate) fn parity(tiles: usize, places: Range<usize>, mut value: usize) -> usize {
    let mut sum = 0;
    for place in places.rev() {
        sum += value % (tiles - place);
        value /= tiles - place;
    }
    sum % 2
}

/// The value of the digits at `places`, after a tile has crossed `window`, which lies among them.
pub(super) fn rotate(
    tiles: usize,
    places: Range<usize>,
    window: Range<usize>,
    travel: Travel,
    value: usize,
) -> usize {
    // Turn the digits into tiles, last first: each tile pushes up the later ones that are not below it.
    let mut list = [0; 16];
    let mut rest = value;
    for place in places.clone().rev() {
        let tile = rest % (tiles - place);
        rest /= tiles - place;
        list[place + 1..places.end]
            .iter_mut()
            .for_each(|later| *later += usize::from(*later >= tile));
        list[place] = tile;
    }
    match travel {
        Travel::Later => list[window].rotate_left(1),
        Travel::Earlier => list[window].rotate_right(1),
    }
    places.clone().fold(0, |value, place| {
        let smaller_before =
            list[places.start..place].iter().filter(|&&tile| tile < list[place]).count();
        value * (tiles - place) + list[place] - smaller_before
    })
}
