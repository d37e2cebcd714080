"""Exporting a model directory for unbabel-comet, or for offline use."""
