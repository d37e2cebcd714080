"""Comparison of pipeline runs: the settings that differ, and paired significance tests."""
