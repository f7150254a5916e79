//! Data structures that know no puzzle.
