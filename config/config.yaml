# Settings that users often change. config/README.md lists them all.

scale: laptop      # or paper: the published protocol and seed counts
device: cpu        # or cuda, to train the studies that gain from a GPU on one
data_folder: data  # searched for data files before anything is downloaded
skip: []           # studies or data sets to leave out; their claims read "not run"
verdicts: true     # false withholds every verdict, for trial runs
tiny: false        # true shrinks every study to a smoke test, whose results mean nothing
evidence: null     # reference reads the shipped measurements, and trains nothing
confirm: null      # the code that `prune` prints, to let it delete
sweeps: {}         # your own grids of settings: docs/sweeps.md
pack_seconds: 60   # short runs share a job of about this length; it changes no result
slurm:             # for --workflow-profile slurm; null takes the cluster's default
  account: null
  partition: null
  gpu_partition: null  # for jobs that need a GPU, if that is another
  max_minutes: 1440    # no job asks for longer; one that needs more resumes

# A study's name takes any key of its file in config/studies/, and its own scale and device:
# ping:
#   scale: paper
#   seeds: 5
#   circuit: {tau_gaba_ms: 9}
