//! Many pairs in one call, on the CPU's vector unit where it has one.
//!
//! A kernel answers as many rows as it can, and says nothing of the one that stops it. The rest go
//! one by one through the single call, which either answers them or tells what is wrong.
#![cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64")),
    allow(unused, reason = "other architectures have no kernel")
)]

mod error;
#[cfg(feature = "std")]
mod kernel;
#[cfg(feature = "std")]
mod lanes;
#[cfg(feature = "std")]
mod load;
mod pairs;
#[cfg(feature = "std")]
mod rounds;
#[cfg(feature = "std")]
mod template;
#[cfg(all(test, feature = "std"))]
mod tests;
#[cfg(feature = "std")]
mod transpose;

pub use error::BatchError;
pub use pairs::Pairs;
#[cfg(feature = "std")]
pub use template::Template;
#[cfg(feature = "std")]
pub(crate) use {kernel::Kernel, rounds::Round};

/// What a batch call gives for a pair that no moves connect. As an `i8`, it is -1.
pub const UNREACHABLE: u8 = u8::MAX;
