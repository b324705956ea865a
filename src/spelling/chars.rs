//! Characters: every one that matters has an ASCII twin, and the layers above see only that.

/// Stands for any letter outside ASCII, and for bytes that are not UTF-8.
pub(crate) const OTHER_LETTER: u8 = 0x80;

/// The twin of the first character of `text`, and that character's length in bytes.
#[inline]
pub(crate) fn first_twin(text: &[u8]) -> Option<(u8, usize)> {
    let &byte = text.first()?;
    Some(if byte.is_ascii() { (byte, 1) } else { wide_twin(text) })
}

#[cold]
fn wide_twin(text: &[u8]) -> (u8, usize) {
    let Some(wide) = first_char(text) else { return (OTHER_LETTER, 1) };
    let twin = match wide {
        '！'..='～' => (u32::from(wide) - u32::from('！')) as u8 + b'!',
        '\u{200B}' | '\u{FEFF}' => b' ',
        '、' => b',',
        '。' => b'.',
        '‘' | '’' | '“' | '”' | '「' | '」' => b'"',
        '【' => b'[',
        '】' => b']',
        '−' | '–' | '—' => b'-',
        '→' | '⇒' | '⇨' | '⟶' | '⟹' | '➔' | '➜' | '➝' | '➞' | '➡' => b'>',
        '│' | '┃' | '║' => b'|',
        '─'..='╿' => b'+',
        _ if wide.is_whitespace() => b' ',
        _ if wide.is_alphanumeric() => OTHER_LETTER,
        _ => b'?',
    };
    (twin, wide.len_utf8())
}

pub(crate) fn first_char(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

/// The twins of all the characters of `text`.
#[inline]
pub(crate) fn twins(mut text: &[u8]) -> impl Iterator<Item = u8> + Clone {
    core::iter::from_fn(move || first_twin(text).inspect(|it| text = &text[it.1..]).map(|it| it.0))
}

/// Whether `text` spells `name`, which is in lower case, in any case or width.
pub(crate) fn spells(text: &[u8], name: &str) -> bool {
    twins(text).map(|twin| twin.to_ascii_lowercase()).eq(name.bytes())
}

pub(crate) fn is_letter(twin: u8) -> bool {
    twin.is_ascii_alphabetic() || twin == OTHER_LETTER
}

/// The cell that one character stands for: a digit's value, or 0 for a mark of the blank.
#[inline]
pub(crate) const fn cell_of(twin: u8) -> Option<u8> {
    const CELLS: [Option<u8>; 256] = {
        let mut cells = [None; 256];
        let mut twin = 0;
        while twin < 128 {
            cells[twin as usize] = match twin {
                b'0'..=b'9' => Some(twin - b'0'),
                b'x' | b'X' | b'.' | b'_' | b'-' | b'*' | b'#' => Some(0),
                _ => None,
            };
            twin += 1;
        }
        cells
    };
    CELLS[twin as usize]
}

/// A line ends in LF, CR or CRLF.
#[inline]
pub(crate) const fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The first line of `text`, and what follows its ending.
pub(crate) fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    let end = text.iter().position(|&byte| is_line_end(byte)).unwrap_or(text.len());
    (&text[..end], &text[end + line_end_len(&text[end..])..])
}

/// The length of the line ending that `text` begins with, if it is not empty.
#[inline]
pub(crate) fn line_end_len(text: &[u8]) -> usize {
    usize::from(!text.is_empty()) + usize::from(text.starts_with(b"\r\n"))
}

/// Where `part`, which was cut from `whole`, begins in it.
pub(crate) fn offset_in(whole: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The length of the arrow that `text` begins with, however long its shaft: `->`, `==>` or `→`.
pub(crate) fn arrow_len(text: &[u8]) -> Option<usize> {
    let shaft = text.iter().take_while(|byte| b"-=".contains(byte)).count();
    first_twin(&text[shaft..]).filter(|&(head, _)| head == b'>').map(|(_, len)| shaft + len)
}

/// Whether a line is only decoration: empty, a rule, or a Markdown fence.
#[inline]
pub(crate) fn is_rule(line: &[u8]) -> bool {
    let is_decoration =
        |twin: u8| twin.is_ascii_whitespace() || twin.is_ascii_punctuation() && twin != b'?';
    if twins(line).any(|twin| !is_decoration(twin)) {
        // A fence may name a language, which has fewer digits than the three of the smallest board.
        return line.starts_with(b"```") && twins(line).filter(u8::is_ascii_digit).count() < 3;
    }
    !is_ellipsis(line)
}

/// Whether a line is the `...` that stands where NumPy left boards out.
pub(crate) fn is_ellipsis(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), b"..." | b"...,")
}
