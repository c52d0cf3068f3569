"""From a scene to runs and frames."""
