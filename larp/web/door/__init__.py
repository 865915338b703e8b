"""The door: the phones' page, the desk's pages, and tickets."""
