"""Calibration, agreements and flags."""
