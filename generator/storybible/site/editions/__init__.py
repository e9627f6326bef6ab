"""What readers may know: the story without its spoilers, and what each chapter or ending has told them."""
