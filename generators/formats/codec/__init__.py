"""Between the text of an input and its values.

Reading is lenient about white space and the spelling of numbers. Writing gives one canonical text,
which reads back as the same values.
"""
