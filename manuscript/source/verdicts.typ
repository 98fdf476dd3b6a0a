== Verdicts <verdicts>

A value is _replicated_ if our estimate lies within its margin, _not replicated_ if the whole 95~% interval lies outside it, and _inconclusive_ otherwise. A claim of no difference needs the whole interval inside the margin.
Intervals are over seeds: Student's for a mean or a paired difference, and otherwise a percentile bootstrap. One seed gives no interval, and so can never give _not replicated_.

Comparisons use the paper's test where it names one (rank-sum for convergence, paired _t_ for the integration delays, Spearman for correlations), two-sided, with the false discovery rate _q_ controlled within families fixed beforehand.
A comparison is _replicated_ if _q_ < 0.05 in the published direction and the interval reaches the published size, and _weaker_ if the interval falls short of it.
It is _not replicated_ if _q_ < 0.05 in the other direction, or if the interval falls short with no significant effect.
It is _underpowered_ if so few seeds could not have reached significance, or if most runs of both arms were censored.
A run that never converges is censored: it counts at the cap in means, and above all others in ranks.

A verdict carries a dagger (†) if its protocol was reduced by more than the number of seeds, and the words "modified protocol" if the settings were otherwise changed.
