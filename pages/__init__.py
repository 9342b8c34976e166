"""One thin Streamlit script for each activity."""
