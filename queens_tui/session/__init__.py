"""What the user is doing, with no Textual in it. The screens show it, and pass it keys."""
