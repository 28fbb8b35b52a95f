"""Write results to files: tables and evidence bundles."""
