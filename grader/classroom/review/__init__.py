"""The marking page: what it shows, what it may change, and its two homes, a server and a file."""
