"""The rate network whose own coincidences gate its weights."""
