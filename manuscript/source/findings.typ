// The article's findings, most important first. Each is a file of findings/, and appears if its
// figure, finding_<name>, was drawn. It defines:
//   title    its heading
//   answer   its sentence in the abstract and the README, or none
//   covers   the studies that it speaks for. Any other study has its whole section in the article.

#import "/studies.typ": *

#let order = ("speed", "gain", "loop", "timing", "memory", "reward", "spiking", "switch", "pulvinar", "navigation")
#let findings = order.filter(name => "finding_" + name in build.figures).map(name => module-at("/findings/" + name + ".typ"))
#let uncovered = running.filter(study => findings.all(finding => study.name not in finding.covers))
