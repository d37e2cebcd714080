"""Pretrained networks: loading, packing, devices, the activation cache and the sentence encoder."""
