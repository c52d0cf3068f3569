"""The Step tab: one update as its four steps, in words and pictures."""
