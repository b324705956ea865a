//! The header: the first 64 bytes of a table file.

use bincode::config::{self, Config};
use serde::{Deserialize, Serialize};

use super::{HEADER_LEN, Layout, TableError};
use crate::board::Shape;

const MAGIC: [u8; 8] = *b"TILEBASE";
const SINGLE_TILE_METRIC: u8 = 1;

/// The bytes that the fields take. Their checksum follows, and then zeros.
const FIELDS_LEN: usize = 20;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Header {
    magic: [u8; 8],
    version: u32,
    rows: u8,
    cols: u8,
    metric: u8,
    sections: u8,
    homes: [u8; 4],
}

fn encoding() -> impl Config {
    config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<HEADER_LEN>()
}

impl Header {
    fn to_bytes(self) -> [u8; HEADER_LEN] {
        let mut bytes = [0; HEADER_LEN];
        let (fields, rest) = bytes.split_at_mut(FIELDS_LEN);
        bincode::serde::encode_into_slice(self, fields, encoding())
            .expect("the fields have a fixed length");
        rest[..4].copy_from_slice(&crc32fast::hash(fields).to_le_bytes());
        bytes
    }
}

/// The one header that a table of this size has.
pub(super) fn encode(Layout { stored, kind, .. }: Layout) -> [u8; HEADER_LEN] {
    let mut header = Header {
        magic: MAGIC,
        version: kind.version(),
        rows: stored.rows() as u8,
        cols: stored.cols() as u8,
        metric: SINGLE_TILE_METRIC,
        sections: kind.homes().count() as u8,
        homes: [0; 4],
    };
    header.homes.iter_mut().zip(kind.homes()).for_each(|(slot, home)| *slot = home as u8);
    header.to_bytes()
}

/// Whether `file` begins as a table of any version does, however damaged the rest. No text has the
/// zero that ends the version.
#[cfg(feature = "tables-folder")]
pub(crate) fn is_table(file: &[u8]) -> bool {
    file.starts_with(&MAGIC)
        && file.get(MAGIC.len() + size_of::<u32>() - 1).is_none_or(|&byte| byte == 0)
}

/// The layout of the table that `file` begins with.
pub(crate) fn decode(file: &[u8]) -> Result<Layout, TableError> {
    if file.is_empty() {
        return Err(TableError::Empty);
    }
    if file.iter().zip(MAGIC).any(|(&found, expected)| found != expected) {
        return Err(TableError::Foreign);
    }
    let bytes = file
        .first_chunk()
        .ok_or(TableError::Truncated { expected: HEADER_LEN, found: file.len() })?;
    let (header, _): (Header, _) = bincode::serde::borrow_decode_from_slice(file, encoding())
        .map_err(|_| TableError::DamagedHeader)?;
    // A later version may keep its checksum elsewhere, so the version comes first.
    let layout = Shape::new(header.rows.into(), header.cols.into()).ok().and_then(Layout::new);
    if header.version > layout.map_or(1, |layout| layout.kind.version()) {
        return Err(TableError::Newer { version: header.version });
    }
    if header.metric != SINGLE_TILE_METRIC && header.to_bytes() == *bytes {
        return Err(TableError::UnknownMetric { metric: header.metric });
    }
    layout.filter(|&layout| encode(layout) == *bytes).ok_or(TableError::DamagedHeader)
}
