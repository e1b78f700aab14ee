"""What was released must keep working, and what it stored must open whole.

The data files here were recorded from d07f0aa, and those of version_2/ from 9517d26. Fix the
product, and never the record. The tests reach hardcase only as a user does.
"""
