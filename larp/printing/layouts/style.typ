// The data, and the lettering and ornaments of each print style. Strings from the data are only ever shown as text.
//
// Typst lays an unbreakable block out once for all the packets that share it, but only if nothing in it has a location
// of its own: no grid, par, strong, place or context. Hence `row` and `bold`, which make packets several times as quick.

#let (common, items) = json(bytes(sys.inputs.data))
#let words = common.words
#let paper = (a4: "a4", letter: "us-letter").at(common.paper)
#let (page-width, page-height) = (a4: (210mm, 297mm), letter: (8.5in, 11in)).at(common.paper)
#let full = page-width - 34mm

// A pale accent is darkened until it survives a black and white printer.
#let accent = {
  let given = rgb(common.accent)
  let (lightness, ..rest) = oklch(given).components()
  if lightness > 52% { rgb(oklch(52%, ..rest)) } else { given }
}
#let tint = accent.lighten(92%)
#let muted = luma(30%)
#let hairline = 0.4pt + luma(62%)

#let scripts = ("Noto Sans Arabic", "Noto Sans Hebrew", "Noto Emoji")
#let sans = ("Noto Sans", ..scripts)
#let serif = ("Libertinus Serif", ..sans)

#let path(points) = (curve.move(points.first()), ..points.slice(1).map(curve.line))
#let shape(points) = (..path(points), curve.close(mode: "straight"))
#let around(centre, radius, angle) = (centre + radius * calc.sin(angle), centre - radius * calc.cos(angle))
#let ring(size, share, stroke) = place(center + horizon, circle(radius: size * share / 2, stroke: stroke))

// Bands: each fills a width with whole repeats of its pattern.

#let repeats(width, wanted, draw) = {
  let count = calc.max(1, calc.round(width / wanted))
  range(int(count)).map(index => draw(index * width / count, width / count)).join()
}

#let running-key(width, height) = {
  let key(x, step) = path(((0, 5), (0, 1), (4, 1), (4, 3.7), (2.6, 3.7), (2.6, 2.35), (1.3, 2.35), (1.3, 5), (5.3, 5))
    .map(((u, v)) => (x + u * step / 5.3, v * height / 6)))
  let edges = (0pt, height).map(y => path(((0pt, y), (width, y)))).join()
  curve(stroke: (paint: accent, thickness: height / 13, cap: "square"), ..edges, ..repeats(width, height * 0.9, key))
}

#let bar(x, y, width, height) = shape(((x, y), (x + width, y), (x + width, y + height), (x, y + height)))

#let dentils(width, height) = curve(
  fill: accent,
  ..bar(0pt, 0pt, width, height * 0.3),
  ..bar(0pt, height * 0.9, width, height * 0.1),
  ..repeats(width, height * 0.6, (x, step) => bar(x + step * 0.2, height * 0.4, step * 0.6, height * 0.4)),
)

#let airmail(width, height) = curve(fill: accent, ..repeats(width, height * 2, (x, step) => shape((
  (x, height * 0.85), (x + step * 0.4, height * 0.15), (x + step, height * 0.15), (x + step * 0.6, height * 0.85),
))))

#let film(width, height) = curve(
  fill: accent,
  fill-rule: "even-odd",
  ..bar(0pt, height * 0.1, width, height * 0.8),
  ..repeats(width, height * 0.85, (x, step) => bar(x + step * 0.22, height * 0.28, step * 0.56, height * 0.44)),
)

// Emblems: each fills a square.

#let initial(size, letter) = place(center + horizon, text(
  font: ("Cinzel", ..serif), weight: "bold", size: size, fill: accent, top-edge: "cap-height", letter,
))

#let laurel(size, letter) = {
  let (centre, radius) = (size / 2, size * 0.39)
  let leaf(at, heading, length) = {
    let point(along, aside) = (
      at.first() + length * (along * calc.cos(heading) - aside * calc.sin(heading)),
      at.last() + length * (along * calc.sin(heading) + aside * calc.cos(heading)),
    )
    (curve.move(at), curve.quad(point(0.45, 0.32), point(1, 0)), curve.quad(point(0.45, -0.32), at))
  }
  let leaves = range(10).map(index => {
    let angle = 190deg + index * 14deg
    let (at, length) = (around(centre, radius, angle), size * (0.165 - index * 0.004))
    leaf(at, angle - 30deg, length) + leaf(at, angle + 42deg, length * 0.9)
  })
  let tip = leaf(around(centre, radius, 326deg), 334deg, size * 0.13)
  let stem = path(range(168, 328, step: 4).map(angle => around(centre, radius, angle * 1deg)))
  let branch = box(width: size, height: size, {
    place(curve(fill: accent, ..leaves.join(), ..tip))
    place(curve(stroke: size / 130 + accent, ..stem))
  })
  place(branch)
  place(scale(x: -100%, branch))
  initial(size * 0.4, letter)
}

#let temple(size, _) = {
  let at(x, y, width, height) = bar(x * size, y * size, width * size, height * size)
  let gable(inset) = shape(((0.02 + 4 * inset, 0.33 - inset * 0.8), (0.5, 0.1 + inset), (0.98 - 4 * inset, 0.33 - inset * 0.8))
    .map(((x, y)) => (x * size, y * size)))
  let column(x) = {
    at(x - 0.014, 0.41, 0.098, 0.022) + at(x - 0.014, 0.768, 0.098, 0.022)
    range(3).map(flute => at(x + flute * 0.026, 0.44, 0.018, 0.32)).join()
  }
  place(curve(
    fill: accent,
    fill-rule: "even-odd",
    ..gable(0), ..gable(0.035), ..at(0.06, 0.35, 0.88, 0.045),
    ..range(6).map(index => column(0.1 + index * 0.146)).join(),
    ..range(3).map(step => at(0.06 - step * 0.03, 0.805 + step * 0.04, 0.88 + step * 0.06, 0.026)).join(),
  ))
}

// Not a star: in a story of that war, nobody should be handed one to wear.
#let compass(size, _) = {
  let at(reach, angle) = around(size / 2, size * reach, angle)
  let point(angle, reach) = {
    let half(side, fill) = place(curve(
      fill: fill, stroke: (paint: accent, thickness: size / 170, join: "round"),
      ..shape((at(0, 0deg), at(reach, angle), at(0.095, angle + side))),
    ))
    half(-45deg, white) + half(45deg, accent)
  }
  ring(size, 0.8, size / 45 + accent)
  ring(size, 0.66, size / 170 + accent)
  place(curve(stroke: size / 170 + accent, ..range(72).map(tick => path((at(0.355, tick * 5deg), at(0.39, tick * 5deg)))).join()))
  for quarter in range(4) { point(45deg + quarter * 90deg, 0.32) }
  for quarter in range(4) { point(quarter * 90deg, 0.5) }
}

#let spotlight(size, letter) = {
  let ray(index) = shape(((0.29, -1.6deg), (if calc.even(index) { 0.5 } else { 0.41 }, 0deg), (0.29, 1.6deg))
    .map(((reach, aside)) => around(size / 2, size * reach, index * 7.5deg + aside)))
  place(curve(fill: accent, ..range(48).map(ray).join()))
  ring(size, 0.52, size / 90 + accent)
  initial(size * 0.3, letter)
}

#let look = (
  imperial: (display: ("Cinzel", ..serif), prose: serif, size: 11.5pt, band: running-key, emblem: laurel),
  senate: (display: ("Cinzel", ..serif), prose: serif, size: 11.5pt, band: dentils, emblem: temple),
  dossier: (display: ("Black Ops One", ..sans), prose: sans, size: 10pt, band: airmail, emblem: compass),
  studio: (display: sans, prose: sans, size: 10pt, band: film, emblem: spotlight),
).at(common.style)

#let band(width, height) = block(width: width, height: height, breakable: false, (look.band)(width, height))
#let emblem(size, whose) = box(width: size, height: size, (look.emblem)(size, upper(whose.find(regex("\p{L}")) + "")))
#let bold = text.with(weight: "bold")
#let display(size, body, fill: accent) = text(font: look.display, weight: "bold", size: size, fill: fill, body)
#let caption(body, size: 6.5pt) = text(font: sans, size: size, weight: "bold", tracking: 0.08em, fill: muted, upper(body))

#let right-to-left = regex("^[^\p{L}]*[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}]")
#let is-rtl(string) = string.contains(right-to-left)
// A name keeps its own direction, and leaves that of its neighbours alone.
#let name(string) = if is-rtl(string) { box(text(dir: rtl, string)) } else { string }

// Shrinks what would not fit, so that nothing on a cover or a card is clipped.
#let fitted(width, height, body) = context {
  let factor = 1
  while factor > 0.1 and measure(block(width: width / factor, body)).height * factor > height { factor *= 0.88 }
  if factor == 1 { block(width: width, body) } else {
    scale(factor * 100%, reflow: true, block(width: width / factor, body))
  }
}

// Text up to this many bytes always fits on one page, even in a narrow column.
#let short = 900

// Cells side by side, on a ruled line. `length` is that of its text: a long row may run over to the next page.
#let row(widths, cells, length: 0, y: 1.5mm) = if length > short {
  block(spacing: 0pt, stroke: (bottom: hairline), grid(columns: widths, inset: (y: y, right: 2mm), ..cells))
} else {
  let cell((width, body)) = block(width: width, inset: (right: 2mm), body)
  block(spacing: 0pt, breakable: false, inset: (y: y), stroke: (bottom: hairline), stack(dir: ltr, ..widths.zip(cells).map(cell)))
}

#let title(body, aside: "", width: full) = block(below: 4mm, sticky: true, breakable: false, {
  let side = if aside.len() > 0 { 42mm } else { 0mm }
  block(below: 2.6mm, stack(
    dir: ltr,
    block(width: width - side, display(20pt, body)),
    block(width: side, inset: (top: 0.6mm), align(right, caption(aside))),
  ))
  band(width, 3.4mm)
})

#let head(body, above: 6mm, below: 1mm) = block(
  above: above, below: below, sticky: true, breakable: false, width: 100%, inset: (bottom: 1.5mm),
  stroke: (bottom: 0.8pt + accent), display(12pt, body),
)

#let page-count(number, last) = words.page-count.replace("{number}", str(number)).replace("{last}", str(last))

#let base(body) = {
  set document(title: common.document, date: none)
  set page(paper: paper, margin: (x: 17mm, top: 21mm, bottom: 19mm))
  set text(lang: common.at("language", default: "en"), font: sans, size: 9pt, hyphenate: false, overhang: false)
  set par(leading: 0.55em, spacing: 0.9em)
  body
}
