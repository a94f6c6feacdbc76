//! Markdown to a TeX body.

use pulldown_cmark::{Alignment, Event, HeadingLevel, Tag, TagEnd};

/// A top-level heading and what follows it.
#[derive(Clone, Debug, Default)]
pub struct Section {
    /// The heading's plain text; empty for what comes before the first.
    pub title: String,
    /// The heading, in TeX.
    pub heading: String,
    /// The rest, in TeX.
    pub body: String,
}

/// Makes text stand for itself in TeX.
pub fn escape_tex(text: &str) -> String {
    let mut tex = String::new();
    for c in text.chars() {
        match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => tex.extend(['\\', c]),
            '\\' => tex += r"\textbackslash{}",
            '^' => tex += r"\textasciicircum{}",
            '~' => tex += r"\textasciitilde{}",
            '<' => tex += r"\textless{}",
            '>' => tex += r"\textgreater{}",
            '|' => tex += r"\textbar{}",
            // After `\item` or `\\`, a bracket would open an argument; two hyphens would be a dash.
            '[' | ']' => tex.extend(['{', c, '}']),
            '-' if tex.ends_with('-') => tex += "{}-",
            '\u{a0}' => tex.push('~'),
            c if c.is_control() => tex.push(' '),
            c => tex.push(c),
        }
    }
    tex
}

pub(crate) fn write(events: Vec<Event>) -> Vec<Section> {
    let mut sections = vec![Section::default()];
    let mut events = events.into_iter();
    while let Some(event) = events.next() {
        if let Event::Start(Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. }) = event
        {
            let is_inside = |event: &Event| !matches!(event, Event::End(TagEnd::Heading(_)));
            let inside: Vec<Event> = events.by_ref().take_while(is_inside).collect();
            let title = plain_text(inside.iter().cloned());
            let heading =
                format!("\\section*{{{}}}\n\n", children(&mut inside.into_iter()).concat());
            sections.push(Section { title, heading, body: String::new() });
        } else if let Some(section) = sections.last_mut() {
            section.body += &node(event, &mut events);
        }
    }
    sections
}

type Events<'a> = std::vec::IntoIter<Event<'a>>;

fn plain_text<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let text = |event| {
        if let Event::Text(text) = event { Some(text.into_string()) } else { None }
    };
    events.filter_map(text).collect()
}

/// The TeX of each node up to the end of the element that holds them.
fn children(events: &mut Events) -> Vec<String> {
    let mut nodes = Vec::new();
    while let Some(event) = events.next().filter(|event| !matches!(event, Event::End(_))) {
        nodes.push(node(event, events));
    }
    nodes
}

fn node(event: Event, events: &mut Events) -> String {
    match event {
        Event::Start(Tag::CodeBlock(_)) => {
            let code = plain_text(events.take_while(|event| !matches!(event, Event::End(_))));
            // Only this string could end the environment early.
            environment("verbatim", &code.replace(r"\end{verbatim}", r"\end {verbatim}"))
        }
        Event::Start(tag) => element(tag, &children(events)),
        Event::Text(text) => escape_tex(&text),
        Event::Code(code) => format!(r"\texttt{{{}}}", escape_tex(&code).replace("  ", r"\ \ ")),
        Event::InlineMath(tex) => format!("${tex}$"),
        Event::DisplayMath(tex) => format!("$${tex}$$"),
        Event::Html(examples) => examples.into_string(),
        Event::SoftBreak => "\n".to_owned(),
        Event::HardBreak => "\\\\\n".to_owned(),
        Event::Rule => "\\noindent\\rule{\\textwidth}{0.4pt}\n\n".to_owned(),
        _ => String::new(),
    }
}

fn element(tag: Tag, children: &[String]) -> String {
    let inside = children.concat();
    match tag {
        Tag::Paragraph => inside + "\n\n",
        Tag::Heading { .. } => format!("\\subsection*{{{inside}}}\n\n"),
        Tag::BlockQuote(_) => environment("quote", &inside),
        Tag::List(None) => environment("itemize", &inside),
        Tag::List(Some(1)) => environment("enumerate", &inside),
        Tag::List(Some(first)) => {
            let label = |(number, item): (u64, &String)| {
                item.replacen(r"\item", &format!(r"\item[{number}.]"), 1)
            };
            environment("enumerate", &(first..).zip(children).map(label).collect::<String>())
        }
        Tag::Item => format!("\\item {}\n", inside.trim_end()),
        Tag::Emphasis => format!(r"\emph{{{inside}}}"),
        Tag::Strong => format!(r"\textbf{{{inside}}}"),
        Tag::Strikethrough => format!(r"\sout{{{inside}}}"),
        Tag::Link { dest_url, .. } => format!(r"\href{{{}}}{{{inside}}}", escape_url(&dest_url)),
        Tag::Image { dest_url, .. } => {
            format!(r"\includegraphics[width=0.6\textwidth]{{{dest_url}}}")
        }
        Tag::Table(alignments) => {
            let column = |alignment: &Alignment| match alignment {
                Alignment::Center => "c|",
                Alignment::Right => "r|",
                Alignment::Left | Alignment::None => "l|",
            };
            let columns: String = alignments.iter().map(column).collect();
            let table =
                format!("\\begin{{tabular}}{{|{columns}}}\n\\hline\n{inside}\\end{{tabular}}");
            environment("center", &table)
        }
        Tag::TableHead | Tag::TableRow => children.join(" & ") + " \\\\ \\hline\n",
        _ => inside,
    }
}

fn environment(name: &str, inside: &str) -> String {
    format!("\\begin{{{name}}}\n{}\n\\end{{{name}}}\n\n", inside.trim_end_matches('\n'))
}

fn escape_url(url: &str) -> String {
    let escape = |byte: u8| match byte {
        b'%' | b'#' | b'&' => format!("\\{}", char::from(byte)),
        _ if byte.is_ascii_alphanumeric() || b"-_.:/?=@+,".contains(&byte) => {
            char::from(byte).to_string()
        }
        _ => format!("\\%{byte:02X}"),
    };
    url.bytes().map(escape).collect()
}
