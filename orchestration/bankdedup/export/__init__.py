"""Write results to files: tables, OFX and evidence bundles."""
