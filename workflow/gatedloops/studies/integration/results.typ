#import "/values.typ": *

#let map = rows("integration/ratios")
#let cells(support) = if map == () { absent } else { map.filter(row => row.support == support).len() }
#let final(coupling) = rounded(mean(values("integration/plateau", "accuracy", coupling: coupling, length: setting("integration.task.length"))))
#let within(against) = span(values("integration/correlations", "effect", against: against))
#let qr(coupling) = rounded(mean(values("integration/internals", "qr_exponent", variant: "primary", coupling: coupling)))

== Integration in small networks

The paper reports that very small multiplicative networks learn to integrate evidence five times sooner, and hold it better across a delay.
Networks of #setting("integration.architecture.units") units learned to report the sign of a noisy sequence's mean, on #counted(seeds("integration/convergence"), "seed") (@fig1\d).
Additive networks ended at #final("additive")~% and multiplicative ones at #final("multiplicative")~%, where an ideal observer scores #rounded(mean(values("integration/convergence", "ideal_accuracy")))~%.
The ratio of their epochs to convergence was #finding("fig1d_speed"), and #converged(rows("integration/convergence")) runs converged.
Of our readings of the task, #cells("for") are for a fivefold speed-up, #cells("against") against it and #cells("undecided") undecided (@sensitivity\c).
Without centring the readout, #converged(rows("integration/runs", variant: "uncentred")) runs converged.
#how-many(rows("integration/runs"), row => row.skipped_updates != "0") runs had to step back from an overflow.
Multiplicative less additive accuracy was #overview("fig1d_plateau") over the test lengths, and #overview("fig1e_mean") with a delay of noise inserted (@fig1\e).
The difference in spread, which the paper says is negative, was #overview("fig1e_spread").

The paper explains its result by a smaller variance of the recurrent drive $Gamma$ under multiplicative coupling.
Additive over multiplicative variance was #finding("note4_variance") before training (@gate_structure\c), and #finding("ed2b_variance") after it.
Over all networks, the rank correlation of accuracy with that variance was #finding("ed2b_correlation"), or #finding("ed2b_correlation_long_step") with a longer time step (@ed2).
Its correlation with the largest Lyapunov exponent was #finding("ed2d_correlation").
Pooling two groups can produce a correlation by itself; within each coupling these two were #within("drive_variance") and #within("exponent").

The exponent was #finding("ed2d_exponent_multiplicative") for multiplicative networks and #finding("ed2d_exponent_additive") for additive ones.
That estimator averages local spectral radii; repeated QR factorisation gave #qr("multiplicative") and #qr("additive").
A network's nearest neighbour shared its coupling in #finding("ed2a_clusters") of cases by trajectory, and in #finding("ed2c_clusters") by Jacobian.

#plate("ed2")[
  *The trained integrators (their ED 2).* A point is a network (_n_ = #seeds("integration/convergence") for each coupling).
  *a, c*~t-SNE of the responses to one shared sequence.
  *b, d*~Accuracy across a delay against the variance of $Gamma$ and the largest exponent (Spearman tests). Dashed lines are the published exponents.
]
