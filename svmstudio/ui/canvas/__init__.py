"""The picture, and the gestures on it."""
