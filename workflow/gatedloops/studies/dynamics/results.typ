#import "/values.typ": *

== Phase portraits and recordings

The paper shows that a multiplicative feedback can change the kind of a network's dynamics, where an additive one only moves them.
In networks of two units under a constant feedback, we counted how often two random contexts differ in the number or kind of their fixed points (@ed4).
Under additive coupling they differed in #rounded(mean(values("dynamics/runs", "changed_percent", coupling: "additive")))~% of pairs.
Multiplicative less additive was #finding("ed4_multiplicative").
Part of any such contrast is built in, since a constant added feedback cannot change the Jacobian at a given state.

#if setting("dynamics.recordings") == none [
  The paper's mouse recordings are not public, so the claim that prefrontal cells peak twice in a long delay is #verdict-of(claim("fig2h_peaks")), and @fig2\h and @ed6\b,c are left out.
] else [
  In the recordings supplied, the number of peaks was #finding("ed6b_one_peak") in the short delay and #finding("ed6c_two_peaks") in the long one, a difference of #finding("fig2h_peaks") (@fig2\h, @ed6).
]

#plate("ed4")[
  *Two units in two contexts (their ED 4).*
  *a-c*~Direction of flow for three matrices and the first two contexts drawn. Circles are nodes, squares spirals and crosses saddles; stable points are filled.
  *d*~All pairs of contexts (_n_ = #seeds("dynamics/runs"), signed-rank test).
]

#plate("ed6")[*The mouse task (their ED 6).* *a*~A trial. *b, c*~Further cells in the short and the long delay, if recordings are supplied.]
