"""Line charts, as SVG and as tables."""
