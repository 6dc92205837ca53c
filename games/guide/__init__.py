"""The public pages: rules, strategy, odds and questions."""
