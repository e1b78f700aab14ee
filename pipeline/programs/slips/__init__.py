"""Slips: small mistakes put into a right program. Users know the result as a mutant of the model.

Elsewhere in the code a mutant is a changed input, so that word is not used here.

A *schema* is one program that holds many slips, and is told at run time which to make. It reads a
header of `HEADER_BYTES` before its input, unless HARDCASE_SLIP holds it: the number of a slip, and
the most steps to take. With the number 0 it makes none, and prints a report: `REPORT`, its steps,
the number and value of each counter that is not 0, and a new line.
"""
