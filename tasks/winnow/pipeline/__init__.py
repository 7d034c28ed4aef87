"""Running the stages of dvc.yaml, and the steps that several stages share."""
