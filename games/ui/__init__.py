"""What many pages share: cards, charts, wording and form fields. It knows no feature."""
