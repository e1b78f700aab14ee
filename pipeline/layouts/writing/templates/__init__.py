"""Code that goes into a package. None of it is run by hardcase."""
