//! A YAML document as a tree whose scalars are all text: only its reader knows that the title
//! `007` is no number.

use std::collections::HashMap;

use serde_json::{Map, Value};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

const MAX_DEPTH: usize = 32;
/// In nodes and bytes of text together. Aliases let a few lines stand for any amount.
const MAX_SIZE: usize = 1 << 20;

/// The first document, or what is wrong and where.
pub(super) fn parse(text: &str) -> Result<Value, String> {
    let mut reader =
        Reader { parser: Parser::new_from_str(text), anchors: HashMap::new(), size: 0 };
    Ok(reader.node(0)?.unwrap_or_default())
}

struct Reader<'a> {
    parser: Parser<std::str::Chars<'a>>,
    /// Each with its size.
    anchors: HashMap<usize, (Value, usize)>,
    size: usize,
}

impl Reader<'_> {
    /// The next node, unless the list, table or document that is open ends here.
    fn node(&mut self, depth: usize) -> Result<Option<Value>, String> {
        let (event, place) = self.parser.next_token().map_err(|error| error.to_string())?;
        if depth > MAX_DEPTH || self.size > MAX_SIZE {
            return Err(format!(
                "line {}: it nests over {MAX_DEPTH} deep or expands past 1MiB, which are the \
                 limits",
                place.line()
            ));
        }
        let size_before = self.size;
        self.size += 1;
        let (value, anchor) = match event {
            Event::StreamStart | Event::DocumentStart => return self.node(depth),
            Event::Alias(anchor) => {
                let (value, size) = self
                    .anchors
                    .get(&anchor)
                    .ok_or(format!("line {}: an alias holds itself", place.line()))?;
                self.size += size;
                return Ok(Some(value.clone()));
            }
            Event::Scalar(text, style, anchor, _) => {
                self.size += text.len();
                let is_null =
                    style == TScalarStyle::Plain && ["", "~", "null"].contains(&text.as_str());
                (if is_null { Value::Null } else { Value::String(text) }, anchor)
            }
            Event::SequenceStart(anchor, _) => {
                let items = std::iter::from_fn(|| self.node(depth + 1).transpose());
                (items.collect::<Result<_, _>>()?, anchor)
            }
            Event::MappingStart(anchor, _) => {
                (Value::Object(self.table(depth, place.line())?), anchor)
            }
            _ => return Ok(None),
        };
        // The parser numbers anchors from 1.
        if anchor > 0 {
            self.anchors.insert(anchor, (value.clone(), self.size - size_before));
        }
        Ok(Some(value))
    }

    /// The entries of the table that has opened on `line`, with those that `<<` merges into it.
    fn table(&mut self, depth: usize, line: usize) -> Result<Map<String, Value>, String> {
        let mut table = Map::new();
        while let Some(key) = self.node(depth + 1)? {
            let key = match key {
                Value::String(key) => key,
                Value::Null => String::new(),
                _ => return Err(format!("line {line}: a key of this table is not a word")),
            };
            table.insert(key, self.node(depth + 1)?.unwrap_or_default());
        }
        let merged = match table.remove("<<") {
            Some(Value::Array(others)) => others,
            other => other.into_iter().collect(),
        };
        for (key, value) in merged.iter().filter_map(Value::as_object).flatten() {
            table.entry(key).or_insert(value.clone());
        }
        Ok(table)
    }
}
