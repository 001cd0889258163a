//! The normal form of a mixed-integer linear program.
