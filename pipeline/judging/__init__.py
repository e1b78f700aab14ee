"""What a worker does: runs cases, and turns the facts into verdicts."""
