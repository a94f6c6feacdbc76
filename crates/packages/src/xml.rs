//! An XML document as a tree, for reading and writing Polygon's `problem.xml`.

use std::io;

use jurykit_text::{escape_html, line_at};
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::name::QName;
use quick_xml::{Writer, XmlVersion};

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"no\"?>\n";
/// Dropping a tree recurses, so a deeper tree could overflow the stack.
const MAX_DEPTH: usize = 64;

#[derive(Default)]
pub(crate) struct Element {
    pub name: String,
    pub text: String,
    pub children: Vec<Element>,
    attributes: Vec<(String, String)>,
}

impl Element {
    pub fn new(name: &str) -> Element {
        Element { name: name.to_owned(), ..Element::default() }
    }

    pub fn of_text(name: &str, text: impl ToString) -> Element {
        Element { text: text.to_string(), ..Element::new(name) }
    }

    /// Adds an attribute. Control characters become spaces, since an attribute cannot hold them.
    pub fn with(mut self, attribute: &str, value: impl ToString) -> Element {
        let value = value.to_string().replace(char::is_control, " ");
        self.attributes.push((attribute.to_owned(), value));
        self
    }

    /// Adds an attribute, if there is a value for it.
    pub fn with_optional(self, attribute: &str, value: Option<impl ToString>) -> Element {
        match value {
            Some(value) => self.with(attribute, value),
            None => self,
        }
    }

    /// Adds children.
    pub fn holding(mut self, children: impl IntoIterator<Item = Element>) -> Element {
        self.children.extend(children);
        self
    }

    /// Adds a child named `list` that holds `items`, unless there are no items.
    pub fn holding_list(self, list: &str, items: impl IntoIterator<Item = Element>) -> Element {
        let list = Element::new(list).holding(items);
        if list.children.is_empty() { self } else { self.holding([list]) }
    }

    /// The document that has this element as its root.
    pub fn to_document(&self) -> Vec<u8> {
        let mut writer = Writer::new_with_indent(Vec::new(), ' ', 4);
        self.write(&mut writer).expect("writing to memory cannot fail");
        [DECLARATION.as_bytes(), &writer.into_inner(), b"\n"].concat()
    }

    fn write(&self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let mut tag = writer.create_element(&self.name);
        for (name, value) in &self.attributes {
            let value = escape_html(value).into();
            tag = tag.with_attribute(Attribute { key: QName(name), value });
        }
        if !self.children.is_empty() {
            tag.write_inner_content(|writer| {
                self.children.iter().try_for_each(|it| it.write(writer))
            })?;
        } else if !self.text.is_empty() {
            tag.write_text_content(BytesText::new(&self.text))?;
        } else {
            tag.write_empty()?;
        }
        Ok(())
    }

    /// The root element, or what is wrong and on which line.
    pub fn parse(text: &str) -> Result<Element, String> {
        let mut reader = quick_xml::Reader::from_str(text.trim_start());
        reader.config_mut().expand_empty_elements = true;
        Element::read_root(&mut reader).map_err(|error| {
            let end = text.len() - text.trim_start().len() + reader.buffer_position() as usize;
            format!("line {}: {error}", line_at(text, end))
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
        let mut element = Element::new(tag.name().as_ref());
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            element.attributes.push((attribute.key.as_ref().to_owned(), value.into_owned()));
        }
        Ok(element)
    }

    /// The elements at a path such as `tests/test`.
    pub fn all(&self, path: &str) -> Vec<&Element> {
        let mut found = vec![self];
        for name in path.split('/') {
            let children = found.into_iter().flat_map(|element| &element.children);
            found = children.filter(|child| child.name == name).collect();
        }
        found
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
