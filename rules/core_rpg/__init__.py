"""The C.O.R.E. engine."""
