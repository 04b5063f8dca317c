//! Scheme v1, by example.
