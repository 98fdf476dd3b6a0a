seeds: 1
families: [gaba]  # `make soak` builds the others
full_data: {pool_images: 200, validation_images: 20}
ceilings_hz: [10]
tau_gaba_ms: [4.5, 6, 27]
dt_ms: [0.1, 0.6]
initial_strengths: [1]
input_scale: {means_us: [3]}
