== Verdicts <verdicts>

A claim's estimate, 95~% interval and test are about one quantity, and the seed is their unit.
Comparisons use the paper's test where it names one, two-sided. A rank-sum test goes with the Hodges-Lehmann estimate, the median ratio or difference between a run of one arm and a run of the other; the Brunner-Munzel test, which allows unequal spreads, must agree with it.
A signed-rank test goes with the pseudomedian of the paired differences, a paired _t_-test with their mean, and Spearman's correlation with Fisher's _z_.
Each interval holds the values that its test does not reject. The false discovery rate _q_ is controlled within families fixed beforehand.
A published value is set against our mean, with Student's interval, or our median, with an interval between order statistics.

A value, or a claim of no difference, is _replicated_ if the whole interval lies within its margin, and _not replicated_ if the whole interval lies outside it.
A comparison is _replicated_ if _q_ < 0.05 in the published direction and the interval reaches the published size, and _weaker_ if the interval falls short of it.
It is _not replicated_ if _q_ < 0.05 in the other direction, or if the interval falls short with no significant effect.
Where the source gives no size, the interval must reach a smallest effect of interest, or the claim is _not replicated_: 1.25× for a ratio, 1 point for an accuracy, and otherwise 0.8 SD between seeds.
A comparison is _underpowered_ if so few seeds could not have reached significance, if most were lost, or if its interval has no finite end. Anything else is _inconclusive_.
Something that the source shows only "in some cases" is _replicated_ if any seed shows it, unless Clopper and Pearson's interval for the share of seeds lies below 10~%, which is _not replicated_.

A run that never converges is censored: it would have taken its cap or any longer time. Each end of an interval is computed with such runs where they make it widest, so that a verdict holds whatever they would have taken. An estimate that depends on them is a bound, and is marked ≥ or ≤.

Each study's protocol was committed before the runs that it judges. Where we changed one after seeing results, the verdicts are from fresh seeds. The exception is a control of the speed of replay, added later, which can only withhold a verdict.
Each claim names positive controls, which show that the model does its task and that the measure finds an effect where there must be one. If one of them fails, a claim that would be _not replicated_ or _weaker_ is _inconclusive_, and so is a finding of no difference.
Beside each verdict stands its fidelity: "as published", "gaps filled" if we chose what the source leaves out, or "departed" if we changed something that it states. We depart only after a recorded search has failed to make the stated setting learn.

A verdict carries a dagger (†) if its protocol was reduced by more than the number of seeds, and the words "modified protocol" if the settings were otherwise changed.
