//! Makes tables that are wrong in spite of their checksums.

/// Gives a table file right checksums again, after its header or its entries were changed.
pub fn reseal(file: &mut [u8]) {
    let header = crc32fast::hash(&file[..20]);
    file[20..24].copy_from_slice(&header.to_le_bytes());
    let blocks = (file.len() - 64).div_ceil(65536 + 4);
    let entries_len = file.len() - 64 - 4 * blocks;
    let (entries, checksums) = file[64..].split_at_mut(entries_len);
    for (block, checksum) in entries.chunks(65536).zip(checksums.chunks_mut(4)) {
        checksum.copy_from_slice(&crc32fast::hash(block).to_le_bytes());
    }
}
