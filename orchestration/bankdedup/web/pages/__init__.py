"""The pages. Each form posts to one of these routes, and is sent back to a page."""
