#import "/values.typ": *

#let n(table) = if ran(table.split("/").first()) [_n_ = #seeds(table)]
#let n-of(table) = if ran(table.split("/").first()) [_n_ = #rows(table).first().n]
#let example = if ran("cognitive") [seed #setting("cognitive.first_seed")]
#let reading = [Points are seeds, bars are medians, and triangles are runs censored at the cap.]

#plate("fig1")[
  *Learning speed (their Fig. 1).* Additive coupling is blue and multiplicative orange.
  *a*~The circuit.
  *b, c*~Updates to the criterion (#n("cognitive/tasks"), rank-sum tests). #reading Numbers are additive over multiplicative means; the paper reports 2 to 10 in *b*.
  *d*~Integration: every seed, with the mean and its standard error (#n("integration/convergence")). The dotted line is the ideal observer.
  *e*~Accuracy with a delay of noise (paired _t_-tests).
  *f-i*~The self-gated network (orange), its vanilla twin (grey) and our controls, drawn as in *d* (rank-sum tests; the text gives _n_). The dashed line is the published plateau.
]

#plate("ed1")[*A small batch (their ED 1).* As @fig1\b (#n("cognitive/small_batch"), rank-sum tests).]

#plate("sensitivity")[
  *The ratio under each reading of the unstated settings.*
  *a*~Additive over multiplicative mean updates, with 95~% intervals (#n-of("cognitive/sensitivity")). Filled points have _q_ < 0.05 in rank-sum tests, and crosses mark arms that both never converged. The dashed line is the least published speed-up.
  *b*~The pilot seeds on which each arm's learning rate (star) was chosen.
  *c*~The same ratio, in epochs, for the integration task (#n-of("integration/ratios")).
]

#plate("controls")[
  *Controls.*
  *a*~Updates to the criterion (#n("cognitive/controls")). #reading
  *b*~Each arm's mean over the multiplicative one's, with 95~% intervals. Filled points have _q_ < 0.05 in rank-sum tests.
]

#plate("fig2")[
  *Random projections and delay dynamics (their Fig. 2).*
  *a, c*~Multiplicative networks with frozen, sparse projections (#n("cognitive/sparsity")\; means with standard errors and rank-sum tests in *c*).
  *b*~Multiplicative #example through training, in its final principal components. Trials run from the star to the dot, green for left and pink for right.
  *d-f*~Noise-free trajectories of that seed and their velocity, with the delay shaded.
  *g*~Its units in the longest delay, each scaled to its own range.
  *h*~Recorded cells.
]

#plate("gate_structure")[
  *The gate and the recurrent drive.*
  *a*~Trajectories of $h h^top$ for #example.
  *b*~The share of its variance across trials that lies between the classes, at the end of the delay (#n("cognitive/change"), signed-rank test).
  *c*~The variance of $Gamma$ at rest over draws of the initial weights (their Supplementary Note 4; #n("integration/initial_variance"), signed-rank test).
]

#plate("video1")[*The last frame of the animation `figures/video1.gif` (their Supplementary Video 1).* Trajectories of #example, drawn as in @fig2\b.]

#plate("ed5")[
  *Longer delays than were trained (their ED 5).*
  *a*~Every seed, with the mean and its standard error (#n("cognitive/robustness"), rank-sum tests). A network that keeps fixating scores 0, and one that guesses scores 50 (dotted).
  *b*~Trajectories of #example.
]

#plate("ed2")[
  *The trained integrators (their ED 2).* A point is a network (#n("integration/convergence") for each coupling).
  *a, c*~t-SNE of the responses to one shared sequence.
  *b, d*~Accuracy across a delay against the variance of $Gamma$ and the largest exponent (Spearman tests). Dashed lines are the published exponents.
]

#plate("ed3")[
  *Training the self-gated network (their ED 3).* Lines are seeds, with their mean and its standard error (rank-sum tests).
  *a*~The L1 norm of the loss's gradient by $W$, before clipping. *b, c*~Cross-entropy.
]

#plate("ed4")[
  *Two units in two contexts (their ED 4).*
  *a-c*~Direction of flow for three matrices and the first two contexts drawn. Circles are nodes, squares spirals and crosses saddles; stable points are filled.
  *d*~All pairs of contexts (#n("dynamics/runs"), signed-rank test).
]

#plate("ed6")[*The mouse task (their ED 6).* *a*~A trial. *b, c*~Further recorded cells in the short and the long delay.]
