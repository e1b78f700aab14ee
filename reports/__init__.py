"""Frames in; CSV, HTML, JUnit and statistics out. Runs nothing. Internal."""
