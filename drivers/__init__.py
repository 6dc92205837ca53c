"""Driving the real site, for the tests, the benchmarks and the scripts. Not part of the wheel."""
