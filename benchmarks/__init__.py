"""Measurements against peers. `python -m benchmarks` runs the comparison with IOWarp."""
