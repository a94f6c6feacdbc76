// Turns MathML, as `xml` reads it, into typst's own maths.

#let elements(node) = node.children.filter(child => type(child) == dictionary)
#let plain(node) = if type(node) == str { node } else { node.children.map(plain).sum(default: "") }
#let attribute(node, name) = node.attrs.at(name, default: "")

// MathML's marks for an application of a function, a product and the like, which show nothing.
#let invisible = regex("^[\u{2061}-\u{2064}]?$")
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

// The text of `\text` and its kin, which may have the tags of HTML in it.
#let styled-words(node) = {
  if type(node) == str { return words(node) }
  let inside = node.children.map(styled-words).sum(default: [])
  if node.tag == "code" { box(raw(plain(node))) }
  else if node.tag == "b" { math.bold(inside) }
  else if node.tag == "i" { math.italic(plain(node)) }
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
  else if word in ("|", "‖", "/") and before == 0em { math.class("normal", glyph(word)) }
  else if word == "," and attribute(node, "rspace") == "0" { math.class("normal", glyph(word)) }
  else { glyph(word) }
}

// Lines of `aligned` meet at their signs. A matrix and `cases` are columns.
#let tabulated(node, rows) = {
  let first-cell = elements(node).map(elements).flatten().at(0, default: (attrs: (:)))
  let style = attribute(first-cell, "style")
  if "text-align: right" in style { rows.map(cells => cells.join($&$.body)).join(linebreak()) }
  else { math.mat(delim: none, align: if "left" in style { left } else { center }, column-gap: 0.9em, ..rows) }
}

// Whether this is the bracket of a `\left` or a `\right`, which grows with what it holds.
#let is-fence(node) = (
  node.tag == "mo"
    and attribute(node, "stretchy") != "false"
    and (attribute(node, "stretchy") == "true" or plain(node) in "()[]{}⌊⌋⌈⌉⟨⟩|‖".clusters())
)

#let above(base, mark, script) = {
  if mark in bars { math.overline(base) }
  else if mark == "⏞" { math.overbrace(base) }
  else if mark in accents { math.accent(base, accents.at(mark)) }
  else if mark in accents.values() { math.accent(base, mark) }
  else { math.attach(math.limits(base), t: script) }
}

#let below(base, mark, script, is-operator: false) = {
  if mark in bars { math.underline(base) }
  else if mark == "⏟" { math.underbrace(base) }
  else { math.attach(math.limits(base, inline: not is-operator), b: script) }
}

#let formula(node) = {
  let tag = node.tag
  let children = elements(node)
  let parts = children.map(formula)
  let whole = parts.sum(default: [])
  if tag == "mi" { identifier(node) }
  else if tag == "mo" { operator(node) }
  else if tag in ("mn", "mtext") { styled-words(node) }
  else if tag == "mspace" and "width" in node.attrs { h(length(attribute(node, "width"))) }
  else if tag == "msub" { math.attach(math.scripts(parts.at(0)), b: parts.at(1)) }
  else if tag == "msup" { math.attach(math.scripts(parts.at(0)), t: parts.at(1)) }
  else if tag in ("msubsup", "munderover") { math.attach(parts.at(0), b: parts.at(1), t: parts.at(2)) }
  else if tag == "mover" { above(parts.at(0), plain(children.at(1)), parts.at(1)) }
  else if tag == "munder" { below(parts.at(0), plain(children.at(1)), parts.at(1), is-operator: children.first().tag == "mo") }
  else if tag == "mfrac" and "linethickness" in node.attrs { math.vec(delim: none, ..parts) }
  else if tag == "mfrac" and attribute(node, "displaystyle") == "true" { math.display(math.frac(..parts)) }
  else if tag == "mfrac" { math.frac(..parts) }
  else if tag == "msqrt" { math.sqrt(whole) }
  else if tag == "mroot" { math.root(parts.at(1), parts.at(0)) }
  else if tag == "mtable" { tabulated(node, children.map(row => elements(row).map(formula))) }
  else if tag == "mphantom" { hide(whole) }
  else if tag == "mrow" and children.len() > 1 and (is-fence(children.first()) or is-fence(children.last())) { math.class("normal", math.lr(whole)) }
  else { whole }
}
