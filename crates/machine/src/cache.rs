//! A field that is no part of a chip's state.

/// A value kept only to save work. Chips in the same state are equal whatever it holds.
#[derive(Clone, Debug, Default)]
pub struct Cache<T>(pub T);

impl<T> PartialEq for Cache<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
