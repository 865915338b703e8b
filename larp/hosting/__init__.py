"""What an owner does with the installation itself: setting it up, mail, its health, backups and whole campaigns."""
