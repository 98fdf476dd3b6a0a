#import "/values.typ": *

#let study = setting("gain")

== The gate and the gain

A gain multiplies the initial _W_. Under additive coupling it also multiplies the loop, by its square root in each of _A_ and _B_, so that it scales the whole recurrent drive Γ.
The effective gain is the RMS of Γ over that of the rates, on held-out trials.

Every arm tried the same #study.search.gains.len() gains and #study.search.rate_factors.len() learning rates, on each task and #counted(study.search.pilot_seeds, "pilot seed"), for up to #grouped(study.search.max_updates) updates.
It took the setting with the least geometric mean of updates, in which a censored run counted twice the cap.
A ratio over all tasks compares each seed's geometric mean, which is censored if any of its runs is.
Two arms are equivalent if the whole 95~% interval lies between 0.8× and 1.25×. These intervals are not corrected for their number; the one that answers the question was named beforehand.
To see what predicts the time to learn, we fitted each task's log updates by a parabola in the logarithm of a measure, with censored runs at their cap. A task leaves that fit once one of its runs has ended.

#let departures = if study.scale == "laptop" and study.seeds == 30 {
  (([Our tuning], [The full protocol's 30 seeds, after a search on #counted(study.search.pilot_seeds, "pilot seed").], [Cost. The first 15 seeds had been seen when we added the rest.]),)
} else { () }
