"""The Problem tab shows what the solver optimises."""
