"""Keeping the stored data safe from an operator's slips: the wrong key, the wrong release, a bad copy."""
