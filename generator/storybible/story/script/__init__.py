"""The intermediate language that every format's code is compiled to, and its abstract values.

Start at `ir`, the syntax tree. `values` is the abstract domain, and `operations` has its transfer functions.
"""
