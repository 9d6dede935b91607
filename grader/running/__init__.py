"""Runs a saved notebook in a process of its own, and judges it from outside."""
