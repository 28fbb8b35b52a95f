"""Evidence bundles: everything behind one application's ledger, in a zip file from which it can be made again."""
