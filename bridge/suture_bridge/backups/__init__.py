"""Copies of campaigns: making them, by hand or by the clock, and putting one back."""
