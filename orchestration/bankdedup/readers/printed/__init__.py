"""What tables, PDFs and Statement JSON have in common: words, figures, dates and accounts as banks print them."""
