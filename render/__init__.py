"""Turns the engine's results into words, pictures and files. Knows nothing of Streamlit."""
