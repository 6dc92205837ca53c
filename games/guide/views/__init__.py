"""Pages for people, and files for browsers and search engines."""
