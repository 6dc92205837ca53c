"""Reasoning about positions and lines. It returns facts, and knows neither Django nor words."""
