// A Genre sheet: the pitch, then each section's entries.

#import "style.typ": *

#show: base
#set page(footer: context text(size: 7pt, fill: muted)[
  #name(common.document) #h(1fr) #box(page-count(here().page(), counter(page).final().first()))
])

#let prose(string) = par(text(dir: if is-rtl(string) { rtl } else { ltr }, string))

#title(name(common.document), aside: common.aside)
#text(font: look.prose, size: look.size, prose(common.pitch))

#for section in items {
  head(section.name, below: 0mm)
  for entry in section.entries {
    let length = (..entry.paragraphs, ..entry.facts.flatten()).map(str.len).sum(default: 0)
    row((40mm, full - 40mm), length: length, (bold(name(entry.name)), {
      entry.paragraphs.map(prose).join()
      par(text(size: 8pt, fill: muted, entry.facts.map(((label, value)) => [#bold(label): #name(value)]).join[ · ]))
    }))
  }
}

#v(4mm)
#text(size: 7.5pt, fill: muted, common.credit)
