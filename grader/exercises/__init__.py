"""Exercises as data: one package a lesson, whose `__init__` lists `EXERCISES = [...]`."""

from grader.exercises.model import Case, Exercise, Finding, Mistake, Question, Trait
from grader.exercises.questions import choice, number

__all__ = ["Case", "Exercise", "Finding", "Mistake", "Question", "Trait", "choice", "number"]
