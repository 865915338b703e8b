// A packet's first page. It lies face up on the desk, so it holds nothing secret.

#import "style.typ": *

#let inner = full - 20mm

// Measuring is slow, and the usual few words need none.
#let within(width, height, strings, body) = if strings.all(string => string.len() <= 36) {
  block(width: width, breakable: false, body)
} else { fitted(width, height, body) }

#let cover(packet) = block(
  width: full, height: 100%, breakable: false, inset: 3mm, outset: (top: 6mm), stroke: 1.2pt + accent, {
  set align(center)
  set block(spacing: 0pt)
  v(-6mm)
  band(full - 6mm, 8mm)
  v(9mm)
  within(inner, 28mm, (common.genre, common.event), {
    block(caption(common.genre, size: 9pt))
    block(above: 4mm, display(21pt, fill: black, name(common.event)))
    block(above: 3.5mm, text(size: 9.5pt, fill: muted, common.dates))
  })
  v(1fr)
  block(breakable: false, if packet.portrait == none { emblem(58mm, packet.character.first(default: "")) } else {
    box(radius: 50%, clip: true, stroke: 2pt + accent, image(packet.portrait, width: 58mm, height: 58mm))
  })
  v(0.7fr)
  within(inner, 50mm, (packet.character, packet.faction), {
    set par(leading: 0.42em)
    block(display(33pt, name(packet.character)))
    if packet.faction != "" {
      let ribbon = block.with(above: 7mm, breakable: false, inset: (x: 7mm, y: 2.8mm), stroke: (y: 0.7pt + accent))
      ribbon(display(13pt, fill: black, packet.faction))
    }
  })
  v(1fr)
  block(width: inner, height: 56mm, stack(
    dir: ltr,
    spacing: 5mm,
    align(left + horizon, within(inner - 55mm, 54mm, (packet.player, packet.pronouns), {
      block(breakable: false, caption(words.played-by, size: 8pt))
      block(above: 3.5mm, bold(size: 21pt, name(packet.player)))
      block(above: 3.5mm, breakable: false, text(size: 11pt, name(packet.pronouns)))
      block(above: 8mm, breakable: false, text(fill: muted)[#words.show \ #words.private])
    })),
    stack(
      image(bytes(packet.qr), format: "svg", width: 50mm),
      bold(font: "DejaVu Sans Mono", size: 15pt, packet.short),
    ),
  ))
  v(5mm)
  band(full - 6mm, 8mm)
})
