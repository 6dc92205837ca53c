"""The daily deal: its board, result, calendar and streak."""
