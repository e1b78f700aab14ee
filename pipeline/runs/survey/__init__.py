"""Carries out a survey in the main process. pipeline/search/survey/ has its tasks."""
