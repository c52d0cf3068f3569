"""The commands of every menu but File and Lessons."""
