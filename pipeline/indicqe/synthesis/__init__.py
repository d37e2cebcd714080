"""Synthetic MQM errors in parallel text, distributed like related languages' annotated errors."""
