//! The `cuatro` command line.

fn main() {}
