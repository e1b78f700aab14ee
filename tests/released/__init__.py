"""What release d07f0aa offered must keep working, and what it stored must open whole.

The data files here were recorded from that release. Mend the product, and never the record. The
tests reach hardcase only as a user does, so that moving its modules changes none of them.
"""
