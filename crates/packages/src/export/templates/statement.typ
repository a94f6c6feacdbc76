// Typesets page.xml, a statement in XHTML with MathML. Its text is only ever data.
#set document(date: none)
#set page(paper: "a4", margin: 2cm)
#set text(size: 11pt)

#let elements(node) = node.children.filter(child => type(child) == dictionary)
#let plain(node) = if type(node) == str { node } else { node.children.map(plain).sum(default: "") }

#let formula(node) = {
  let parts = elements(node).map(formula)
  let (tag, word) = (node.tag, plain(node))
  let single = word.codepoints().len() == 1
  if tag == "mi" and not single { math.op(word) }
  else if tag == "mi" and node.attrs.at("mathvariant", default: "") == "normal" { math.upright(word) }
  else if tag == "mo" and word.match(regex("^[\u{2061}-\u{2064}]?$")) != none { [] }
  else if tag in ("mi", "mo") and single { $#symbol(word)$.body }
  else if tag == "mo" { math.op(word) }
  else if tag in ("mn", "mtext") { math.upright(word) }
  else if tag == "mspace" { h(float(node.attrs.at("width", default: "0").trim(regex("[a-z]+"))) * 1em) }
  else if tag in ("msub", "munder") { math.attach(parts.at(0), b: parts.at(1)) }
  else if tag == "msup" { math.attach(parts.at(0), t: parts.at(1)) }
  else if tag == "mover" and plain(elements(node).at(1)) in ("‾", "¯", "\u{304}", "\u{305}") { math.overline(parts.at(0)) }
  else if tag == "mover" { math.attach(math.limits(parts.at(0)), t: parts.at(1)) }
  else if tag in ("msubsup", "munderover") { math.attach(parts.at(0), b: parts.at(1), t: parts.at(2)) }
  else if tag == "mfrac" and "linethickness" in node.attrs { math.vec(delim: none, ..parts) }
  else if tag == "mfrac" { math.frac(..parts) }
  else if tag == "msqrt" { math.sqrt(parts.sum(default: [])) }
  else if tag == "mroot" { math.root(parts.at(1), parts.at(0)) }
  else if tag == "mtable" { math.mat(delim: none, align: left, ..elements(node).map(row => elements(row).map(formula))) }
  else if tag == "mphantom" { hide(parts.sum(default: [])) }
  else if tag == "mrow" { math.lr(parts.sum(default: [])) }
  else { parts.sum(default: []) }
}

#let prose(node) = {
  if type(node) == str { return node.split(regex("[ \n\t]+")).map(word => [#word]).join([ ]) }
  let tag = node.tag
  if tag == "math" { return math.equation(block: "display" in node.attrs, formula(node)) }
  if tag == "pre" { return raw(plain(node).trim("\n", at: end), block: true) }
  let inside(node) = node.children.map(prose).sum(default: [])
  if tag == "p" { parbreak() + inside(node) + parbreak() }
  else if tag.match(regex("^h[1-6]$")) != none { heading(level: int(tag.last()), inside(node)) }
  else if tag == "em" { emph(inside(node)) }
  else if tag in ("strong", "th") { strong(inside(node)) }
  else if tag == "del" { strike(inside(node)) }
  else if tag == "code" { raw(plain(node)) }
  else if tag == "br" { linebreak() }
  else if tag == "hr" { line(length: 100%) }
  else if tag == "a" { link(node.attrs.href, inside(node)) }
  else if tag == "img" { image(node.attrs.src, width: 60%) }
  else if tag == "blockquote" { quote(block: true, inside(node)) }
  else if tag == "ul" { list(..elements(node).map(inside)) }
  else if tag == "ol" { enum(start: int(node.attrs.at("start", default: 1)), ..elements(node).map(inside)) }
  else if tag == "table" {
    let rows = elements(node).map(elements).flatten().map(elements)
    let width = if "class" in node.attrs { 1fr } else { auto }
    table(columns: (width,) * rows.first().len(), stroke: 0.5pt, ..rows.flatten().map(prose))
  }
  else { inside(node) }
}

#prose(xml("page.xml").first())
