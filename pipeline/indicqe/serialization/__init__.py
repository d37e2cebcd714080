"""The model directory: config, weights, model card and format migrations."""
