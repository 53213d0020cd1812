//! The values of a puzzle file that JSON may state in several ways, and lists with a limit.

use std::fmt;
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::{self, Deserialize, MapAccess, SeqAccess, Unexpected, Visitor};
use serde_json::Value;

use super::input::{HAS_ADVANCED, fail};
use crate::puzzle::error::Error;

/// A value with a method for each way to state it. Any other way is an error that says what was
/// `EXPECTED`. A number may be written as a float, if it is whole.
pub(crate) trait Stated: Sized {
    const EXPECTED: &str;

    fn number<E: de::Error>(number: i64) -> Result<Self, E> {
        Err(E::invalid_type(Unexpected::Signed(number), &Self::EXPECTED))
    }

    /// `true` or `false`, or without either `null`.
    fn word<E: de::Error>(word: Option<bool>) -> Result<Self, E> {
        Err(E::invalid_type(word.map_or(Unexpected::Unit, Unexpected::Bool), &Self::EXPECTED))
    }

    fn text<E: de::Error>(text: &str) -> Result<Self, E> {
        Err(E::invalid_type(Unexpected::Str(text), &Self::EXPECTED))
    }

    fn list<'de, A: SeqAccess<'de>>(_: A) -> Result<Self, A::Error> {
        Err(de::Error::invalid_type(Unexpected::Seq, &Self::EXPECTED))
    }

    fn object<'de, A: MapAccess<'de>>(_: A) -> Result<Self, A::Error> {
        Err(de::Error::invalid_type(Unexpected::Map, &Self::EXPECTED))
    }
}

/// Hands each kind of JSON value to its method of [`Stated`].
pub(crate) struct Ways<T>(pub(crate) PhantomData<T>);

impl<'de, T: Stated> Visitor<'de> for Ways<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    #[inline]
    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        T::number(number.try_into().map_err(|_| E::custom(format!("{number} is out of range")))?)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        T::number(number)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        if number as i64 as f64 != number {
            return Err(E::invalid_value(Unexpected::Float(number), &self));
        }
        T::number(number as i64)
    }

    fn visit_bool<E: de::Error>(self, word: bool) -> Result<T, E> {
        T::word(Some(word))
    }

    fn visit_unit<E: de::Error>(self) -> Result<T, E> {
        T::word(None)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        T::text(text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<T, A::Error> {
        T::list(list)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<T, A::Error> {
        T::object(object)
    }
}

/// Implements `Deserialize` for types that are [`Stated`], or for one that has parameters.
macro_rules! deserialize_stated {
    (for [$($parameters:tt)*] $type:ty) => {
        impl<'de, $($parameters)*> serde::Deserialize<'de> for $type {
            #[inline]
            fn deserialize<D: serde::Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
                value.deserialize_any($crate::format::json::Ways(std::marker::PhantomData))
            }
        }
    };
    ($($type:ty),*) => {$(deserialize_stated!(for [] $type);)*};
}
pub(crate) use deserialize_stated;

/// Hands each entry of a list to `take`, and refuses the list as soon as it has more than `max`.
pub(crate) fn entries_of<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    mut list: A,
    max: usize,
    mut take: impl FnMut(T) -> Result<(), Error>,
) -> Result<(), A::Error> {
    let mut count = 0;
    while let Some(entry) = list.next_element()? {
        count += 1;
        if count > max {
            let message = format!("too many entries in this list: the limit is {max}");
            return Err(fail(Error::limit(message)));
        }
        take(entry).map_err(fail)?;
        HAS_ADVANCED.set(true);
    }
    Ok(())
}

/// A list of at most `MAX` entries.
pub(crate) struct List<T, const MAX: usize>(pub(crate) Vec<T>);

impl<T: de::DeserializeOwned, const MAX: usize> Stated for List<T, MAX> {
    const EXPECTED: &str = "a list";

    fn list<'de, A: SeqAccess<'de>>(list: A) -> Result<Self, A::Error> {
        let mut entries = Vec::new();
        entries_of(list, MAX, |entry| {
            entries.push(entry);
            Ok(())
        })?;
        Ok(Self(entries))
    }
}

deserialize_stated!(for [T: de::DeserializeOwned, const MAX: usize] List<T, MAX>);

/// A short value as a flag would have it: a string as it stands, and `[4, 6]` as `4x6`.
pub(crate) fn as_flag(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(sides) if sides.len() == 2 => format!("{}x{}", sides[0], sides[1]),
        other => other.to_string(),
    }
}

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Whole<const MIN: i64, const MAX: i64>(pub(crate) i64);

impl<const MIN: i64, const MAX: i64> Stated for Whole<MIN, MAX> {
    const EXPECTED: &str = "a whole number";

    #[inline]
    fn number<E: de::Error>(number: i64) -> Result<Self, E> {
        if !(MIN..=MAX).contains(&number) {
            return Err(E::custom(format!("{number} is out of range, expected {MIN} to {MAX}")));
        }
        Ok(Self(number))
    }
}

deserialize_stated!(for [const MIN: i64, const MAX: i64] Whole<MIN, MAX>);

pub(crate) type Small = Whole<0, 255>;
