"""What every trained model shares. Needs only torch and transformers."""
