// The character sheet, for a packet or left blank.

#import "style.typ": *

#let half = (full - 6mm) / 2
#let small = text.with(size: 8pt)
// An empty cell is as tall as handwriting needs.
#let or-room(string) = if string == "" { box(height: 3.4mm) } else { string }

#let side-by-side(..columns) = block(spacing: 0pt, grid(columns: (half, half), column-gutter: 6mm, ..columns))
#let halves(rows) = if rows.len() == 0 { () } else { rows.chunks(calc.ceil(rows.len() / 2)) }
#let captions(widths, names) = row(widths, names.map(caption.with(size: 6pt)), y: 1.1mm)

#let fact(label, value) = block(breakable: false)[#caption(label, size: 6pt) \ #text(size: 10pt, or-room(value))]

#let facts(pairs) = {
  let is-long(pair) = pair.last().len() > 60
  for four in pairs.filter(pair => not is-long(pair)).chunks(4) {
    row((full / 4,) * 4, four.map(pair => fact(..pair)) + (none,) * (4 - four.len()))
  }
  for (label, value) in pairs.filter(is-long) { row((full,), ([#caption(label, size: 6pt) \ #value],), length: value.len()) }
}

#let attribute-head(width, name, rating, armor, energy) = block(breakable: false, stack(
  dir: ltr,
  block(width: width - 9mm, {
    display(11pt, name)
    linebreak()
    if energy { small[#words.energy #box(width: 6mm, stroke: (bottom: hairline))] }
    if armor != none { small[#words.armor #bold(armor)] }
  }),
  block(width: 9mm, height: 9mm, radius: 50%, fill: white, stroke: 1pt + accent, align(center + horizon, bold(size: 14pt, rating))),
))

#let attributes(traits, energy) = {
  let count = if calc.rem(traits.len(), 3) == 0 { 3 } else { calc.clamp(traits.len(), 1, 4) }
  let width = (full + 2.5mm) / count - 2.5mm
  let card(trait) = {
    attribute-head(width - 4.4mm, trait.name, trait.rating, trait.armor, energy)
    if trait.lines.len() > 0 { block(above: 1.6mm, breakable: false, small(trait.lines.join("\n"))) }
    for _ in range(trait.blanks) { block(above: 1.6mm, width: 100%, height: 3.4mm, stroke: (bottom: hairline)) }
  }
  grid(columns: (width,) * count, gutter: 2.5mm, inset: 2.2mm, fill: tint, stroke: 0.6pt + accent, ..traits.map(card))
}

#let skill-widths = (26mm, 12mm, half - 38mm)
#let skill(trait) = {
  let tone = if trait.rating == "0" { text.with(fill: muted) } else { bold }
  let notes = trait.lines.join(", ") + ""
  let room = if trait.rating == "" { or-room("") }
  row(skill-widths, (tone(trait.name) + room, align(center, tone(trait.rating)), small(notes)), length: notes.len(), y: 1.3mm)
}

#let held-row(held) = row(
  (half - 8mm, 8mm),
  ([#bold(or-room(held.name)) #small(held.choices)], align(right, held.points)),
  length: held.choices.len(),
  y: 1.3mm,
)

#let ruled(list, width) = {
  let widths = list.widths.map(share => width * share / list.widths.sum())
  head(list.title, above: 0pt)
  if list.head.len() > 0 { captions(widths, list.head) }
  for cells in list.rows { row(widths, cells.map(or-room), length: cells.join().len(), y: 1.3mm) }
}

// With no ratings, a sheet has room to say what each thing does.
#let has-room(data) = data.attributes.len() + data.skills.len() == 0

// The price is left out, as it would be taken for the rank.
#let explained-row(held) = row(
  (46mm, full - 46mm),
  (bold(held.name) + if held.choices != "" { small(fill: muted, "\n" + held.choices) }, held.text),
  length: calc.max(held.text.len(), 3 * held.choices.len()),
)

#let sheet(data, explains: false) = {
  title(name(data.name), aside: data.aside)
  v(-2mm)
  facts(data.facts)
  if data.attributes.len() > 0 {
    head(words.attributes, above: 5mm, below: 2.5mm)
    attributes(data.attributes, data.energy)
  }
  if data.skills.len() > 0 {
    head(words.skills, above: 5mm)
    side-by-side(..halves(data.skills).map(traits => {
      captions(skill-widths, (words.skill, words.rating, data.skill-notes))
      traits.map(skill).join()
    }))
  }
  if data.held.len() > 0 {
    head(data.held-title, above: 5mm)
    if explains { data.held.map(explained-row).join() } else {
      side-by-side(..halves(data.held).map(held => held.map(held-row).join()))
    }
  }
  v(5mm)
  if data.tables.len() == 1 { ruled(data.tables.first(), full) } else { side-by-side(..data.tables.map(list => ruled(list, half))) }
  block(above: 3mm, breakable: false, small(fill: muted, data.notes.join(" ") + ""))
}
