# Settings that users often change. config/README.md lists them all.

scale: laptop      # or paper: the published protocol and seed counts
device: cpu        # or cuda, for training
data_folder: data  # searched for data files before anything is downloaded
skip: []           # studies or data sets to leave out; their claims read "not run"
verdicts: true     # false withholds every verdict, for trial runs

# A study's name takes any key of its file in config/studies/, and its own scale:
# ping:
#   scale: paper
#   seeds: 5
#   circuit: {tau_gaba_ms: 9}
