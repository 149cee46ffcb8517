//! Worked examples and properties of the rules.
