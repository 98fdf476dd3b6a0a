// Text in which a sentence gives way if one of its values is absent.

#let absent = metadata("absent")

#let sequence = [].func()
#let styled = text(red)[].func()

// The elements of one kind, at any depth.
#let gather(it, kind) = {
  if type(it) == content and it.func() == kind { return (it,) }
  let parts = if type(it) == content { it.fields().values() } else if type(it) == array { it } else { () }
  for part in parts { if type(part) in (content, array) { gather(part, kind) } } + ()
}

// Content as a string, for logs and for the captions in Snakemake's report.
#let plain(it) = {
  if it == none { "" } else if type(it) == str { it } else if it.has("text") { plain(it.text) }
  else if it.has("children") { it.children.map(plain).join() + "" }
  else if it.has("body") { plain(it.body) }
  else if it.has("child") { plain(it.child) }
  else if it.has("base") { ("base", "b", "t").map(part => plain(it.at(part, default: none))).join() }
  else if it.has("target") { str(it.target) + " " }
  else if it.func() == smartquote { "’" }
  else if it == absent { "…" }
  else { " " }
}

#let for-the-job(..fields) = [#metadata(fields.named())<for-the-job>]

#let flat(it) = if it.func() == sequence { it.children.map(flat).flatten() } else { (it,) }

// A sentence ends with its line of source, or wherever markup follows its full stop.
#let sentences(body) = {
  let found = ((),)
  for it in flat(body) {
    if it.func() in (parbreak, heading, figure, list.item) { found += ((it,), ()); continue }
    found.last().push(it)
    let words = if it.func() in (text, strong) { plain(it) } else { "" }
    if words.ends-with(".") and not words.ends-with(regex("et al\.|Fig\.")) { found.push(()) }
  }
  found.filter(parts => parts != ()).map(array.join)
}

#let prose(body) = {
  if absent not in gather(body, metadata) { return body }
  // A set or show rule wraps the rest of its file.
  let (..start, last) = flat(body)
  if last.func() == styled and parbreak() in flat(last.child) {
    return prose(start.join()) + styled(prose(last.child), last.styles)
  }
  for sentence in sentences(body) {
    if absent in gather(sentence, metadata) [ #for-the-job(text: plain(sentence))] else { sentence }
  }
}
