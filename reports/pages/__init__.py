"""The HTML pages, and what each of them shows."""
