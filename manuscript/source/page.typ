// The look that the article and its supplement share.

#import "/values.typ": *

#let title = [Feedback loops in neural networks: what holds in two studies]

#let document-of(title, body) = {
  set document(title: title, date: none)
  set page(paper: "a4", margin: (x: 2.4cm, top: 2cm, bottom: 2.2cm), numbering: "1")
  set text(size: 10.5pt, lang: "en", region: "gb")
  set par(justify: true, leading: 0.62em, spacing: 1.05em)
  set math.equation(numbering: "(1)")
  set table(stroke: none, inset: (x: 4pt, y: 2.6pt))
  set place(clearance: 1.1em)
  show heading: set block(above: 1.35em, below: 0.7em)
  show heading: set par(justify: false)
  show heading.where(level: 1): set text(size: 13.5pt)
  show heading.where(level: 2): set text(size: 11.5pt)
  show figure.caption: set text(size: 9pt)
  show figure.where(kind: image): set block(above: 1.3em, below: 1.5em)
  show figure.caption: set align(left)
  show figure.where(kind: image): set figure(supplement: [Fig.])
  show figure.where(kind: table): set figure.caption(position: top)
  show table: set text(size: 8pt)
  show table: set par(justify: false)
  show bibliography: set text(size: 8.5pt)
  build.glyphs.stand_ins.pairs().fold(body, (body, (character, code)) => {
    show character: code
    body
  })
}

#let title-block(title) = align(center)[
  #set par(justify: false)
  #text(hyphenate: false, size: 16pt, weight: "bold", title)

  The gatedloops project
]
