# Jittered inhibition (pinglab exp042), on the PING classifiers of the `ping` study, whose settings it shares.
# Values are from that experiment unless marked "ours".
paper:
  seeds: 3                       # up to ping.trained_loop.max_seeds
  first_seed: 42                 # rasters show this seed
  block_ms: 22.8                 # a burst is what a block of this fixed clock holds
  sigmas_ms:                     # SD of the offsets
    cell: [0.5, 1, 2, 5, 9, 14, 21, 50]
    burst: [1, 3, 7, 14, 21, 28, 42, 60, 100]
  headline_sigma_ms: 14          # always among them; claims, rasters and the answer use it
  restored:                      # ours: the same jitter, with the input scaled to the unchanged E rate
    other_sigmas_ms: [3, 50]     # beside the headline's
    also_by_inhibition: [cell]   # at the headline; no factor fills the gaps between moved bursts
    tolerance_percent: 1
    training_images: 6300        # to refit the readout
    penalties: [1e-4, 1e-5, 1e-6, 1e-7]  # of its squared weights; validation accuracy chooses

laptop:
  sigmas_ms: {cell: [1, 5, 50], burst: [3, 7, 42]}
  restored: {other_sigmas_ms: [], training_images: 2000}
