"""Federations' rating rules, in exact arithmetic."""
