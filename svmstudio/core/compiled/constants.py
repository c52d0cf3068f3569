"""Numbers that are compiled in and that Python needs too. They live here so that a change renames the cache."""

# exp(−(x−z)²) ∝ ∫ exp(−2(x−t)²) exp(−2(z−t)²) dt, and with this step and window the trapezoid rule errs by 3e-16.
LATTICE_STEP = 0.26
LATTICE_WINDOW = 32
