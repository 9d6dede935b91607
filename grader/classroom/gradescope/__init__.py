"""An autograder for Gradescope: `pack` makes the zip, and the rest runs in the container."""
