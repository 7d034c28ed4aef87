"""The causal-strength scorer: its data, training, calibration and evaluation."""
