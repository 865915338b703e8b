// The character sheet, for a packet or left blank.

#import "style.typ": *

// An empty cell is as tall as handwriting needs.
#let or-room(string) = if string == "" { box(height: 3.2mm) } else { string }

#let ruled(widths, header, rows, ..options) = grid(
  columns: widths,
  inset: (x: 1mm, y: 1.25mm),
  stroke: (bottom: hairline),
  ..options,
  ..if header.len() > 0 { (grid.header(..header.map(caption.with(size: 6pt))),) },
  ..rows.flatten(),
)

#let side-by-side(..columns) = grid(columns: (1fr,) * columns.pos().len(), column-gutter: 6mm, ..columns)
#let halves(rows) = if rows.len() == 0 { () } else { rows.chunks(calc.ceil(rows.len() / 2)) }

#let facts(pairs) = grid(
  columns: (1fr,) * 4,
  column-gutter: 4mm,
  inset: (y: 1.5mm),
  stroke: (bottom: hairline),
  ..pairs.map(((label, value)) => grid.cell(
    colspan: if value.len() > 110 { 4 } else if value.len() > 50 { 2 } else { 1 },
    [#caption(label, size: 6pt) \ #text(size: 9.5pt, or-room(value))],
  )),
)

#let attribute(trait) = {
  grid(
    columns: (1fr, 9mm),
    align: (left + horizon, center + horizon),
    {
      display(11pt, trait.name)
      linebreak()
      text(size: 7.5pt, if trait.armor == none [#words.energy #box(width: 7mm, stroke: (bottom: hairline))] else {
        [#words.armor #strong(trait.armor)]
      })
    },
    box(width: 9mm, height: 9mm, radius: 50%, fill: white, stroke: 1pt + accent, text(14pt, strong(trait.rating))),
  )
  set block(above: 1.6mm)
  for line in trait.lines { block(text(size: 7.5pt, line)) }
  for _ in range(trait.blanks) { block(width: 100%, height: 3mm, stroke: (bottom: hairline)) }
}

#let attributes(traits) = grid(
  columns: (1fr,) * if calc.rem(traits.len(), 3) == 0 { 3 } else { calc.clamp(traits.len(), 1, 4) },
  gutter: 2.5mm,
  inset: 2.2mm,
  ..traits.map(trait => grid.cell(fill: tint, stroke: 0.6pt + accent, attribute(trait))),
)

#let skill(trait) = if trait.rating == "0" {
  (text(fill: muted, trait.name), text(fill: muted, "0"), text(size: 7.5pt, trait.lines.join(", ")))
} else {
  (strong(trait.name), strong(trait.rating), text(size: 7.5pt, trait.lines.join(", ")))
}

#let sheet(data) = {
  title(name(data.name), aside: words.sheet)
  facts(data.facts)
  head(words.attributes, above: 4.5mm)
  attributes(data.attributes)
  head(words.skills, above: 4.5mm)
  side-by-side(..halves(data.skills).map(half => ruled(
    (2fr, auto, 3fr), (words.skill, words.rating, data.skill-notes), half.map(skill), align: (left, center, left),
  )))
  if data.held.len() > 0 {
    head(data.held-title, above: 4.5mm)
    let row(held) = ([#strong(or-room(held.name)) #text(size: 7.5pt, held.choices)], held.points)
    let columns = halves(data.held).map(half => ruled((1fr, 8mm), (), half.map(row), align: (left, right)))
    side-by-side(..columns, ..([],) * (2 - columns.len()))
  }
  block(above: 4.5mm, side-by-side(..data.tables.map(list => {
    head(list.title)
    ruled(list.widths.map(share => share * 1fr), list.head, list.rows.map(row => row.map(or-room)))
  })))
  block(above: 3mm, text(size: 7.5pt, fill: muted, data.notes.join(" ")))
}
