"""The rate network whose feedback gates its recurrent weights."""
