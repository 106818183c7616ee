"""Rank tiers and conversions between rating pools."""
