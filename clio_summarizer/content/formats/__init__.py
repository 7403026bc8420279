"""The readers of each format. Only a parser process imports them."""
