//! Tells whether an error in the config is a key that Scout does not know.
//!
//! serde_json keeps only the words of an error. So the path at which reading failed is read again,
//! as a config with nothing else in it, by a deserializer whose error keeps the facts.

use std::fmt::Display;
use std::iter::once;

use scout_model::text::nearest;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use serde_path_to_error::{Path, Segment};

use super::keys::Config;

#[derive(Debug)]
pub struct UnknownKey {
    name: String,
    /// The keys that may stand in its place.
    known: &'static [&'static str],
}

impl UnknownKey {
    /// The last key of `path`, if it is an unknown one.
    pub fn at(path: &Path) -> Option<Self> {
        let segments: Vec<&Segment> = path.iter().collect();
        match Config::deserialize(OnlyPath(&segments)) {
            Err(Stop::UnknownKey(key)) => Some(key),
            Err(Stop::Other) | Ok(_) => None,
        }
    }

    pub fn hint(&self) -> String {
        match nearest(&self.name, self.known.iter().copied()) {
            Some(near) => format!("did you mean \"{near}\"?"),
            None => format!("the keys here are {}", self.known.join(", ")),
        }
    }
}

/// Why reading along a path ended.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error("an unknown key")]
    UnknownKey(UnknownKey),
    #[error("no unknown key")]
    Other,
}

impl de::Error for Stop {
    fn custom<T: Display>(_: T) -> Self {
        Self::Other
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        let name = name.to_owned();
        Self::UnknownKey(UnknownKey { name, known })
    }
}

/// A document in which each object and list holds only the path's next segment.
struct OnlyPath<'a>(&'a [&'a Segment]);

impl<'de> Deserializer<'de> for OnlyPath<'_> {
    type Error = Stop;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        match self.0 {
            [Segment::Map { key }, rest @ ..] => {
                visitor.visit_map(MapDeserializer::new(once((key.as_str(), OnlyPath(rest)))))
            }
            [Segment::Seq { .. }, rest @ ..] => {
                visitor.visit_seq(SeqDeserializer::new(once(OnlyPath(rest))))
            }
            _ => Err(Stop::Other),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_some(self)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl IntoDeserializer<'_, Stop> for OnlyPath<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
