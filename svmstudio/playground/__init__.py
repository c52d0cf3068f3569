"""The state of the playground, without Qt."""
