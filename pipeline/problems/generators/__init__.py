"""The parts that make inputs."""
