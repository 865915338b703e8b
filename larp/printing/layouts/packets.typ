// Packets, each a whole number of two-sided sheets.

#import "style.typ": *
#import "cover.typ": cover
#import "sheet.typ": half, halves, has-room, sheet, small

#show: base

#let has(part) = part in common.parts
#let explains-itself(data) = has("sheet") and has("qualities") and has-room(data)

#let paragraph(part, size) = {
  let plain = part.spans.map(span => span.first()).join() + ""
  let mirrored = is-rtl(plain)
  let body = part.spans.map(((string, heavy, italic, struck)) => {
    let span = if heavy { bold(string) } else { string }
    if italic { span = text(style: "italic", span) }
    if struck { strike(span) } else { span }
  }).join()
  set text(font: look.prose, size: size, dir: if mirrored { rtl } else { ltr })
  let indent = part.depth * 1.6em
  let marker = if part.marker != "" { h(-1.6em) + box(width: 1.6em, part.marker) }
  block(
    width: 100%,
    above: if part.heading { 1.4em } else if part.depth > 0 { 0.75em } else { 1.05em },
    below: 0.75em,
    inset: if mirrored { (right: indent) } else { (left: indent) },
    sticky: part.heading,
    breakable: plain.len() > short or plain.split("\n").len() > 10,
    marker + body,
  )
}

#let prose(blocks, size: look.size) = blocks.map(part => paragraph(part, size)).join()

#let story(part) = {
  head(name(part.title))
  if not part.secret { prose(part.blocks) } else {
    block(above: 3mm, width: 100%, inset: 4mm, stroke: (paint: accent, thickness: 0.8pt, dash: "dashed"), {
      block(sticky: true, below: 3mm, caption(words.secret))
      prose(part.blocks)
    })
  }
}

// It starts a sheet and shares it with nothing, so that it can be given away.
#let handout(part) = {
  pagebreak(weak: true, to: "odd")
  block(width: 100%, inset: (x: 14mm, top: 10mm), {
    block(sticky: true, below: 9mm, width: 100%, align(center, display(19pt, name(part.title))))
    prose(part.blocks, size: look.size * 1.25)
  })
}

#let entry(term, note, meaning) = row(
  (46mm, full - 46mm),
  (bold(term) + if note != "" { small(fill: muted, "\n" + note) }, meaning),
  length: calc.max(meaning.len(), 3 * note.len()),
)

#let glossary(heading, entries) = if entries.len() > 0 { head(heading) + entries.map(each => entry(..each)).join() }

// A companion's entries leave out what its owner's have said.
#let explained(data, owner: none) = {
  let fresh(entries, said) = entries.filter(each => said.all(other => other.last() != each.last()))
  let held(sheet) = if explains-itself(sheet) { () } else { sheet.held.map(held => (held.name, held.choices, held.text)) }
  if owner == none {
    glossary(words.motivations, data.details)
    glossary(data.held-title, held(data))
    glossary(words.equipment, data.items)
  } else {
    glossary(words.companion + data.name, fresh(data.details + held(data), owner.details + held(owner)) + data.items)
  }
}

#let setting-page = if common.setting != none {
  let plain(string, italic: false) = (spans: ((string, false, italic, false),), depth: 0, marker: "", heading: false)
  pagebreak(weak: true)
  title(words.setting, aside: common.genre)
  paragraph(plain(common.setting.pitch, italic: true), look.size * 1.08)
  for (heading, paragraphs) in common.setting.passages {
    head(heading)
    prose(paragraphs.map(plain))
  }
}

#let lesson(part) = {
  if part.own-page {
    pagebreak(weak: true)
    title(part.title)
  } else { head(part.title, above: 5mm) }
  for (term, meaning) in part.steps {
    // A list, such as of a spell's modifiers, is set in two columns.
    let lines = meaning.split("\n")
    let columns = if lines.len() > 2 { halves(lines).map(each => each.join("\n")) } else { (meaning,) }
    let widths = ((full - 36mm) / columns.len(),) * columns.len()
    row((36mm, ..widths), (bold(term), ..columns), length: meaning.len())
  }
}

#let rules-page = if has("rules") and common.rules.len() > 0 {
  pagebreak(weak: true)
  title(words.rules, aside: common.genre)
  for (heading, body) in common.rules {
    let cells = (display(10.5pt, heading), text(font: look.prose, size: look.size, body))
    row((42mm, full - 42mm), cells, length: body.len(), y: 3.3mm)
  }
  block(above: 5mm, breakable: false, text(size: 7pt, fill: muted, common.credit))
}

#let safety-page = if has("safety") {
  let safety = common.safety
  let phrase((call, meaning)) = grid.cell(
    fill: tint, stroke: 1.2pt + accent, stack(spacing: 3mm, bold(size: 13pt, name(call)), block(name(meaning))),
  )
  let topic((name, strength)) = row((31mm, half - 31mm), (bold(size: 8pt, name), small(strength)))
  let plain(string) = (spans: ((string, false, false, false),), depth: 0, marker: "", heading: false)
  pagebreak(weak: true)
  title(words.safety, aside: safety.rating)
  for pair in safety.phrases.chunks(2) {
    block(breakable: false, below: 3mm, grid(
      columns: (half,) * 2, column-gutter: 6mm, inset: 4mm, align: center,
      ..pair.map(phrase),
    ))
  }
  head(words.help)
  row((full,), (words.any-staff,))
  for (role, names) in safety.help { row((31mm, full - 31mm), (bold(role), names), length: names.len()) }
  head(words.conduct)
  prose(safety.conduct, size: look.size * 0.92)
  if safety.ingredients.len() + safety.notices.len() > 0 { head(words.ingredients) }
  for pair in safety.ingredients.chunks(2) {
    block(spacing: 0pt, breakable: false, stack(dir: ltr, spacing: 6mm, ..pair.map(topic)))
  }
  prose(safety.notices.map(plain), size: look.size * 0.92)
}

// For what would be a blank back.
#let notes = block(breakable: false, {
  title(words.notes)
  let rule(number) = path(((0pt, number * 9mm), (full, number * 9mm)))
  curve(stroke: hairline, ..range(1, int((page-height - 55mm) / 9mm)).map(rule).join())
})

#let running(start, end, share: 50%) = {
  let line = stack(dir: ltr, block(width: share, name(start)), block(width: 100% - share, align(right, name(end))))
  let body = block(width: 100%, breakable: false, text(size: 8pt, fill: muted, line))
  if calc.max(start.len(), end.len()) > 60 { fitted(full, 8mm, body) } else { block(width: full, breakable: false, body) }
}

// One rule for every packet: a rule for each would stop them from sharing any layout.
#set page(foreground: context {
  let started = query(selector(<first>).before(here()))
  if started.len() == 0 { return }
  let (index, first) = (started.len() - 1, started.last().location().page())
  let packet = items.at(index)
  let number = here().page() - first + 1
  let filled = query(<last>).at(index).location().page() - first + 1
  let at(y, body) = place(top + left, dx: 17mm, dy: y, body)
  // The sheets after these are handouts, which do not say whose they were.
  let private = query(<private>).at(index).location().page() - first + 1
  let is-private = number <= private + calc.rem(private, 2)
  if number > 1 and is-private { at(11mm, running(packet.player, packet.character)) }
  if number > private and is-private { at(21mm, notes) }
  let count = page-count(number, filled + calc.rem(filled, 2))
  at(page-height - 14mm, running(if number == 1 { common.printed } else { common.event }, count, share: 80%))
})

#for packet in items {
  [#metadata(none)<first>]
  cover(packet)
  setting-page
  if has("sheet") {
    for data in packet.sheets {
      pagebreak(weak: true)
      sheet(data, explains: explains-itself(data))
    }
  }
  let inside = {
    if has("qualities") {
      for (number, data) in packet.sheets.enumerate() { explained(data, owner: if number > 0 { packet.sheets.first() }) }
    }
    packet.texts.filter(part => not part.handout).map(story).join()
    if has("rules") { packet.lessons.map(lesson).join() }
  }
  if inside != none {
    pagebreak(weak: true)
    inside
  }
  rules-page
  safety-page
  [#metadata(none)<private>]
  packet.texts.filter(part => part.handout).map(handout).join()
  [#metadata(none)<last>]
  pagebreak(weak: true, to: "odd")
}
