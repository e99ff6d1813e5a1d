//! The eight browser tools and the text that agents read.
