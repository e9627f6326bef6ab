"""The pages of world simulations. `pages.py` lists them, and `view.py` computes what their templates show."""
