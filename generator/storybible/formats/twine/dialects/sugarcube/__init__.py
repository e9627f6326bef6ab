"""SugarCube, and the Twine 1 formats that it grew from."""
