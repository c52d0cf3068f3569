"""The problem and its solver."""
