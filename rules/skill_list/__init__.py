"""A game that is a list of skills with prices, as a group keeps it in a spreadsheet."""
