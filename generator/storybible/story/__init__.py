"""The story model and the script language: what formats produce and every analysis consumes."""
