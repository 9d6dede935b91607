"""The commands of someone taking the course."""
