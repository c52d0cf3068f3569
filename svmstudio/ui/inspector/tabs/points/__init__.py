"""The Points tab: every point's numbers, and the KKT staircase that they settle on."""
