"""The course's kinds of problem. A file's name starts with its lesson."""
