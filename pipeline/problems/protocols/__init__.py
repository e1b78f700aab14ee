"""How a solver meets a case that is more than one input and one output."""
