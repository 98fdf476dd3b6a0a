== Rhythmicity

The rhythm's period is the first peak that reaches half the height of the highest, in the autocorrelation of the E population's smoothed activity, pooled over images.
Rhythmicity is $(p - t) slash (p + t)$, where $p$ is that autocorrelation at one period and $t$ its least value before. It is 1 if the cells fall silent between volleys, and near 0 without a rhythm. Below 0.05 we report no frequency.
