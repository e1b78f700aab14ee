"""From the text of a format to its model."""
