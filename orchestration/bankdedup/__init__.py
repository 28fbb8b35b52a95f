"""One ledger per bank account, from overlapping feeds, statements and bank files."""
