"""The training loop, its regimes, checkpoints, calibration and ensembling."""
