seeds: 2
circuit: {inputs: 1024, excitatory: {count: 64}, inhibitory: {count: 16}, duration_ms: 100}
drive_rates_hz: [5, 45]
