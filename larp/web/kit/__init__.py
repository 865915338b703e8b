"""What every page is built with: access rules, forms, errors, navigation and headers."""
