// The only way that a number or a verdict enters the text. Whatever is missing stops the build.

#let build = json("build.json")
#let ledger = csv("results/claims.csv", row-type: dictionary)

#let ran(study) = study in build.studies

// A value of the settings that ran, such as setting("ping.optimiser.epochs").
#let setting(path) = path.split(".").fold(build.studies, (found, key) => found.at(key))

#let fixed(value, digits: 1) = {
  let number = float(value)
  assert(not number.is-nan(), message: "a value is missing")
  let scaled = int(calc.round(calc.abs(number) * calc.pow(10, digits)))
  let text = "0" * calc.max(0, digits + 1 - str(scaled).len()) + str(scaled)
  if number < 0 and scaled > 0 { "−" }
  if digits == 0 { text } else { text.slice(0, -digits) + "." + text.slice(-digits) }
}

// Three significant digits, or all digits of a whole part that is longer.
#let rounded(value) = {
  let size = calc.abs(float(value))
  if size == float.inf { return "∞" }
  if size >= 1e6 or (size > 0 and size < 1e-4) {
    let power = calc.floor(calc.log(size))
    return fixed(float(value) / calc.pow(10.0, power), digits: 2) + "e" + str(power)
  }
  fixed(value, digits: if size == 0 { 0 } else { calc.clamp(2 - calc.floor(calc.log(size)), 0, 6) })
}

#let grouped(count) = str(count).rev().clusters().chunks(3).map(array.join).join(",").rev()
#let counted(count, noun) = [#grouped(count) #noun#if count != 1 [s]]

#let rows(table, ..where) = {
  let (study, name) = table.split("/")
  let path = ("results", study, setting(study + ".scale"), name + ".csv").join("/")
  let matches(row) = where.named().pairs().all(((key, wanted)) => {
    if type(wanted) == str { row.at(key) == wanted } else { float(row.at(key)) == wanted }
  })
  let found = csv(path, row-type: dictionary).filter(matches)
  assert(found.len() > 0, message: table + " has no row with " + repr(where.named()))
  found
}

// Sorted, and without the rows in which the measure is undefined.
#let values(table, column, ..where) = {
  rows(table, ..where).map(row => row.at(column)).filter(v => v != "").map(float).sorted()
}
#let mean(numbers) = numbers.sum() / numbers.len()
#let median(numbers) = {
  let middle = (numbers.len() - 1) / 2
  (numbers.at(calc.floor(middle)) + numbers.at(calc.ceil(middle))) / 2
}
#let span(numbers) = {
  if numbers.len() == 0 { return "undefined" }
  (numbers.first(), numbers.last()).map(rounded).dedup().join(" to ")
}
#let seeds(table, ..where) = rows(table, ..where).map(row => row.seed).dedup().len()
#let converged(runs) = [#runs.filter(row => row.converged == "True").len() of #runs.len()]

#let claim(name) = {
  let found = ledger.find(row => row.claim == name)
  assert(found != none, message: "the ledger has no claim " + name)
  found
}

#let claims-like(prefix) = ledger.filter(row => row.claim.starts-with(prefix))

#let unit-of(row) = if row.unit == "×" [×] else if row.unit != "" [~#row.unit]
#let published-of(row) = if row.published != "" { str(float(row.published)) }
#let interval-of(row) = if row.low != "" [#rounded(row.low) to #rounded(row.high)]
#let q-value(row) = if row.q == "" { none } else if float(row.q) < 0.001 [<~0.001] else { fixed(row.q, digits: 3) }
#let q-of(row) = if row.q != "" [_q_#if float(row.q) >= 0.001 [~=]~#q-value(row)]

// In the colours of the overview figure.
#let verdict-word(verdict) = {
  let colours = ("replicated": "#0072B2", "weaker": "#0072B2", "not replicated": "#B84F00")
  if verdict in colours { text(rgb(colours.at(verdict)), emph(verdict)) } else { emph(verdict) }
}
#let protocol-of(claims) = {
  let protocols = claims.map(row => row.protocol)
  if "reduced" in protocols [†]
  if "modified" in protocols [, modified protocol]
}
#let verdict-of(row) = {
  if row.verdict == "withheld" [verdict withheld] else { verdict-word(row.verdict) }
  protocol-of((row,))
}

// Statistics stand back, so that a sentence can be read without them.
#let bracket(..notes) = {
  [ ] + text(0.86em, luma(30%))[(#notes.pos().filter(note => note != none).join("; "))]
}

// Our estimate, then in brackets its interval, the published value, the verdict and any `aside`.
#let finding(name, aside: none) = {
  let row = claim(name)
  if row.ours == "" [not measured] else [#rounded(row.ours)#unit-of(row)]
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
#let contrast(row, unit: [~points]) = [#rounded(row.effect)#unit#bracket(interval-of(row), q-of(row), [_n_~=~#row.n])]

#let tally(claims, verb: true) = {
  let verdicts = claims.map(row => row.verdict)
  let count(verdict) = verdicts.filter(v => v == verdict).len()
  let part(verdict) = {
    [#count(verdict)]
    if not verb [~] else if count(verdict) == 1 [ is ] else [ are ]
    if verdict == "withheld" [given no verdict] else { verdict-word(verdict) }
  }
  verdicts.dedup().sorted(key: v => -count(v)).map(part).join(", ", last: " and ")
}

// The range of our estimates over several claims, and how their verdicts fall.
#let overview(prefix) = {
  let claims = claims-like(prefix)
  let found = claims.filter(row => row.ours != "").map(row => float(row.ours)).sorted()
  if found.len() == 0 [not measured] else [#span(found)#unit-of(claims.first())]
  bracket([claims: #tally(claims, verb: false)#protocol-of(claims)])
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

// Content as a string, for the captions in Snakemake's report.
#let plain(it) = {
  if it == none { "" } else if type(it) == str { it } else if it.has("text") { plain(it.text) }
  else if it.has("children") { it.children.map(plain).join() }
  else if it.has("body") { plain(it.body) }
  else if it.has("child") { plain(it.child) }
  else if it.has("base") { ("base", "b", "t").map(part => plain(it.at(part, default: none))).join() }
  else if it.has("target") { str(it.target) + " " }
  else if it.func() == smartquote { "’" }
  else { " " }
}

// A figure that needs a skipped study keeps its number and says so.
#let plate(name, caption, placement: auto) = [
  #if name in build.figures [
    #figure(image("figures/" + name + ".pdf", width: 100%), caption: caption, placement: placement)#label(name)
    #metadata((name, plain(caption)))<caption>
  ] else [
    #figure([], kind: image, caption: [Not drawn, since a study that it needs was skipped.])#label(name)
  ]
]
