"""The C path tab."""
