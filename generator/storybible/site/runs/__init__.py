"""The pages of event simulations. `pages.py` lists them, and `view.py` computes what their templates show."""
