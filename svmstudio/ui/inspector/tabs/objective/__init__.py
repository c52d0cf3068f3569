"""The Objective tab."""
