// Turns MathML, as `xml` reads it, into typst's own maths.

#let elements(node) = node.children.filter(child => type(child) == dictionary)
#let plain(node) = if type(node) == str { node } else { node.children.map(plain).sum(default: "") }
#let attribute(node, name) = node.attrs.at(name, default: "")
#let has-style(node, declaration) = declaration in attribute(node, "style")

#let column-alignment(cell) = {
  if has-style(cell, "text-align: right") { right }
  else if has-style(cell, "text-align: left") { left }
  else { center }
}

// MathML's marks for an application of a function, a product and the like, which show nothing.
#let invisible = regex("^[\u{2061}-\u{2064}]?$")
#let large-operator = regex("^[∏∐∑⋀⋁⋂⋃⨀-⨉]$")
#let bars = ("‾", "_", "\u{305}", "\u{332}")
#let accents = (
  "^": "\u{302}", "ˆ": "\u{302}", "~": "\u{303}", "˜": "\u{303}", "˙": "\u{307}", "¨": "\u{308}",
  "¯": "\u{304}", "ˇ": "\u{30c}", "˘": "\u{306}", "´": "\u{301}", "`": "\u{300}", "→": "\u{20d7}", "←": "\u{20d6}",
)

#let length(written) = {
  let number = written.match(regex("^-?[0-9]*\.?[0-9]+"))
  if number == none { 0em } else { float(number.text) * 1em }
}

#let glyph(character) = $#symbol(character)$.body

#let words(written) = math.class("normal", math.upright(written))

// The font for maths has bold and italic forms of Latin and Greek letters only.
#let in-text-font(node, ..style) = box(text(font: "New Computer Modern", ..style, plain(node)))

// The text of `\text` and its kin, which may have the tags of HTML in it.
#let styled-words(node) = {
  if type(node) == str { return words(node) }
  let inside = node.children.map(styled-words).sum(default: [])
  if node.tag == "code" { box(raw(plain(node))) }
  else if node.tag == "b" { in-text-font(node, weight: "bold") }
  else if node.tag in ("i", "em") { in-text-font(node, style: "italic") }
  else if node.tag == "s" { math.cancel(inside, angle: 90deg) }
  else { inside }
}

#let identifier(node) = {
  let word = plain(node)
  if word.clusters().len() != 1 { words(word) }
  else if attribute(node, "mathvariant") == "normal" { math.upright(glyph(word)) }
  else { glyph(word) }
}

#let operator(node) = {
  let word = plain(node)
  let before = length(attribute(node, "lspace"))
  let after = length(attribute(node, "rspace"))
  if word.match(invisible) != none { h(before + after) }
  else if word == "mod" { h(before) + math.class("normal", math.upright(word)) + h(after) }
  else if word.match(regex("^\p{L}{2}")) != none { math.op(word, limits: "movablelimits" in node.attrs) }
  else if word.clusters().len() > 1 { math.class("relation", math.upright(word)) }
  else if "minsize" in node.attrs { math.stretch(glyph(word), size: length(node.attrs.minsize)) }
  // `\dots` comes as three of these.
  else if word == "." { h(0.08em) + math.class("normal", glyph(word)) + h(0.08em) }
  else if word in ("|", "‖", "/") and before == 0em { math.class("normal", glyph(word)) }
  else if word == "," and attribute(node, "rspace") == "0" { math.class("normal", glyph(word)) }
  else { glyph(word) }
}

// A row's entries in a matrix. Two cells of `aligned` make one entry, and meet at their sign.
#let entries(row, formula) = {
  let meeting-point = $&$.body
  let entries = ()
  for cell in elements(row) {
    let body = formula(cell)
    if has-style(cell, "padding-left: 0") and entries != () { entries.last() += body }
    else if column-alignment(cell) == right { entries.push(body + meeting-point) }
    else if column-alignment(cell) == left { entries.push(meeting-point + body) }
    else { entries.push(body) }
  }
  entries
}

// An `array` with lines, which a matrix would draw past its corners.
#let ruled(node, formula) = {
  let strokes(node) = {
    let sides = ("left", "top", "right").filter(side => has-style(node, "border-" + side))
    sides.map(side => (side, 0.4pt)).to-dict()
  }
  let rows = elements(node).map(elements).filter(row => row != ())
  let columns = calc.max(..rows.map(array.len))
  let cell(it) = grid.cell(
    stroke: strokes(it),
    align: horizon + column-alignment(it),
    // A last `\hline` comes as a row with nothing in it.
    if it.children != () { pad(0.4em, math.equation(formula(it))) },
  )
  let filler(row) = grid.cell(stroke: (top: strokes(row.first()).at("top", default: none)))[]
  let cells = rows.map(row => row.map(cell) + (filler(row),) * (columns - row.len()))
  box(baseline: 50% - 0.25em, stroke: strokes(node), grid(columns: columns, ..cells.flatten()))
}

// A matrix, an `array`, `cases`, `aligned` and their kin.
#let tabulated(node, formula) = {
  let rows = elements(node)
  let cells = rows.map(elements).flatten()
  if cells == () { return [] }
  if (node, ..cells).any(it => has-style(it, "border-")) { return ruled(node, formula) }
  let (sized, row-gap) = {
    if attribute(node, "scriptlevel") == "1" { (math.script, 0.1em) }
    else if attribute(node, "displaystyle") == "true" { (math.display, 0.5em) }
    else { (math.inline, 0.3em) }
  }
  let matrix = rows.map(row => entries(row, formula).map(sized))
  math.mat(delim: none, row-gap: row-gap, column-gap: 0.9em, ..matrix)
}

// Whether this is the bracket of a `\left` or a `\right`, which grows with what it holds.
#let is-fence(node) = (
  node.tag == "mo"
    and attribute(node, "stretchy") != "false"
    and (attribute(node, "stretchy") == "true" or plain(node) in "()[]{}⌊⌋⌈⌉⟨⟩|‖".clusters())
)

// What lies between `\left` and `\right`, with its brackets.
#let fenced(children, parts) = {
  let part((index, child)) = {
    let is-end = index in (0, children.len() - 1)
    if is-end and is-fence(child) and plain(child) in ("|", "‖") { glyph(plain(child)) }
    else if not is-end and attribute(child, "stretchy") == "true" and "minsize" not in child.attrs { math.mid(glyph(plain(child))) }
    else { parts.at(index) }
  }
  math.class("normal", math.lr(children.enumerate().map(part).sum()))
}

// Whether a sign's limits go beside it within a line of text, as those of `\sum` do without `\limits`.
#let has-movable-limits(node) = {
  let is-sign = plain(node).match(large-operator) != none
  node.attrs.at("movablelimits", default: repr(is-sign)) == "true"
}

#let framed(body) = box(stroke: 0.4pt, inset: 0.3em, {
  // Without these, a formula is measured as a line of text is, and sticks out of its frame.
  set text(top-edge: "bounds", bottom-edge: "bounds")
  set par(leading: 0pt)
  math.equation(math.display(body))
})

// A row, with what `\boxed`, `\color` and `\displaystyle` ask of it.
#let styled-row(node, body) = {
  let colour = attribute(node, "style").match(regex("^color:(#[0-9A-Fa-f]{6});"))
  if attribute(node, "displaystyle") == "true" { body = math.display(body) }
  if colour != none { body = text(fill: rgb(colour.captures.first()), body) }
  if has-style(node, "border:") { body = framed(body) }
  body
}

#let cancelled(notation, body) = math.cancel(
  body,
  inverted: "updiagonalstrike" not in notation,
  cross: notation.split().len() > 1,
)

#let above(base, mark, script) = {
  if mark in bars { math.overline(base) }
  else if mark == "⏞" { math.overbrace(base) }
  else if mark in accents { math.accent(base, accents.at(mark)) }
  else if mark in accents.values() { math.accent(base, mark) }
  else { math.attach(math.limits(base), t: script) }
}

#let below(base, mark, script, is-movable: false) = {
  if mark in bars { math.underline(base) }
  else if mark == "⏟" { math.underbrace(base) }
  else { math.attach(math.limits(base, inline: not is-movable), b: script) }
}

#let formula(node) = {
  let tag = node.tag
  if tag == "mtable" { return tabulated(node, formula) }
  let children = elements(node)
  let parts = children.map(formula)
  let whole = parts.sum(default: [])
  if tag == "mi" { identifier(node) }
  else if tag == "mo" { operator(node) }
  else if tag in ("mn", "mtext") { styled-words(node) }
  else if tag == "mspace" and "width" in node.attrs { h(length(attribute(node, "width"))) }
  else if tag == "msub" { math.attach(math.scripts(parts.at(0)), b: parts.at(1)) }
  else if tag == "msup" { math.attach(math.scripts(parts.at(0)), t: parts.at(1)) }
  else if tag == "msubsup" { math.attach(parts.at(0), b: parts.at(1), t: parts.at(2)) }
  else if tag == "munderover" {
    let base = math.limits(parts.at(0), inline: not has-movable-limits(children.first()))
    math.attach(base, b: parts.at(1), t: parts.at(2))
  }
  else if tag == "mover" { above(parts.at(0), plain(children.at(1)), parts.at(1)) }
  else if tag == "munder" { below(parts.at(0), plain(children.at(1)), parts.at(1), is-movable: has-movable-limits(children.first())) }
  else if tag == "mfrac" and "linethickness" in node.attrs { math.vec(delim: none, ..parts) }
  else if tag == "mfrac" and attribute(node, "displaystyle") == "true" { math.display(math.frac(..parts)) }
  else if tag == "mfrac" { math.frac(..parts) }
  else if tag == "msqrt" { math.sqrt(whole) }
  else if tag == "mroot" { math.root(parts.at(1), parts.at(0)) }
  else if tag == "menclose" { cancelled(attribute(node, "notation"), whole) }
  else if tag == "mphantom" { hide(whole) }
  else if tag == "mrow" and children.len() > 1 and (is-fence(children.first()) or is-fence(children.last())) { styled-row(node, fenced(children, parts)) }
  else if tag == "mrow" { styled-row(node, whole) }
  else { whole }
}
