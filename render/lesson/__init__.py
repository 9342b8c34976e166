"""The frames of a lesson on growing a tree."""
