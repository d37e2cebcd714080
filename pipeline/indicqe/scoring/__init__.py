"""Inference with a trained model: scores, flags, system comparisons, reranking and thresholds."""
