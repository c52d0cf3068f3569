"""The Lift tab."""
