"""The one place where the analysis's facts become sentences."""
