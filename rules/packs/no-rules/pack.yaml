format: 1
game: no-rules
id: no-rules
name: No rules
version: 1
minimum_age: 18
accent: "#34506b"
print_style: studio
