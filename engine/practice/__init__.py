"""Exercises, the questions that a tree asks of a student, and fair marking."""
