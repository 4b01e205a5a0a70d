//! One Doom level, one tic at a time.
