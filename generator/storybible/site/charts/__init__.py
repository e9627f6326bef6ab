"""Line charts. Describe one with `model.py`, and `drawing.render_chart` gives its SVG and its data table."""
