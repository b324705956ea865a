//! The command, end to end.
#![cfg(feature = "cli")]

#[path = "../support/oracle.rs"]
mod oracle;
#[path = "../support/reference.rs"]
mod reference;
#[path = "../support/reseal.rs"]
mod reseal;
#[path = "../support/snapshot.rs"]
mod snapshot;

mod any_size;
mod columns;
mod damage;
#[cfg(unix)]
mod descriptors;
#[cfg(target_os = "linux")]
mod durability;
mod fifteen;
mod grading;
mod inputs;
mod outputs;
mod reading;
mod sampling;
mod sandbox;
mod several_files;
mod streams;
mod tables;
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(unix)]
mod transcripts;
mod twelve_cells;
mod twenty_four;
