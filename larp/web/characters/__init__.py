"""Characters in play: the sheet, its ledger, spending, and the Director's pages."""
