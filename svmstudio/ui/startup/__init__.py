"""The process around the windows: starting Qt, opening them, and ending."""
