"""Pure functions of a model."""
