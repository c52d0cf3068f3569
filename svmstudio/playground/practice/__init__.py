"""Set exercises to work by hand, judge the answers, and write the key."""
