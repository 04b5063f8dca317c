//! The manual
