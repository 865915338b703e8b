// A list of people or things, with its heading on every page.

#import "style.typ": *

#show: base
#set text(size: 8.5pt)
#set page(
  flipped: common.landscape,
  header: text(size: 7.5pt, strong(common.note)),
  footer: context text(size: 7.5pt, fill: muted)[
    #common.title · #name(common.event) · #common.printed
    #h(1fr) #box(page-count(here().page(), counter(page).final().first()))
  ],
)

#let mark = curve(stroke: 1pt, ..path(((0.6mm, 1.8mm), (1.4mm, 2.7mm), (2.9mm, 0.7mm))))
#let square(ticked) = box(width: 3.4mm, height: 3.4mm, stroke: 0.7pt, if ticked { mark })
#let tick = if common.ticks { (square,) } else { () }
#let cells(person) = (
  ..tick.map(draw => draw(person.at("ticked", default: false))),
  [#strong(name(person.name)) #text(size: 7pt, fill: muted, name(person.pronouns))],
  ..person.cells,
// Only an answer that might not fit on a page is split between two.
).map(cell => grid.cell(breakable: person.cells.any(cell => cell.len() > 400 or cell.split("\n").len() > 10), cell))

#title(common.title, aside: common.dates, width: if common.landscape { page-height - 34mm } else { full })
#grid(
  columns: (..tick.map(_ => 7mm), ..common.widths.map(share => share * 1fr)),
  inset: (x: 1.5mm, y: 1.8mm),
  stroke: (bottom: hairline),
  fill: (_, row) => if row == 0 { tint },
  grid.header(..tick.map(_ => []), ..common.head.map(caption)),
  ..items.map(cells).flatten(),
)
