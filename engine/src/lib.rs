//! The board, the levels and the exact solver of Four in a Row.
