//! The record of mid-line register writes, from which a line is drawn once it is over.

use std::iter;
use std::ops::Range;

use breadbin_state::{Field, Fields, Record};

use super::timing::Dot;

/// A dot beyond the end of every line.
pub const NEXT_LINE: Dot = 1000;

/// The values that some settings take along the current line.
#[derive(Clone, Default, PartialEq)]
pub struct Timeline<T> {
    initial: T,
    /// In order of their dots.
    changes: Vec<(Dot, T)>,
}

impl<T: Copy + PartialEq> Timeline<T> {
    /// Applies an edit from the dot on. Registers have different delays, so it may precede earlier ones.
    #[inline]
    pub fn change(&mut self, dot: Dot, edit: impl Fn(&mut T)) {
        let index = self
            .changes
            .iter()
            .rposition(|(at, _)| *at <= dot)
            .map_or(0, |before| before + 1);
        let before = self.changes[..index]
            .last()
            .map_or(self.initial, |(_, value)| *value);
        let mut after = before;
        edit(&mut after);
        self.changes[index..]
            .iter_mut()
            .for_each(|(_, later)| edit(later));
        if after != before {
            self.changes.insert(index, (dot, after));
        }
    }

    /// The value at the start of the line.
    #[inline]
    pub fn initial(&self) -> &T {
        &self.initial
    }

    /// Every value that it takes.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        iter::once(&self.initial).chain(self.changes.iter().map(|(_, value)| value))
    }

    /// The value for the whole line, unless it changes.
    #[inline]
    pub fn steady(&self) -> Option<&T> {
        self.changes.is_empty().then_some(&self.initial)
    }

    /// The value for all of the dots, unless it changes among them.
    #[inline]
    pub fn throughout(&self, dots: &Range<Dot>) -> Option<&T> {
        let (stretch, value) = self.stretches(dots.clone()).next()?;
        (stretch == *dots).then_some(value)
    }

    /// Divides the dots into stretches, none empty, over which the value holds.
    #[inline]
    pub fn stretches(&self, mut dots: Range<Dot>) -> impl Iterator<Item = (Range<Dot>, &T)> {
        let (mut value, mut changes) = (&self.initial, self.changes.as_slice());
        iter::from_fn(move || {
            while let [(at, changed), later @ ..] = changes
                && *at <= dots.start
            {
                (value, changes) = (changed, later);
            }
            let stretch = dots.start
                ..changes
                    .first()
                    .map_or(dots.end, |(at, _)| dots.end.min(*at));
            dots.start = stretch.end;
            (!stretch.is_empty()).then_some((stretch, value))
        })
    }

    /// Starts a new line with the last value.
    #[inline]
    pub fn rewind(&mut self) {
        if let Some(&(_, last)) = self.changes.last() {
            self.initial = last;
            self.changes.clear();
        }
    }
}

/// A write to a colour register.
#[derive(Clone, Copy)]
pub struct Recolouring {
    pub dot: Dot,
    pub colour: u8,
    /// The later chips show light grey for the one dot in which the register is being written.
    pub grey_dot: bool,
}

impl Recolouring {
    const LIGHT_GREY: u8 = 15;

    #[inline]
    pub fn apply<T: Copy + PartialEq>(
        self,
        timeline: &mut Timeline<T>,
        register: impl Fn(&mut T) -> &mut u8,
    ) {
        if self.grey_dot {
            timeline.change(self.dot, |value| *register(value) = Self::LIGHT_GREY);
        }
        timeline.change(self.dot + 1, |value| *register(value) = self.colour);
    }
}

impl<T: Field + Default + Clone> Record for Timeline<T> {
    fn fields(&mut self, fields: &mut Fields) {
        fields.any("initial", &mut self.initial);
        fields.such_that("changes", &mut self.changes, |changes| {
            changes.is_sorted_by_key(|(dot, _)| dot)
                && changes.iter().all(|(dot, _)| *dot <= NEXT_LINE)
        });
    }
}
