// The only way that a number or a verdict enters the text. One that the settings left unmeasured
// is NaN in arithmetic and `absent` in text, where its sentence gives way.

#import "/prose.typ": *

#let build = json("build.json")
// Text that a spreadsheet would run as a formula has an apostrophe before it.
#let rows-of(path) = csv(path, row-type: dictionary).map(row => {
  row.pairs().map(((key, cell)) => (key, cell.replace(regex("^'('*[=+@-])"), m => m.captures.at(0)))).to-dict()
})
#let ledger = rows-of("results/claims.csv")

#let ran(study) = study in build.studies

// A value of the settings that ran, such as setting("ping.optimiser.epochs").
#let setting(path) = path.split(".").fold(build.studies, (found, key) => {
  if type(found) == dictionary { found.at(key, default: absent) } else { absent }
})
#let stated(value) = if value == none { absent } else { value }
#let clipping(optimiser) = if optimiser.clip_norm != none [, gradient norm limited to #optimiser.clip_norm]

#let number(value) = if value in ("", none, absent) { float.nan } else { float(value) }

#let fixed(value, digits: 1) = {
  let number = number(value)
  if number.is-nan() { return absent }
  let scaled = int(calc.round(calc.abs(number) * calc.pow(10, digits)))
  let text = "0" * calc.max(0, digits + 1 - str(scaled).len()) + str(scaled)
  if number < 0 and scaled > 0 { "−" }
  if digits == 0 { text } else { text.slice(0, -digits) + "." + text.slice(-digits) }
}

// Three significant digits, or all digits of a whole part that is longer.
#let rounded(value) = {
  let size = calc.abs(number(value))
  if size.is-nan() { return absent }
  if size == float.inf { return if float(value) < 0 { "−∞" } else { "∞" } }
  if size >= 1e6 or (size > 0 and size < 1e-4) {
    let power = calc.floor(calc.log(size))
    return fixed(float(value) / calc.pow(10.0, power), digits: 2) + "e" + str(power)
  }
  fixed(value, digits: if size == 0 { 0 } else { calc.clamp(2 - calc.floor(calc.log(size)), 0, 6) })
}

#let grouped(count) = {
  if number(count).is-nan() { return absent }
  fixed(count, digits: 0).rev().clusters().chunks(3).map(array.join).join(",").rev()
}
#let counted(count, noun) = [#grouped(count) #noun#if number(count) != 1 [s]]

#let rows(table, ..where) = {
  let (study, name) = table.split("/")
  if not ran(study) { return () }
  let path = ("results", study, setting(study + ".scale"), name + ".csv").join("/")
  if path not in build.files { return () }
  let wanted = where.named().pairs()
  csv(path, row-type: dictionary).filter(row => wanted.all(((key, value)) => {
    if type(value) == str { row.at(key) == value } else { number(row.at(key)) == value }
  }))
}

// Sorted, and without the rows in which the measure is undefined.
#let column-of(found, column) = found.map(row => row.at(column)).filter(v => v != "").map(float).sorted()
#let values(table, column, ..where) = column-of(rows(table, ..where), column)
#let least(numbers) = numbers.first(default: float.nan)
#let most(numbers) = numbers.last(default: float.nan)
#let mean(numbers) = if numbers == () { float.nan } else { numbers.sum() / numbers.len() }
#let median(numbers) = {
  if numbers == () { return float.nan }
  let middle = (numbers.len() - 1) / 2
  (numbers.at(calc.floor(middle)) + numbers.at(calc.ceil(middle))) / 2
}
#let ratio(above, below) = if below == 0 { float.nan } else { above / below }
#let span(numbers, shown: rounded) = if numbers == () { absent } else { (least(numbers), most(numbers)).map(shown).dedup().join(" to ") }
#let seeds(table, ..where) = {
  let found = rows(table, ..where).map(row => row.seed).dedup()
  if found == () { absent } else { found.len() }
}
#let how-many(found, test) = if found == () { absent } else [#found.filter(test).len() of #found.len()]
#let converged(runs) = how-many(runs, row => row.converged == "True")

#let claim(name) = {
  let found = ledger.find(row => row.claim == name)
  assert(found != none, message: "the ledger has no claim " + name)
  found
}

#let positive-controls = build.files.filter(path => path.ends-with("/positive_controls.csv")).map(rows-of).sum(default: ())
#let of-control(name, column) = positive-controls.filter(row => row.control == name).map(row => row.at(column)).first(default: none)

#let was-run(row) = row.ours != "" or row.verdict not in ("not run", "not testable", "withheld")
#let claims-like(prefix) = ledger.filter(row => row.claim.starts-with(prefix) and was-run(row))

#let unit-of(row) = if row.unit == "×" [×] else if row.unit != "" [~#row.unit]
#let published-of(row) = if row.published != "" { str(float(row.published)) }
#let interval-of(row) = if row.low != "" [#rounded(row.low) to #rounded(row.high)]
#let q-value(row) = if row.q == "" { none } else if float(row.q) < 0.001 [<~0.001] else { fixed(row.q, digits: 3) }
#let q-of(row) = if row.q != "" [_q_#if float(row.q) >= 0.001 [~=]~#q-value(row)]

// In the colours of the overview figure.
#let verdict-word(verdict) = {
  let is-decided = verdict in ("replicated", "weaker", "not replicated")
  if is-decided { text(rgb(build.colours.at(verdict)).darken(15%), emph(verdict)) } else { emph(verdict) }
}
#let protocol-of(claims) = {
  let protocols = claims.map(row => row.protocol)
  if "reduced" in protocols [†]
  if "modified" in protocols [, modified protocol]
}
#let verdict-of(row) = {
  if row.verdict == "withheld" [verdict withheld] else { verdict-word(row.verdict) }
  protocol-of((row,))
  if was-run(row) and row.fidelity != "" [, #row.fidelity]
}

// Statistics stand back, so that a sentence can be read without them.
#let bracket(..notes) = {
  [ ] + text(0.86em, luma(30%))[(#notes.pos().filter(note => note != none).join("; "))]
}

// Our estimate, then in brackets its interval, the published value, the verdict and any `aside`.
#let finding(name, aside: none) = {
  let row = claim(name)
  if not was-run(row) { return absent }
  if row.ours == "" [undefined] else [#rounded(row.ours)#unit-of(row)]
  bracket(
    interval-of(row),
    q-of(row),
    if row.published != "" [published #published-of(row)],
    if row.n_censored not in ("", "0") [#row.n_censored censored],
    verdict-of(row),
    aside,
  )
}

// A row of a table of comparisons, as a difference in points or as a ratio.
#let contrast(row, unit: [~points]) = if row == none { absent } else [#rounded(row.effect)#unit#bracket(interval-of(row), q-of(row), [_n_~=~#row.n])]

#let tally(claims, verb: true) = {
  if claims == () { return absent }
  let verdicts = claims.map(row => row.verdict)
  let count(verdict) = verdicts.filter(v => v == verdict).len()
  let part(verdict) = {
    [#count(verdict)]
    if not verb [~] else if count(verdict) == 1 [ is ] else [ are ]
    if verdict == "withheld" [given no verdict] else { verdict-word(verdict) }
  }
  verdicts.dedup().sorted(key: v => -count(v)).map(part).join(", ", last: " and ")
}

#let has-departed(row) = row.fidelity == "departed"
#let fidelity-of(claims) = {
  let labels = claims.map(row => row.fidelity)
  let kinds = labels.filter(label => label != "").dedup()
  kinds.map(kind => {
    let count = labels.filter(label => label == kind).len()
    if count == labels.len() [#kind] else [#count~#kind]
  }).join(", ")
}

// The range of our estimates over several claims, and how their verdicts fall.
#let overview(prefix) = {
  let claims = claims-like(prefix)
  if claims == () { return absent }
  let found = column-of(claims, "ours")
  if found == () [undefined] else [#span(found)#unit-of(claims.first())]
  bracket([claims: #tally(claims, verb: false)#protocol-of(claims)], fidelity-of(claims))
}

#let ruled(columns, header, body, ..options) = table(
  columns: columns,
  ..options,
  table.hline(),
  table.header(..header.map(strong)),
  table.hline(stroke: 0.4pt),
  ..body.flatten(),
  table.hline(),
)

// A figure and its caption, if the figure was drawn.
#let plate(name, caption, placement: auto) = if name in build.figures {
  let caption = prose(caption)
  // Figures reach into the margins, to be printed at the size at which they were drawn.
  let picture = pad(x: -0.75cm, image("figures/" + name + ".pdf", width: 100%))
  [#figure(picture, kind: image, caption: caption, placement: placement)#label(name)]
  for-the-job(plate: name, text: plain(caption))
}
#let seed-marks = [Points are seeds, bars are medians, any upright lines are their 95~% intervals, and triangles are runs stopped at the cap.]
