# Every claim of the sources, with what decides it. docs/verdicts.md gives the keys and the rules.
# A claim is committed before its result is first computed.

# exp023. The original has one seed, and the largest peak can be a harmonic, so these use medians.
exp023_peak:
  figure: exp023
  statement: Spectral peak with the loop on
  published: 55.85
  unit: Hz
  margin: 8
  summary: median
  evidence: {table: exp023/runs, measure: peak_hz, where: {loop: "on"}}
exp023_e_rate_on:
  figure: exp023
  statement: E rate with the loop on
  published: 8.43
  unit: Hz
  margin_percent: 8
  summary: median
  evidence: {table: exp023/runs, measure: e_rate_hz, where: {loop: "on"}}
exp023_i_rate_on:
  figure: exp023
  statement: I rate with the loop on
  published: 75.10
  unit: Hz
  margin_percent: 15
  summary: median
  evidence: {table: exp023/runs, measure: i_rate_hz, where: {loop: "on"}}
exp023_e_rate_off:
  figure: exp023
  statement: E rate with the loop off
  published: 23.86
  unit: Hz
  margin_percent: 8
  summary: median
  evidence: {table: exp023/runs, measure: e_rate_hz, where: {loop: "off"}}

# exp038
exp038_e_rate_off:
  figure: ping_sweep
  statement: E rate at s = 0
  published: 85.88
  unit: Hz
  margin_percent: 8
  evidence: {table: ping/sweep, measure: e_rate_hz, where: {loop_strength: 0}}
exp038_e_rate_on:
  figure: ping_sweep
  statement: E rate at s = 1
  published: 7.22
  unit: Hz
  margin_percent: 8
  evidence: {table: ping/sweep, measure: e_rate_hz, where: {loop_strength: 1}}
exp038_i_rate_on:
  figure: ping_sweep
  statement: I rate at s = 1
  published: 40.00
  unit: Hz
  margin_percent: 8
  evidence: {table: ping/sweep, measure: i_rate_hz, where: {loop_strength: 1}}
exp038_accuracy_off:
  figure: ping_sweep
  statement: Accuracy at s = 0
  published: 90.43
  unit: "%"
  margin: 2
  evidence: {table: ping/sweep, measure: accuracy, where: {loop_strength: 0}}
exp038_accuracy_lost:
  figure: ping_sweep
  statement: Accuracy lost by s = 1
  published: 47.27
  unit: points
  margin: 7
  evidence:
    {table: ping/sweep, measure: accuracy, where: {loop_strength: 0}, versus: {loop_strength: 1}}
exp038_grouping:  # shown there by rasters alone; the measure is ours
  figure: ping_rasters
  statement: E spikes are more grouped at s = 1 than at s = 0.2
  kind: comparison
  test: paired_t
  direction: greater
  evidence:
    {table: ping/grouping, measure: grouping, where: {loop_strength: 1}, versus: {loop_strength: 0.2}}

# exp022, after the last epoch. The margins are those of exp038's accuracy and rates.
exp022_coba_accuracy:
  figure: exp022
  statement: COBA accuracy
  published: 90.90
  unit: "%"
  margin: 2
  evidence: {table: ping/final, measure: accuracy, where: {network: coba}}
exp022_coba_e_rate:
  figure: exp022
  statement: COBA E rate
  published: 88.17
  unit: Hz
  margin_percent: 8
  evidence: {table: ping/final, measure: e_rate_hz, where: {network: coba}}
exp022_ping_accuracy:
  figure: exp022
  statement: PING accuracy
  published: 89.77
  unit: "%"
  margin: 2
  evidence: {table: ping/final, measure: accuracy, where: {network: ping}}
exp022_ping_e_rate:
  figure: exp022
  statement: PING E rate
  published: 16.61
  unit: Hz
  margin_percent: 8
  evidence: {table: ping/final, measure: e_rate_hz, where: {network: ping}}
exp022_ping_i_rate:
  figure: exp022
  statement: PING I rate
  published: 108.3
  unit: Hz
  margin_percent: 8
  evidence: {table: ping/final, measure: i_rate_hz, where: {network: ping}}

# exp022's other training families. The pipeline has no conditions for them, so they read "not run".
exp022_full_coba_accuracy:
  {figure: exp022, statement: COBA validation accuracy on all of MNIST, published: 95.3, unit: "%"}
exp022_full_ping_accuracy:
  {figure: exp022, statement: PING validation accuracy on all of MNIST, published: 91.4, unit: "%"}
exp022_ceiling_10_coba_accuracy:
  {figure: exp022, statement: COBA accuracy under a 10 Hz ceiling, published: 83.5, unit: "%"}
exp022_ceiling_10_coba_e_rate:
  {figure: exp022, statement: COBA E rate under a 10 Hz ceiling, published: 8.97, unit: Hz}
exp022_ceiling_10_ping_accuracy:
  {figure: exp022, statement: PING accuracy under a 10 Hz ceiling, published: 88.6, unit: "%"}
exp022_ceiling_10_ping_e_rate:
  {figure: exp022, statement: PING E rate under a 10 Hz ceiling, published: 9.08, unit: Hz}
exp022_ceiling_1_coba_accuracy:
  {figure: exp022, statement: COBA accuracy under a 1 Hz ceiling, published: 63.0, unit: "%"}
exp022_ceiling_1_coba_e_rate:
  {figure: exp022, statement: COBA E rate under a 1 Hz ceiling, published: 2.1, unit: Hz}
exp022_ceiling_1_ping_accuracy:
  {figure: exp022, statement: PING accuracy under a 1 Hz ceiling, published: 81.3, unit: "%"}
exp022_ceiling_1_ping_e_rate:
  {figure: exp022, statement: PING E rate under a 1 Hz ceiling, published: 4.7, unit: Hz}
exp022_fast_gaba_peak:
  {figure: exp022, statement: Spectral peak with 4.5 ms inhibition, published: 67.5, unit: Hz}
exp022_fast_gaba_e_rate:
  {figure: exp022, statement: E rate with 4.5 ms inhibition, published: 18.3, unit: Hz}
exp022_fast_gaba_accuracy:
  {figure: exp022, statement: Accuracy with 4.5 ms inhibition, published: 91.2, unit: "%"}
exp022_slow_gaba_peak:
  {figure: exp022, statement: Spectral peak with 27 ms inhibition, published: 11.7, unit: Hz}
exp022_slow_gaba_e_rate:
  {figure: exp022, statement: E rate with 27 ms inhibition, published: 2.8, unit: Hz}
exp022_slow_gaba_accuracy:
  {figure: exp022, statement: Accuracy with 27 ms inhibition, published: 81.9, unit: "%"}
exp022_default_gaba_peak:
  {figure: exp022, statement: Median spectral peak with 6 ms inhibition, published: 59.14, unit: Hz}
exp022_rate_peak_slope:
  {figure: exp022, statement: Slope of E rate against spectral peak, published: 0.285}
exp022_rate_peak_intercept:
  {figure: exp022, statement: Intercept of E rate against spectral peak, published: -0.7, unit: Hz}
exp022_rate_peak_fit:
  {figure: exp022, statement: R² of E rate against spectral peak, published: 0.997}
exp022_step_least_accuracy:
  {figure: exp022, statement: Least accuracy over time steps, published: 88.37, unit: "%"}
exp022_step_most_accuracy:
  {figure: exp022, statement: Greatest accuracy over time steps, published: 89.63, unit: "%"}
exp022_fine_step_e_rate:
  {figure: exp022, statement: E rate at a 0.05 ms step, published: 14.27, unit: Hz}
exp022_coarse_step_e_rate:
  {figure: exp022, statement: E rate at a 0.6 ms step, published: 17.02, unit: Hz}
exp022_contrast_frozen:
  {figure: exp022, statement: Rhythm contrast with a frozen loop, published: 0.999}
exp022_contrast_from_1:
  {figure: exp022, statement: Rhythm contrast of a loop trained from s = 1, published: 0.094}
exp022_contrast_from_tenth:
  {figure: exp022, statement: Rhythm contrast of a loop trained from s = 0.1, published: 0.095}
exp022_contrast_from_0:
  {figure: exp022, statement: Rhythm contrast of a loop trained from s = 0, published: 0.018}
