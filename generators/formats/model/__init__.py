"""What a format and an input are made of, and how expressions are calculated on columns."""
