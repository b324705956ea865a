//! The least that lookups in a large table can cost: the loads alone.

use std::iter;

/// Far enough ahead to keep the memory system full.
const LOOKAHEAD: usize = 64;

pub fn load(entries: &[u8], places: &[u32], loaded: &mut [u8]) {
    for (row, (&place, byte)) in iter::zip(places, loaded).enumerate() {
        if let Some(&later) = places.get(row + LOOKAHEAD) {
            prefetch(&entries[later as usize]);
        }
        *byte = entries[place as usize];
    }
}

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code)]
fn prefetch(byte: &u8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 CPU has the instruction, and it changes nothing that a program can see.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(byte).cast()) }
}

#[cfg(target_arch = "aarch64")]
#[expect(unsafe_code)]
fn prefetch(byte: &u8) {
    // SAFETY: every AArch64 CPU has the instruction, and it changes nothing that a program can see.
    unsafe { std::arch::asm!("prfm pldl1keep, [{}]", in(reg) byte, options(nostack, readonly)) }
}
