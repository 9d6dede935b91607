"""Quizzes: one notebook for a class, with a version of each question for each login."""
