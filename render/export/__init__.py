"""Files to take away, made from the same frames and pictures as the screen."""
