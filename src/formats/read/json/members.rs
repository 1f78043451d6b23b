//! The parts of a JSON value, each as the text that it was written in.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// A key without its quotes, and its value.
pub type Member<'a> = (&'a str, &'a str);

/// In their order, and with any key that comes twice. Anything but an object has none.
pub fn members(json: &str) -> Vec<Member<'_>> {
    serde_json::Deserializer::from_str(json).deserialize_map(Members).unwrap_or_default()
}

/// `None` unless the text is one object and nothing more.
pub fn whole_object(text: &str) -> Option<Vec<Member<'_>>> {
    let mut parser = serde_json::Deserializer::from_str(text);
    parser.deserialize_map(Members).ok().filter(|_| parser.end().is_ok())
}

/// Anything but a list has none.
pub fn items(json: &str) -> Vec<&str> {
    let items: Vec<&RawValue> = serde_json::from_str(json).unwrap_or_default();
    items.into_iter().map(RawValue::get).collect()
}

/// What a string says, or anything else on one line.
pub fn text(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
        Some(inside) if memchr::memchr(b'\\', inside.as_bytes()).is_none() => inside.into(),
        Some(inside) => serde_json::from_str(json).map_or(inside.into(), Cow::Owned),
        None if json.contains(['\n', '\r']) => json.replace(['\n', '\r'], " ").into(),
        None => json.into(),
    }
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Vec<Member<'a>>, M::Error> {
        let mut members = Vec::with_capacity(8);
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            members.push((key.get().trim_matches('"'), value.get()));
        }
        Ok(members)
    }
}
