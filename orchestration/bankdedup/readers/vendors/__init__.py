"""Readers of what document-reading services make of a statement. Their rows load as a statement's do."""
