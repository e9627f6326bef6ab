"""SugarCube, and the Twine 1 formats that it grew from.

`dialect` finds the `<<tags>>` and pairs them up. What each does is in `macros`, `input_macros` or, for a story's
own, `widget_calls`.
"""
