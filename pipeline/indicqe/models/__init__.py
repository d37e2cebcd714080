"""The regressor of each architecture, their heads, and the ensemble that combines them."""
