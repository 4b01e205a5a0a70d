//! Maps, pictures and WADs made in code.
