# Small enough that the whole workflow runs in seconds. Its results mean nothing.
tiny: true
verdicts: false
