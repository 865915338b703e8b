"""The books: totals, expenses, and card payments through Stripe."""
