"""Any problem together with a format.txt, which gives it families, mutations and reductions."""
