//! An XML document as a tree.

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

const MAX_DEPTH: usize = 64;

#[derive(Default)]
pub struct Element {
    pub name: String,
    pub text: String,
    pub children: Vec<Element>,
    attributes: Vec<(String, String)>,
}

impl Element {
    /// The root element, or what is wrong and on which line.
    pub fn parse(text: &str) -> Result<Element, String> {
        let mut reader = quick_xml::Reader::from_str(text.trim_start());
        reader.config_mut().expand_empty_elements = true;
        Element::read_root(&mut reader).map_err(|error| {
            let end = text.len() - text.trim_start().len() + reader.buffer_position() as usize;
            let line = text.bytes().take(end).filter(|&byte| byte == b'\n').count() + 1;
            format!("line {line}: {error}")
        })
    }

    fn read_root(
        reader: &mut quick_xml::Reader<&[u8]>,
    ) -> Result<Element, Box<dyn std::error::Error>> {
        let mut open: Vec<Element> = Vec::new();
        loop {
            match (reader.read_event()?, open.last_mut()) {
                (Event::Start(tag), _) => open.push(Element::opened(&tag)?),
                (Event::Text(text), Some(element)) => {
                    element.text += &text.xml_content(XmlVersion::Implicit1_0)
                }
                (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                    (Some(child), Some(parent)) => parent.children.push(child),
                    (root, _) => return Ok(root.ok_or("a tag closes that was not opened")?),
                },
                (Event::Eof, Some(element)) => {
                    return Err(format!("the file ends inside <{}>", element.name).into());
                }
                (Event::Eof, None) => return Err("the file is empty, or is not XML".into()),
                _ => {}
            }
            if open.len() > MAX_DEPTH {
                return Err(
                    format!("elements nest over {MAX_DEPTH} deep, which is the limit").into()
                );
            }
        }
    }

    fn opened(tag: &BytesStart) -> quick_xml::Result<Element> {
        let mut element = Element { name: tag.name().as_ref().to_owned(), ..Element::default() };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            element.attributes.push((attribute.key.as_ref().to_owned(), value.into_owned()));
        }
        Ok(element)
    }

    /// The elements at a path such as `tests/test`.
    pub fn all(&self, path: &str) -> Vec<&Element> {
        path.split('/').fold(vec![self], |found, name| {
            found
                .into_iter()
                .flat_map(|element| &element.children)
                .filter(|child| child.name == name)
                .collect()
        })
    }

    pub fn first(&self, path: &str) -> Option<&Element> {
        self.all(path).first().copied()
    }

    /// The text of the element at `path`, unless it is blank.
    pub fn text_of(&self, path: &str) -> Option<&str> {
        self.first(path).map(|element| element.text.trim()).filter(|text| !text.is_empty())
    }

    /// An attribute's value, unless it is empty.
    pub fn get(&self, attribute: &str) -> Option<&str> {
        let found =
            self.attributes.iter().find(|(name, value)| name == attribute && !value.is_empty());
        found.map(|(_, value)| value.as_str())
    }
}
