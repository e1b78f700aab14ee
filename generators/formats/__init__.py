"""format.txt: parsing it, and reading, drawing, changing and reducing inputs by it.

An input is held as tables of columns. The top level, each `repeat` and each list is a table whose
rows belong to rows of the table around it, and each name is a column. So one NumPy call serves
every test of a file, and every item of a list.
"""
