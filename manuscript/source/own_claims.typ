#import "/studies.typ": *

// Claims that no study's summary accounts for, such as a user's own.
#let own = ledger.filter(row => was-run(row) and source-of(row) == none)
#if own != () [
  == Further claims

  #for row in own [- #row.statement: #finding(row.claim).]
]
