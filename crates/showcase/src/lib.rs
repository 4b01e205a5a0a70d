//! The small game that is built into Smelt.
