//! Plain data as text: the positions of a game that has only its rules.

use super::Shape;
use crate::support::{
    Error, Result,
    text::{count, joined, quoted},
};

/// A type of position that can be typed and printed, which is all that
/// [`Game::new`](crate::Game::new) needs beside the rules.
///
/// Strings have it, and so do integers (`12`) and their pairs, triples, arrays and vectors (`3,5`).
pub trait Notation: Sized {
    /// What a range of numbers stands for.
    const SHAPE: Shape = Shape::Free;

    /// Reads a position.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] should say why the text is no position.
    fn parse(text: &str) -> Result<Self>;

    /// Text that parses to the same position.
    fn print(&self) -> String;

    /// The position that a number stands for, if the shape is [`Heap`](Shape::Heap) or
    /// [`Numbered`](Shape::Numbered).
    ///
    /// # Errors
    ///
    /// If the number stands for none.
    fn numbered(number: u64) -> Result<Self> {
        Self::parse(&number.to_string())
    }

    /// The size of a position that is a heap of tokens.
    fn tokens(&self) -> Option<u64> {
        None
    }
}

impl Notation for String {
    fn parse(text: &str) -> Result<Self> {
        Ok(text.to_owned())
    }

    fn print(&self) -> String {
        self.clone()
    }
}

fn fitted<T: TryFrom<i128>>(number: i128) -> Result<T> {
    let kind = std::any::type_name::<T>();
    T::try_from(number)
        .map_err(|_| Error::invalid(format!("{number} does not fit the type {kind}")))
}

fn signed(text: &str) -> Result<i128> {
    match text.strip_prefix('-') {
        Some(digits) => count(digits).map(|size| -i128::from(size)),
        None => count(text).map(i128::from),
    }
}

macro_rules! integer_notations {
    ($($integer:ty),+) => {$(
        impl Notation for $integer {
            const SHAPE: Shape = Shape::Heap;

            fn parse(text: &str) -> Result<Self> {
                fitted(signed(text.trim())?)
            }

            fn print(&self) -> String {
                self.to_string()
            }

            fn numbered(number: u64) -> Result<Self> {
                fitted(number.into())
            }

            fn tokens(&self) -> Option<u64> {
                u64::try_from(*self).ok()
            }
        }

        impl Notation for Vec<$integer> {
            fn parse(text: &str) -> Result<Self> {
                let inner = text.trim_matches(['(', ')', '[', ']']);
                inner.split_terminator(',').map(<$integer as Notation>::parse).collect()
            }

            fn print(&self) -> String {
                if self.is_empty() { "[]".to_owned() } else { joined(self, ",") }
            }
        }

        impl<const N: usize> Notation for [$integer; N] {
            const SHAPE: Shape = if N == 2 { Shape::TwoHeaps } else { Shape::Free };

            fn parse(text: &str) -> Result<Self> {
                let wrong_length = |_| Error::invalid(format!("{} is not {N} numbers", quoted(text)));
                Vec::<$integer>::parse(text)?.try_into().map_err(wrong_length)
            }

            fn print(&self) -> String {
                self.to_vec().print()
            }
        }

        impl Notation for ($integer, $integer) {
            const SHAPE: Shape = Shape::TwoHeaps;

            fn parse(text: &str) -> Result<Self> {
                <[$integer; 2]>::parse(text).map(Self::from)
            }

            fn print(&self) -> String {
                <[$integer; 2]>::from(*self).print()
            }
        }

        impl Notation for ($integer, $integer, $integer) {
            fn parse(text: &str) -> Result<Self> {
                <[$integer; 3]>::parse(text).map(Self::from)
            }

            fn print(&self) -> String {
                <[$integer; 3]>::from(*self).print()
            }
        }
    )+};
}

integer_notations!(u8, u16, u32, u64, usize, i8, i16, i32, i64);
