"""The books, expenses, receipts, and paying by card."""
