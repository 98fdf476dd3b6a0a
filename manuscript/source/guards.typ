// What keeps the article's statements true. A sentence that holds `only-if(..)` gives way unless
// all its conditions hold, and a heading falls back to a neutral one.

#import "/values.typ": *

#let only-if(..conditions) = if false in conditions.pos() { absent }

#let judged(names, ..verdicts) = (names,).flatten().all(name => claim(name).verdict in verdicts.pos())
#let holds(..names) = judged(names.pos(), "replicated")
#let fails(..names) = judged(names.pos(), "not replicated")
#let is-open(..names) = judged(names.pos(), "inconclusive", "underpowered")

// False if either value is unmeasured.
#let less(small, large) = not (number(small).is-nan() or number(large).is-nan()) and number(small) < number(large)

// Whether a claim's whole interval lies on one side of a value.
#let has-verdict(name) = not judged(name, "withheld", "not run", "not testable")
#let above(name, value) = has-verdict(name) and less(value, claim(name).low)
#let below(name, value) = has-verdict(name) and less(claim(name).high, value)

// The first of several (condition, words) that holds. The last has no condition.
#let first-of(..cases) = {
  let (..guarded, neutral) = cases.pos()
  (guarded.filter(array.first).map(array.last) + (neutral,)).first()
}

// Two significant digits, which is all that a sentence needs.
#let short(value) = {
  let size = calc.abs(number(value))
  if size.is-nan() or size == float.inf { return absent }
  let digits = if size == 0 { 0 } else { calc.clamp(1 - calc.floor(calc.log(size)), 0, 4) }
  if size >= 1000 { grouped(value) } else { fixed(value, digits: digits) }
}
#let bounded(row, value) = [#(lower: [at least ], upper: [at most ]).at(row.bound, default: none)#short(value)]
#let ours(name) = bounded(claim(name), claim(name).ours)
#let size-of(name) = short(calc.abs(number(claim(name).ours)))
#let theirs(name) = short(claim(name).published)
#let range-of(names) = span(column-of(names.map(claim), "ours"), shown: short)
#let in-words(count) = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten").at(count, default: str(count))
#let listed(words) = if words == () { absent } else { words.join(", ", last: " and ") }
#let like(prefix) = claims-like(prefix).map(row => row.claim)

// How the verdicts of several claims fall, as "three replicate and two fall short".
#let score(names) = {
  let count(..verdicts) = names.filter(name => judged(name, ..verdicts)).len()
  let (yes, no) = (count("replicated"), count("not replicated", "weaker"))
  if not names.any(has-verdict) { return absent }
  [#in-words(yes) replicate#if yes <= 1 [s] and #in-words(no) #if no <= 1 [falls] else [fall] short#if yes + no < names.len() [, with the rest undecided]]
}

#let tasks = (go_nogo: [Go/NoGo], dm_fixed: [DM fixed], dm_rt: [DM RT], multisensory: [Multisensory], mante: [Mante])
#let tasks-where(prefix, test) = tasks.keys().filter(task => test(prefix + task))
#let named(found) = listed(found.map(task => tasks.at(task, default: task)))
