//! Reports what a set of WADs holds and needs.
