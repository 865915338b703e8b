// Badges, labels and cards, in a grid in the middle of the page.

#import "style.typ": *

#show: base
#set page(margin: 0pt)
#set block(spacing: 0pt)

#let with-pronouns(person) = {
  strong(name(person.name))
  if person.pronouns != "" [ · #text(size: 0.8em, name(person.pronouns))]
}

#let framed(width, height, body) = {
  place(top + center, dy: 3mm, band(width - 6mm, 3.6mm))
  place(center + horizon, dy: 3mm, fitted(width - 10mm, height - 14mm, body))
}

#let badge(width, height, person) = {
  let cast = person.character != ""
  place(top + center, dy: 3mm, band(width - 6mm, 3.6mm))
  let code = if person.qr == none { 0mm } else { 24mm }
  if code > 0mm { place(right + horizon, dx: -2mm, dy: -2.5mm, image(bytes(person.qr), format: "svg", width: code)) }
  place(center + horizon, dx: -code / 2, dy: -2.5mm, fitted(width - 10mm - code, height - 26mm, {
    set par(leading: 0.4em)
    block(display(20pt, name(if cast { person.character } else { person.name })))
    block(above: 3.5mm, caption(if cast { person.faction } else { person.ticket }, size: 8.5pt))
  }))
  place(bottom + center, dy: -3mm, block(width: width - 6mm, height: 10mm, stroke: (top: 0.6pt + accent), grid(
    columns: (9mm, 1fr, 9mm),
    rows: 11mm,
    align: center + horizon,
    emblem(8.5mm, person.character + person.name),
    fitted(width - 26mm, 8mm, text(size: 11pt, if cast { with-pronouns(person) } else { name(person.pronouns) })),
  )))
}

#let envelope-label(width, height, person) = place(horizon, dx: 5mm, grid(
  columns: (21mm, auto),
  align: horizon,
  emblem(17mm, person.name),
  fitted(width - 31mm, height - 9mm, {
    block(text(size: 15pt, weight: "bold", name(person.name)))
    if person.character != "" { block(above: 3mm, display(10.5pt, name(person.character))) }
    block(above: 2.6mm, caption(if person.character != "" { person.faction } else { person.ticket }))
    if person.inside != "" { block(above: 2.6mm, text(size: 7.5pt, person.inside)) }
  }),
))

#let prop-label(width, height, prop) = place(horizon, dx: 3mm, grid(
  columns: (35mm, auto),
  align: horizon,
  image(bytes(prop.qr), format: "svg", width: 32mm),
  fitted(width - 43mm, height - 9mm, {
    block(display(14pt, name(if prop.name == "" { prop.number } else { prop.name })))
    if prop.name != "" { block(above: 3mm, caption(prop.number, size: 8pt)) }
    block(above: 3mm, text(size: 7.5pt, fill: muted, words.scan))
  }),
))

#let item-card(width, height, item) = framed(width, height, {
  emblem(19mm, item.name)
  block(above: 3mm, display(13pt, name(item.name)))
  block(above: 3mm, caption(item.kind))
  if item.bonuses.len() > 0 {
    block(above: 3.5mm, width: 100%, inset: 2.5mm, fill: tint, text(size: 10pt, strong(item.bonuses.join("\n"))))
  }
  block(above: 3mm, text(size: 8pt, item.detail))
  block(above: 4mm, text(size: 7.5pt, fill: muted, emph(item.owner)))
})

#let calibration-card(width, height, person) = framed(width, height, {
  let answers(pairs) = grid(
    columns: (1fr, auto),
    align: (left, right),
    inset: (x: 0.5mm, y: 1.5mm),
    stroke: (bottom: hairline),
    ..pairs.map(((topic, answer)) => (topic, strong(answer))).flatten(),
  )
  block(display(15pt, words.title))
  block(above: 3mm, below: 3mm, text(size: 12pt, with-pronouns(person)))
  answers(person.topics)
  block(above: 4mm, below: 1mm, caption(words.contact))
  answers(person.contact)
  block(above: 3.5mm, text(size: 7.5pt, emph(words.reminder)))
})

// Labels fit Avery L7163 on A4 and 5163 on Letter.
#let label-sheet = (
  a4: (width: 99.1mm, height: 38.1mm, columns: 2, rows: 7, gap: 2.5mm),
  letter: (width: 4in, height: 2in, columns: 2, rows: 5, gap: 0.1875in),
)
#let (draw, width, height, columns, rows, gap) = (
  badge: (draw: badge, width: 90mm, height: 60mm, columns: 2, rows: 4, gap: 0pt),
  label: (draw: envelope-label, ..label-sheet.at(common.paper)),
  prop: (draw: prop-label, ..label-sheet.at(common.paper)),
  item: (draw: item-card, width: 63mm, height: 88mm, columns: 3, rows: 3, gap: 0pt),
  calibration: (draw: calibration-card, width: 90mm, height: 125mm, columns: 2, rows: 2, gap: 0pt),
).at(common.kind)
#let is-sticker = common.kind in ("label", "prop")
#let cut = if not is-sticker { (paint: luma(55%), thickness: 0.3pt, dash: "dashed") }

#for cards in items.chunks(columns * rows) {
  page(place(center + horizon, grid(
    columns: (width,) * columns,
    rows: (height,) * rows,
    column-gutter: gap,
    align: if is-sticker { left } else { center },
    ..cards.map(card => grid.cell(stroke: cut, block(width: width, height: height, draw(width, height, card)))),
  )))
}
