//! Sound events and music to samples.
