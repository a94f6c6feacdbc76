// Typesets booklet.xml, which is XHTML with MathML. Its text is only ever data.
#import "maths.typ": attribute, elements, formula, plain

#let booklet = xml("booklet.xml").first()
#let about = booklet.attrs
#let rule = 0.5pt + luma(60)
#let shade = luma(238)
// An example or a table up to this height is never split between pages.
#let tallest-unsplit = 10cm
#let tallest-picture = 9cm

#let child(node, tag) = elements(node).find(it => it.tag == tag)
#let classes(node) = attribute(node, "class").split()
#let rows-of(table) = elements(table).map(elements).flatten().map(elements)

#let kept-together(body, ..style) = layout(room => {
  let height = measure(body, width: room.width).height
  block(breakable: height > tallest-unsplit, ..style, body)
})

// Lines as they are written. One that is too long goes on below, indented.
#let verbatim(source) = {
  set par(justify: false, hanging-indent: 1.5em, spacing: 0.55em, leading: 0.55em)
  show regex("\S{40,}"): word => word.text.clusters().map(box).join()
  for line in source.trim("\n", at: end, repeat: false).split("\n") {
    par(raw(if line == "" { " " } else { line }))
  }
}

#let example(node) = {
  let (headings, ..rows) = rows-of(node)
  let is-dialogue = "dialogue" in classes(node)
  let heading-cell(it) = table.cell(fill: shade, stroke: rule, inset: 5pt, text(0.9em, strong(plain(it))))
  let cell(it) = if it.tag == "th" {
    table.cell(colspan: 2, align: center, stroke: rule, inset: 5pt, text(0.9em, emph(plain(it))))
  } else {
    verbatim(plain(it))
  }
  let cells = table(
    columns: (1fr,) * headings.len(),
    stroke: (x: rule, y: none),
    inset: (x: 5pt, y: if is-dialogue { 3.5pt } else { 6pt }),
    table.header(..headings.map(heading-cell)),
    ..rows.flatten().map(cell),
  )
  let space = if "continued" in classes(node) { 0pt } else { 0.9em }
  block(above: space, kept-together(cells, stroke: rule))
}

// A picture has its own size, unless that is too large for the page.
#let picture(path) = layout(room => {
  // Given the bytes, typst goes by what they are, as a browser does, and not by the file's name.
  let source = read(path, encoding: none)
  let natural = measure(image(source))
  let scale = calc.min(1, room.width / natural.width, tallest-picture / natural.height)
  image(source, width: natural.width * scale)
})

#let alignment-of(cell) = {
  let style = attribute(cell, "style")
  if "center" in style { center } else if "right" in style { right } else { left }
}

#let prose(node) = {
  // An empty word between two blocks would make a blank paragraph.
  if type(node) == str { return node.split(regex("[ \n\t]+")).map(word => if word == "" [] else [#word]).join([ ]) }
  let tag = node.tag
  let inside(node) = node.children.map(prose).sum(default: [])
  if tag == "math" { math.equation(block: attribute(node, "display") == "block", formula(node)) }
  else if tag == "p" { parbreak() + inside(node) + parbreak() }
  else if tag.match(regex("^h[1-6]$")) != none { heading(level: calc.max(2, int(tag.last())), inside(node)) }
  else if tag == "em" { emph(inside(node)) }
  else if tag in ("strong", "th") { strong(inside(node)) }
  else if tag == "del" { strike(inside(node)) }
  else if tag == "code" { raw(plain(node)) }
  else if tag == "br" { linebreak() }
  else if tag == "hr" { line(length: 100%, stroke: rule) }
  else if tag == "a" { link(node.attrs.href, inside(node)) }
  else if tag == "img" { box(picture(node.attrs.src)) }
  else if tag == "figure" { align(center, block(above: 1.2em, below: 1.2em, inside(node))) }
  else if tag == "blockquote" { quote(block: true, inside(node)) }
  else if tag == "ul" { list(..elements(node).map(inside)) }
  else if tag == "ol" { enum(start: int(node.attrs.at("start", default: 1)), ..elements(node).map(inside)) }
  else if tag == "pre" {
    let language = attribute(child(node, "code"), "class").trim("language-", at: start)
    let code = raw(plain(node).trim("\n", at: end), block: true, lang: language)
    block(width: 100%, fill: luma(246), inset: 7pt, code)
  }
  else if tag == "table" and "example" in classes(node) { example(node) }
  else if tag == "table" {
    let (headings, ..rows) = rows-of(node)
    set par(justify: false)
    align(center, block(above: 1.1em, below: 1.1em, kept-together(table(
      columns: headings.len(),
      align: headings.map(it => alignment-of(it) + horizon),
      fill: (_, row) => if row == 0 { shade },
      stroke: rule,
      inset: (x: 7pt, y: 6pt),
      table.header(..headings.map(prose)),
      ..rows.flatten().map(prose),
    ))))
  }
  else { inside(node) }
}

#let chapter(node) = {
  let (header, ..body) = elements(node)
  if about.flow == "paged" { pagebreak(weak: true) }
  [#heading(level: 1, plain(child(header, "h1")))#label(node.attrs.id)]
  let conditions = child(header, "dl")
  if conditions != none {
    let cells = elements(conditions).map(plain)
    block(below: 1.4em, grid(columns: 2, column-gutter: 1em, row-gutter: 0.6em, ..cells))
  }
  body.map(prose).sum(default: [])
}

#let cover(node) = page(header: none, footer: none, {
  let (title, kind, date, contents) = elements(node)
  let row((letter, name, limits)) = {
    let target = label(child(name, "a").attrs.href.trim("#"))
    let page-number = context counter(page).at(target).first()
    (strong(plain(letter)), link(target, plain(name)), text(0.85em, luma(70), plain(limits)), page-number)
  }
  set align(center)
  set par(justify: false)
  set text(hyphenate: false)
  v(2fr)
  block(text(28pt, strong(plain(title))))
  block(above: 2.6em, text(18pt, plain(kind)))
  block(above: 1.6em, text(13pt, plain(date)))
  v(1.2fr)
  set text(12pt)
  block(width: 88%, table(
    columns: (auto, 1fr, auto, auto),
    align: (left, left, right, right),
    stroke: none,
    inset: 7pt,
    table.hline(),
    ..rows-of(contents).map(row).flatten(),
    table.hline(),
  ))
  v(3fr)
})

#set document(title: about.title, date: none)
// With ligatures, this font would make a dash of an answer such as `--`.
#set text(font: "New Computer Modern", size: 11pt, lang: about.lang, ligatures: false)
#set par(justify: true, leading: 0.6em, spacing: 0.95em)
#set list(indent: 1em, spacing: 0.75em)
#set enum(indent: 1em, spacing: 0.75em)
#set page(
  paper: "a4",
  margin: (x: 2cm, top: 2.5cm, bottom: 2.3cm),
  header: if about.contest + about.date != "" {
    set text(9.5pt)
    let columns = grid(columns: (1fr, auto), gutter: 2em, about.contest, about.date)
    block(stroke: (bottom: rule), inset: (bottom: 5pt), columns)
  },
  footer: context {
    set text(9.5pt)
    // Teams take a booklet apart, so each page says whose it is.
    let problem = query(heading.where(level: 1).before(here())).at(-1, default: (body: none))
    let number = [#about.page #counter(page).display() #about.of #counter(page).final().first()]
    grid(columns: (1fr, auto), gutter: 2em, if about.flow == "paged" { problem.body }, number)
  },
)
// The font for maths has no Cyrillic letters.
#show math.equation: set text(font: ("New Computer Modern Math", "New Computer Modern"))
#show raw: set text(9pt)
#show heading: set text(hyphenate: false)
#show heading: set par(justify: false)
#show heading: set block(above: 1.3em, below: 0.7em)
#show heading.where(level: 1): set text(19pt)
#show heading.where(level: 1): set block(above: 1.8em)
#show heading.where(level: 2): set text(13pt)

#for part in elements(booklet) {
  if part.tag == "article" { chapter(part) } else { cover(part) }
}
