//! The `breadbin` command.

fn main() {}
