"""Judges an answer against an exercise, and explains the result."""
