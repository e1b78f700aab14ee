"""The parts that propose simpler inputs."""
