//! Finds the way where no table holds every distance.

pub(crate) mod patterns;
