// Packets, each a whole number of two-sided sheets.

#import "style.typ": *
#import "sheet.typ": halves, ruled, sheet, side-by-side

#show: base

#let (page-width, page-height) = (a4: (210mm, 297mm), letter: (8.5in, 11in)).at(common.paper)
#let width = page-width - 34mm
#let has(part) = part in common.parts

#let cover(packet) = {
  let inner = width - 20mm
  set align(center)
  set block(spacing: 0pt)
  place(top, dy: -7mm, rect(width: width, height: page-height - 32mm, stroke: 1.2pt + accent))
  place(top, dy: -4mm, band(width - 6mm, 8mm))
  place(bottom, dy: -2mm, band(width - 6mm, 8mm))
  v(14mm)
  fitted(inner, 26mm, {
    block(caption(common.genre, size: 9pt))
    block(above: 4mm, display(21pt, fill: black, name(common.event)))
    block(above: 3.5mm, text(size: 9.5pt, fill: muted, common.dates))
  })
  v(1fr)
  if packet.portrait == none { emblem(58mm) } else {
    box(radius: 50%, clip: true, stroke: 2pt + accent, image(packet.portrait, width: 58mm, height: 58mm))
  }
  v(0.7fr)
  fitted(inner, 48mm, {
    set par(leading: 0.42em)
    block(display(33pt, name(packet.character)))
    if packet.faction != "" {
      block(above: 7mm, inset: (x: 7mm, y: 2.8mm), stroke: (y: 0.7pt + accent), display(13pt, fill: black, packet.faction))
    }
  })
  v(1fr)
  block(width: inner, grid(
    columns: (1fr, 50mm),
    column-gutter: 5mm,
    align: (left + horizon, center + horizon),
    fitted(inner - 55mm, 54mm, {
      block(caption(words.played-by, size: 8pt))
      block(above: 3.5mm, text(size: 21pt, weight: "bold", name(packet.player)))
      if packet.pronouns != "" { block(above: 3.5mm, text(size: 11pt, name(packet.pronouns))) }
      block(above: 8mm, text(fill: muted)[#words.show \ #words.private])
    }),
    {
      image(bytes(packet.qr), format: "svg", width: 50mm)
      text(font: "DejaVu Sans Mono", size: 15pt, weight: "bold", packet.short)
    },
  ))
  v(17mm)
}

#let paragraph(part) = {
  let body = part.spans.map(((string, bold, italic, struck)) => {
    let span = if bold { strong(string) } else { string }
    if italic { span = emph(span) }
    if struck { strike(span) } else { span }
  }).join()
  set text(dir: rtl) if part.spans.len() > 0 and is-rtl(part.spans.first().first())
  if part.heading { block(sticky: true, above: 1.3em, body) } else if part.depth == 0 { par[#body] } else {
    block(above: 0.75em, grid(columns: (part.depth * 1.6em, 1fr), align(end, part.marker + h(0.5em)), body))
  }
}

#let prose(blocks, scale: 1) = {
  set text(font: look.prose, size: look.size * scale)
  set par(leading: 0.6em, spacing: 1.05em)
  blocks.map(paragraph).join()
}

#let story(part) = {
  head(name(part.title))
  if not part.secret { prose(part.blocks) } else {
    block(width: 100%, inset: 4mm, stroke: (paint: accent, thickness: 0.8pt, dash: "dashed"), {
      block(sticky: true, below: 3mm, caption(words.secret))
      prose(part.blocks)
    })
  }
}

#let glossary(heading, entries) = if entries.len() > 0 {
  head(heading)
  grid(
    columns: (46mm, 1fr),
    inset: (y: 1.5mm, right: 2mm),
    stroke: (_, row) => if row > 0 { (top: hairline) },
    ..entries.map(((term, meaning)) => (strong(term), meaning)).flatten(),
  )
}

#let explained(data, whose) = {
  let term(held) = [#held.name#if held.choices != "" [\ #text(size: 7.5pt, weight: "regular", held.choices)]]
  glossary(words.motivations + whose, data.details)
  glossary(data.held-title + whose, data.held.map(held => (term(held), held.text)))
  glossary(words.equipment + whose, data.items)
}

#let rules-page = if has("rules") and common.rules.len() > 0 {
  pagebreak(weak: true)
  title(words.rules, aside: common.genre)
  fitted(width, page-height - 72mm, grid(
    columns: (42mm, 1fr),
    inset: (y: 3.3mm, right: 3mm),
    stroke: (bottom: hairline),
    ..common.rules.map(((heading, body)) => (display(10.5pt, heading), text(font: look.prose, size: look.size, body))).flatten(),
  ))
  place(bottom, fitted(width, 10mm, text(size: 7pt, fill: muted, common.credit)))
}

#let safety-page = if has("safety") {
  let safety = common.safety
  pagebreak(weak: true)
  title(words.safety, aside: safety.rating)
  grid(columns: (1fr, 1fr), gutter: 4mm, inset: 4mm, ..safety.phrases.map(((phrase, meaning)) => grid.cell(
    fill: tint, stroke: 1.2pt + accent, align: center,
    [#text(size: 13pt, weight: "bold", phrase) #block(above: 3mm, text(size: 9pt, meaning))],
  )))
  head(words.help)
  set text(size: 9pt)
  par(words.any-staff)
  for (role, names) in safety.help { par[#strong(role + ":") #names] }
  head(words.conduct)
  prose(safety.conduct, scale: 0.9)
  if safety.ingredients.len() + safety.notices.len() > 0 { head(words.ingredients) }
  let topics = safety.ingredients.map(((topic, strength)) => (strong(topic), strength))
  text(size: 8pt, side-by-side(..halves(topics).map(half => ruled((1fr, 2.2fr), (), half))))
  for notice in safety.notices { par(text(font: look.prose, size: look.size * 0.9, notice)) }
}

// What would be a blank back.
#let notes-page = place(top + left, dx: 17mm, dy: 21mm, block(width: width, {
  title(words.notes)
  curve(stroke: hairline, ..range(1, int((page-height - 55mm) / 9mm)).map(row => path(((0pt, row * 9mm), (width, row * 9mm)))).join())
}))

#let running(left-side, right-side) = fitted(width, 7mm, grid(
  columns: (1fr, 1fr), column-gutter: 4mm, align: (left, right), left-side, right-side,
))

#for (index, packet) in items.enumerate() {
  let (first, last) = ("first", "last").map(end => label(end + str(index)))
  let number() = here().page() - locate(first).page() + 1
  let filled() = locate(last).page() - locate(first).page() + 1
  let whose = text(size: 8pt, running(strong(name(packet.player)), name(packet.character)))
  set page(
    header: context if number() > 1 { whose },
    footer: context text(size: 7.5pt, fill: muted, running(
      if number() == 1 { common.printed } else { name(common.event) },
      page-count(number(), filled() + calc.rem(filled(), 2)),
    )),
    background: context if number() > filled() { notes-page },
  )
  [#metadata(none)#first]
  cover(packet)
  if has("sheet") {
    for data in packet.sheets {
      pagebreak(weak: true)
      sheet(data)
    }
  }
  let inside = {
    if has("qualities") {
      for (place, data) in packet.sheets.enumerate() { explained(data, if place > 0 { ": " + data.name } else { "" }) }
    }
    packet.texts.map(story).join()
  }
  if inside != none {
    pagebreak(weak: true)
    inside
  }
  rules-page
  safety-page
  [#metadata(none)#last]
  pagebreak(weak: true, to: "odd")
}
