"""Replications of two studies of feedback loops in neural networks."""

from gatedloops.bytecode import check_by_content

check_by_content(__path__[0])
